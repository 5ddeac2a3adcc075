#include "playground/host/scan.h"

#include <algorithm>
#include <bitset>
#include <unordered_set>

#include "playground/host/clock_and_ids.h"
#include "playground/host/syntax_errors.h"

namespace plumbline::host {
namespace {

using namespace playground;
using TextSet = std::unordered_set<std::string_view>;

/// Takes from `traces` those that the text has. They are short, so it is linear in the text.
void cross_off(TextSet& traces, const std::set<std::size_t>& lengths,
               const std::bitset<65'536>& starts, std::string_view text) {
  for (; !text.empty() && !traces.empty(); text.remove_prefix(1)) {
    if (!starts[digest_of_bytes(text.substr(0, *lengths.begin())) % starts.size()]) continue;
    for (const std::size_t length : lengths) traces.erase(text.substr(0, length));
  }
}

/// Drops the entries that may have moved to a file or a folder which this scan could not read
/// (PLAYGROUND-27).
void spare_what_may_be_skipped(std::vector<Slot>& lost, const Map& map,
                               std::span<const Skipped> skipped) {
  TextSet unseen;
  std::set<std::size_t> lengths;
  for (const Slot slot : lost) {
    for (const Prompt& prompt : map.files().at(slot).prompts) {
      if (!prompt.content.empty()) lengths.insert(unseen.insert(trace_of(prompt)).first->size());
    }
  }
  std::bitset<65'536> starts;
  for (const std::string_view trace : unseen) {
    starts.set(digest_of_bytes(trace.substr(0, *lengths.begin())) % starts.size());
  }
  std::set<os::Path> names;
  for (const auto& [path, why] : skipped) {
    if (map.find(path) || why.code == Code::Unsupported) continue;
    names.insert(path.filename());
    if (unseen.empty()) continue;
    cross_off(unseen, lengths, starts, os::read_file(path, max_source_bytes).value_or(""));
  }
  std::erase_if(lost, [&](Slot slot) {
    const File& entry = map.files().at(slot);
    const auto is_seen = [&](const Prompt& one) {
      return !one.content.empty() && !unseen.contains(trace_of(one));
    };
    return std::ranges::any_of(os::Path(entry.path),
                               [&](auto& name) { return names.contains(name); }) ||
           std::ranges::any_of(entry.prompts, is_seen);
  });
}

/// PLAYGROUND-27
void note_deletions(Memory& memory, const Sources& sources, ScanReport& report) {
  std::unordered_set<Slot> resolved;
  for (const Outcome& outcome : report.outcomes) resolved.insert(outcome.slot);
  std::vector<Slot> lost;
  for (const auto& [slot, entry] : memory.map.files()) {
    const auto holds_it = [&](const std::string& folder) { return entry.path.starts_with(folder); };
    if (resolved.contains(slot) || std::ranges::none_of(sources.folders, holds_it)) continue;
    if (!is_gone(entry.path)) continue;
    if (note_of(memory.notes, slot).is_deleted) {
      report.deleted.push_back({entry, true});
    } else {
      lost.push_back(slot);
    }
  }
  spare_what_may_be_skipped(lost, memory.map, sources.skipped);
  for (const Slot slot : lost) {
    memory.notes[slot].is_deleted = true;
    report.deleted.push_back({memory.map.files().at(slot), false});
    report.changed.push_back(slot);
  }
  std::ranges::sort(report.deleted, {}, [](const Deleted& one) -> auto& { return one.entry.path; });
}

}  // namespace

ScanReport resolve_scan(Memory& memory, std::span<const Scanned> files, const Sources& sources,
                        const OnPaired& on_progress) {
  const Time now = time_now();
  Resolution resolution = resolve_project(memory.map, memory.notes, files, real_disk(memory.words),
                                          now, random_id, on_progress);
  ScanReport report{{}, {}, carry_out(resolution, memory.map, memory.notes, now)};
  report.outcomes = std::move(resolution.outcomes);
  note_deletions(memory, sources, report);
  if (!find_reference(memory.map, memory.pin)) memory.pin.reset();
  return report;
}

}  // namespace plumbline::host
