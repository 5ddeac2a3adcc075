#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "console/wording.h"
#include "json/json.h"
#include "playground/cli/prompt_commands.h"
#include "playground/host/checkouts.h"
#include "playground/host/scan.h"

namespace plumbline::cli {
namespace {

using namespace playground;
using console::Console;

std::vector<Scanned> scan_all(host::Sources& sources, const host::Memory& memory) {
  std::vector<Scanned> files;
  console::Progress progress;
  for (std::size_t done = 0; const std::string& path : sources.files) {
    progress.show("Reading files", done++, sources.files.size());
    auto file = scan_file(path, memory);
    if (file) files.push_back(std::move(*file));
    if (!file) sources.skipped.push_back({path, file.error()});
  }
  return files;
}

/// A prompt that moved or came back has a text that its id has had.
Match shown_match(const Outcome& outcome, std::size_t prompt) {
  return outcome.came_from.contains(prompt) ? Match{Match::Reason::Content}
                                            : outcome.matches[prompt];
}

Json prompt_json(const Prompt& prompt) {
  return {{"id", prompt.id}, {"content", prompt.content}, {"preview", preview(prompt.content)}};
}

/// Says what a scan did, in either form.
class ScanListing {
 public:
  ScanListing(bool only_changes, Console& console)
      : only_changes_(only_changes), console_(console) {}

  void add(const Scanned& file, const Outcome& outcome) {
    const File& entry = outcome.entry;
    std::vector<std::size_t> listed;
    for (std::size_t i = 0; i < outcome.matches.size(); ++i) {
      const Match::Reason reason = shown_match(outcome, i).reason;
      ++counts_[std::to_underlying(reason)];
      if (!only_changes_ || outcome.matches[i].reason != Match::Reason::Content) {
        listed.push_back(i);
      }
    }
    counts_[removed] += outcome.removed.size();
    const bool has_news =
        !listed.empty() || !outcome.removed.empty() || (outcome.was && !entry.prompts.empty());
    if (!console_.wants_json()) {
      if (has_news) print(entry, file, outcome, listed);
    } else if (has_news || !only_changes_) {
      console_.append("files", file_json(entry, file, outcome, listed));
    }
  }

  void add_deleted(const File& entry, bool is_old_news) {
    if (!is_old_news) counts_[removed] += entry.prompts.size();
    if (entry.prompts.empty() || (is_old_news && only_changes_)) return;
    console_.append("deleted", {{"id", entry.id},
                                {"path", entry.path},
                                {"prompts", to_list(entry.prompts, prompt_json)},
                                {"earlier", is_old_news}});
    console_.print(shown(entry.path) + (is_old_news ? " (deleted earlier)" : " (deleted)"));
    if (is_old_news) return;
    for (const Prompt& prompt : entry.prompts) print_line("removed", prompt, "");
  }

  void sum_up(std::size_t files, const std::map<std::string, std::size_t>& unread) const {
    std::string others;
    for (const auto& [extension, count] : unread) {
      console_.json()["unread"][extension] = count;
      others += fmt::format("{} {} {}", others.empty() ? "; not read:" : ",", count, extension);
    }
    console_.print(fmt::format("{}: {} kept, {} edited, {} new, {} removed{}",
                               console::counted(files, "file"), counts_[0], counts_[1], counts_[2],
                               counts_[removed], others));
  }

 private:
  /// The kinds before it are those of `Match::Reason`.
  static constexpr std::size_t removed = 3;

  static Json file_json(const File& entry, const Scanned& file, const Outcome& outcome,
                        const std::vector<std::size_t>& listed) {
    const auto describe = [&](std::size_t i) {
      constexpr std::array reasons = {"content", "distance", "new"};
      Json json = prompt_json(entry.prompts[i]);
      json.update({{"line", file.literals[i].line},
                   {"reason", reasons[std::to_underlying(shown_match(outcome, i).reason)]},
                   {"score", shown_match(outcome, i).score()}});
      if (outcome.came_from.contains(i)) json["was"] = outcome.came_from.at(i);
      return json;
    };
    Json json = {{"id", entry.id},
                 {"path", entry.path},
                 {"prompts", to_list(listed, describe)},
                 {"removed", to_list(outcome.removed, prompt_json)}};
    if (outcome.was) json["was"] = *outcome.was;
    return json;
  }

  /// As `console::shown`, which is too slow for each of thousands of lines.
  [[nodiscard]] std::string shown(const std::string& path) const {
    return text::one_line(
        std::string_view(path).substr(path.starts_with(here_) ? here_.size() : 0));
  }

  void print_line(std::string_view word, const Prompt& prompt, const std::string& line) const {
    console_.print(
        fmt::format("  {:7}  {}  {:>4}  {}", word, prompt.id, line, preview(prompt.content)));
  }

  void print(const File& entry, const Scanned& file, const Outcome& outcome,
             const std::vector<std::size_t>& listed) const {
    console_.print(shown(entry.path) + (outcome.was ? " (was " + shown(*outcome.was) + ")" : ""));
    for (const std::size_t i : listed) {
      constexpr std::array words = {"kept", "edited", "new"};
      std::string_view word = words[std::to_underlying(outcome.matches[i].reason)];
      if (const auto from = outcome.came_from.find(i); from != outcome.came_from.end()) {
        word = from->second == outcome.was.value_or(entry.path) ? "back" : "moved";
      }
      print_line(word, entry.prompts[i], std::to_string(file.literals[i].line));
    }
    for (const Prompt& prompt : outcome.removed) print_line("removed", prompt, "");
  }

  bool only_changes_;
  Console& console_;
  std::string here_ = os::real_path(".") / "";
  std::array<std::size_t, 4> counts_{};
};

}  // namespace

/// PLAYGROUND-19
Result<> scan_prompts(const PromptOptions& options, Console& console) {
  auto sources = host::list_sources(options.paths, options.excluded);
  if (!sources) return std::unexpected(sources.error());
  auto store = options.open();
  if (!store) return std::unexpected(store.error());
  std::vector<os::Path> given;
  std::ranges::transform(options.paths, std::back_inserter(given), os::real_path);
  std::optional<std::vector<Scanned>> read;
  host::ScanReport report;
  auto stored = store->update([&](host::Memory& memory) {
    const std::vector<Slot> followed = follow_project(memory, options.home(), given);
    if (!read) read = scan_all(*sources, memory);
    console::Progress progress;
    report = resolve_scan(memory, *read, *sources, [&](std::size_t done) {
      progress.show("Matching files", done, read->size());
    });
    report.changed.insert(report.changed.end(), followed.begin(), followed.end());
    return report.changed;
  });
  if (!stored) return stored;

  const std::vector<Scanned>& files = read.value();
  console.json() = {
      {"files", Json::array()}, {"skipped", Json::array()}, {"deleted", Json::array()}};
  ScanListing listing(options.only_changes, console);
  for (std::size_t i = 0; i < files.size(); ++i) listing.add(files[i], report.outcomes[i]);
  for (const auto& [entry, is_old_news] : report.deleted) listing.add_deleted(entry, is_old_news);
  listing.sum_up(files.size(), sources->unread);
  Console::flush();
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!report.outcomes[i].was_cut_short) continue;
    Console::note(
        "warning: " + console::shown(files[i].path) +
        " changed too much to compare in full, so some prompts listed as new may be edited ones");
  }
  for (const host::Skipped& skipped : sources->skipped) {
    Console::note(fmt::format("skipped {}: {}: {}", console::shown(skipped.path),
                              name(skipped.why.code), skipped.why.message));
    console.append("skipped", to_json(skipped));
  }
  return {};
}

}  // namespace plumbline::cli
