#include "playground/cli/prompt_commands.h"

#include <array>

#include <fmt/core.h>

#include "console/wording.h"
#include "json/json.h"
#include "playground/host/prompt_store.h"
#include "playground/host/scan.h"
#include "playground/host/world.h"

namespace plumbline::cli {
namespace {

using namespace playground;
using console::Command;
using console::Console;
using host::PromptStore;
using host::ScannedFile;

std::vector<ScannedFile> parse_all(std::span<const os::Path> sources,
                                   std::vector<host::Skipped>& skipped) {
  std::vector<ScannedFile> files;
  console::Progress progress;
  for (const os::Path& path : sources) {
    progress.show("Reading files", static_cast<std::size_t>(&path - sources.data()),
                  sources.size());
    const auto text = host::is_scannable(path) ? os::read_file(path, host::max_source_bytes) : "";
    auto literals = text ? host::find_prompts(path, *text) : std::unexpected(text.error());
    if (literals) files.push_back({path, std::move(*literals)});
    if (!literals) skipped.push_back({path, literals.error()});
  }
  return files;
}

Result<> resolve_all(std::span<ScannedFile> files, PromptStore::Memory memory, PromptStore& store) {
  console::Progress progress;
  const std::vector<Slot> changed = resolve_scan(memory.map, files, [&](std::size_t done) {
    progress.show("Matching files", done, files.size());
  });
  if (!find_reference(memory.map, memory.pin)) memory.pin.reset();
  return store.save(memory.map, changed, memory.pin);
}

Json file_json(const ScannedFile& file) {
  constexpr std::array reasons = {"content", "distance", "new"};
  const auto describe = [](const Prompt& prompt) {
    return Json{
        {"id", prompt.id}, {"content", prompt.content}, {"preview", preview(prompt.content)}};
  };
  Json prompts = to_list(file.entry.prompts, describe);
  for (std::size_t i = 0; i < file.matches.size(); ++i) {
    prompts[i].update({{"line", file.literals[i].line},
                       {"reason", reasons[std::to_underlying(file.matches[i].reason)]},
                       {"score", file.matches[i].score()}});
  }
  return {{"id", file.entry.id},
          {"path", file.entry.path},
          {"prompts", std::move(prompts)},
          {"removed", to_list(file.removed(), describe)}};
}

void print(std::span<const ScannedFile> files, const Console& console) {
  constexpr std::array words = {"kept", "edited", "new", "removed"};
  std::array<std::size_t, 4> counts{};
  const auto line = [&](std::size_t kind, const Prompt& prompt, const std::string& where) {
    ++counts[kind];
    console.print(fmt::format("  {:7}  {}  {:>4}  {}", words[kind], prompt.id, where,
                              preview(prompt.content)));
  };
  for (const ScannedFile& file : files) {
    const std::vector<Prompt> removed = file.removed();
    if (file.matches.empty() && removed.empty()) continue;
    const bool moved = file.before && file.before->path != file.entry.path;
    console.print(console::shown(file.path) +
                  (moved ? " (was " + console::shown(file.before->path) + ")" : ""));
    for (std::size_t i = 0; i < file.matches.size(); ++i) {
      line(std::to_underlying(file.matches[i].reason), file.entry.prompts[i],
           std::to_string(file.literals[i].line));
    }
    for (const Prompt& prompt : removed) line(3, prompt, "");
  }
  console.print(fmt::format("{}: {} kept, {} edited, {} new, {} removed",
                            console::counted(files.size(), "file"), counts[0], counts[1], counts[2],
                            counts[3]));
}

Result<> scan_prompts(std::span<const std::string> paths, const std::string& store_path,
                      Console& console) {
  std::vector<host::Skipped> skipped;
  const auto sources = host::list_sources(paths, skipped);
  if (!sources) return std::unexpected(sources.error());
  auto store = PromptStore::open(store_path);
  if (!store) return std::unexpected(store.error());
  std::vector<ScannedFile> files = parse_all(*sources, skipped);
  auto stored = store->update([&](std::optional<PromptStore::Memory> memory) {
    return resolve_all(files, std::move(*memory), *store);
  });
  if (!stored) return stored;

  if (console.wants_json()) {
    console.json() = {{"files", to_list(files, file_json)}, {"skipped", Json::array()}};
  } else {
    print(files, console);
    Console::flush();
  }
  for (const auto& [path, why] : skipped) {
    Console::note(
        fmt::format("skipped {}: {}: {}", console::shown(path), name(why.code), why.message));
    console.json()["skipped"].push_back(to_json(host::Skipped{path, why}));
  }
  return {};
}

}  // namespace

Json to_json(const host::Skipped& skipped) {
  Json json = {{"path", skipped.path.native()}};
  json.update(error_json(skipped.why));
  return json;
}

void declare_prompt_commands(Command& program) {
  struct Options {
    std::vector<std::string> paths;
    std::optional<std::string> store;
  };
  constexpr auto required = Command::Need::Required;
  const auto o = std::make_shared<Options>();
  Command group = program.group("playground", "Follow prompts through edits, moves and renames");
  group
      .command("scan", "List each prompt as kept, edited, new or removed",
               "plumbline playground scan src --store prompts.db",
               [o](Console& console) { return scan_prompts(o->paths, *o->store, console); })
      .texts("path", o->paths, "Source files, or folders of them", required)
      .name("--store", o->store, "The file that keeps their ids", required);
  group
      .command("serve", "Answer an editor's events as JSON lines",
               "plumbline playground serve --store prompts.db",
               [o](Console& console) { return serve_prompts(*o->store, console); })
      .name("--store", o->store, "The file that keeps the ids and the pin", required);
}

}  // namespace plumbline::cli
