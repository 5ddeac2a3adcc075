#include "playground/cli/prompt_commands.h"

#include <algorithm>
#include <set>

#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {

using console::Command;
using console::Console;

Result<host::PromptStore> PromptOptions::open() const {
  if (std::ranges::count(names, "") > 0) return refuse(Code::Usage, "--name cannot be empty");
  auto opened = host::PromptStore::open(*store);
  if (!opened) return opened;
  // In lower case and in order, so that their spelling does not make a file look changed.
  const Result<> stored = opened->update([&](host::Memory& memory) {
    std::set words(memory.words.begin(), memory.words.end());
    for (const std::string& name : names) words.insert(text::ascii_lower(name));
    for (const std::string& name : forgotten_names) words.erase(text::ascii_lower(name));
    memory.words.assign(words.begin(), words.end());
    return std::vector<playground::Slot>();
  });
  return stored ? std::move(opened) : std::unexpected(stored.error());
}

Json to_json(const host::Skipped& skipped) {
  Json json = {{"path", skipped.path.native()}};
  json.update(error_json(skipped.why));
  return json;
}

void declare_prompt_commands(Command& program) {
  constexpr auto required = Command::Need::Required;
  const auto o = std::make_shared<PromptOptions>();
  const std::string about_names = "Take names with this word in them for prompts too, from now on";
  Command group = program.group("playground", "Follow prompts through edits, moves and renames");
  group
      .command("scan", "List each prompt as kept, edited, new or removed",
               "plumbline playground scan src --store prompts.db",
               [o](Console& console) { return scan_prompts(*o, console); })
      .texts("path", o->paths, "Source files, or folders of them", required)
      .name("--store", o->store, "The file that keeps their ids", required)
      .texts("--name", o->names, about_names)
      .texts("--forget-name", o->forgotten_names, "Take back a word of --name")
      .texts("--exclude", o->excluded, "Leave out the files and folders that match this glob")
      .flag("--changes", o->only_changes, "List only what changed");
  group
      .command("serve", "Answer an editor's events as JSON lines",
               "plumbline playground serve --store prompts.db",
               [o](Console& console) { return serve_prompts(*o, console); })
      .name("--store", o->store, "The file that keeps the ids and the pin", required)
      .texts("--name", o->names, about_names);
}

}  // namespace plumbline::cli
