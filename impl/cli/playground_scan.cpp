#include <array>

#include <fmt/core.h>

#include "cases/json.h"
#include "cli/commands.h"
#include "cli/playground.h"
#include "cli/wording.h"
#include "host/prompts/prompt_store.h"
#include "host/prompts/scanner.h"
#include "host/prompts/world.h"

namespace plumbline::cli {
namespace {

using namespace playground;
using console::Command;
using console::Console;
using host::PromptStore;

struct Scanned {
  os::Path path;
  std::vector<host::Literal> literals;
  /// The rest is filled in by resolving it.
  File entry{};
  Matches matches{};
  std::optional<File> before{};

  [[nodiscard]] std::vector<Prompt> removed() const {
    std::vector<Prompt> prompts = before ? before->prompts : std::vector<Prompt>();
    for (const Match& match : matches) {
      if (match.is_matched()) prompts[match.old_index].id.clear();
    }
    std::erase_if(prompts, [](const Prompt& prompt) { return prompt.id.empty(); });
    return prompts;
  }
};

std::vector<Scanned> parse_all(std::span<const os::Path> sources,
                               std::vector<host::Skipped>& skipped) {
  std::vector<Scanned> files;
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

Result<> resolve_all(std::span<Scanned> files, PromptStore::Memory memory, PromptStore& store) {
  const Host world = host::real_host();
  std::optional<std::set<Slot>> gone;
  const Gone ask_once = [&](const Map& map) -> const std::set<Slot>& {
    if (!gone) gone = find_gone(map, world.is_gone);
    return *gone;
  };
  std::vector<Slot> changed;
  console::Progress progress;
  for (Scanned& file : files) {
    progress.show("Matching files", static_cast<std::size_t>(&file - files.data()), files.size());
    std::vector<std::string_view> contents;
    contents.reserve(file.literals.size());
    for (const host::Literal& literal : file.literals) contents.emplace_back(literal.content);
    Resolved resolved = resolve_map(std::move(memory.map), file.path, contents, ask_once, world.now,
                                    world.fresh_id);
    memory.map = std::move(resolved.map);
    file.entry = memory.map.files().at(resolved.slot);
    file.matches = std::move(resolved.matches);
    file.before = std::move(resolved.before);
    for (const Slot slot : resolved.changed) {
      changed.push_back(slot);
      if (gone) gone->erase(slot);
    }
  }
  if (!find_reference(memory.map, memory.pin)) memory.pin.reset();
  return store.save(memory.map, changed, memory.pin);
}

Json to_json(const Scanned& file) {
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

void print(std::span<const Scanned> files, const Console& console) {
  constexpr std::array words = {"kept", "edited", "new", "removed"};
  std::array<std::size_t, 4> counts{};
  const auto line = [&](std::size_t kind, const Prompt& prompt, const std::string& where) {
    ++counts[kind];
    console.print(fmt::format("  {:7}  {}  {:>4}  {}", words[kind], prompt.id, where,
                              preview(prompt.content)));
  };
  for (const Scanned& file : files) {
    const std::vector<Prompt> removed = file.removed();
    if (file.matches.empty() && removed.empty()) continue;
    const bool moved = file.before && file.before->path != file.entry.path;
    console.print(from_here(file.path) +
                  (moved ? " (was " + from_here(file.before->path) + ")" : ""));
    for (std::size_t i = 0; i < file.matches.size(); ++i) {
      line(std::to_underlying(file.matches[i].reason), file.entry.prompts[i],
           std::to_string(file.literals[i].line));
    }
    for (const Prompt& prompt : removed) line(3, prompt, "");
  }
  console.print(fmt::format("{}: {} kept, {} edited, {} new, {} removed",
                            counted(files.size(), "file"), counts[0], counts[1], counts[2],
                            counts[3]));
}

}  // namespace

Result<> scan_prompts(std::span<const std::string> paths, const std::string& store_path,
                      Console& console) {
  std::vector<host::Skipped> skipped;
  const auto sources = host::list_sources(paths, skipped);
  if (!sources) return std::unexpected(sources.error());
  auto store = PromptStore::open(store_path);
  if (!store) return std::unexpected(store.error());
  // Parsing comes first, so that an editor is not kept waiting for the store meanwhile.
  std::vector<Scanned> files = parse_all(*sources, skipped);
  auto stored = store->update([&](std::optional<PromptStore::Memory> memory) {
    return resolve_all(files, std::move(*memory), *store);
  });
  if (!stored) return stored;

  if (console.wants_json()) {
    console.json() = {{"files", to_list(files, to_json)}, {"skipped", Json::array()}};
  } else {
    print(files, console);
    Console::flush();
  }
  for (const auto& [path, why] : skipped) {
    Console::note(fmt::format("skipped {}: {}: {}", from_here(path), name(why.code), why.message));
    console.json()["skipped"].push_back({{"path", path.native()}});
    console.json()["skipped"].back().update(error_json(why));
  }
  return {};
}

void declare_playground(Command& program) {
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
