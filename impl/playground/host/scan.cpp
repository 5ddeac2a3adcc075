#include "playground/host/scan.h"

#include <algorithm>

#include "playground/core/contents.h"
#include "playground/host/clock_and_ids.h"
#include "playground/host/syntax_errors.h"

namespace plumbline::host {
namespace {

using namespace playground;

/// The files that were just read are there, so they need no second look.
std::set<Slot> gone_from(const Map& map, std::span<const Scanned> files) {
  std::set<Slot> gone;
  std::vector<Slot> seen;
  for (const Scanned& file : files) seen.push_back(map.find(file.path).value_or(Slot{}));
  std::ranges::sort(seen);
  for (const auto& [slot, entry] : map.files()) {
    if (!std::ranges::binary_search(seen, slot) && is_gone(entry.path)) gone.insert(slot);
  }
  return gone;
}

Outcome resolve_one(Memory& memory, const Scanned& file, Pairing paired, Time now,
                    std::vector<Slot>& changed) {
  Note note = file.note();
  if (paired.match && note == note_of(memory.notes, paired.match->slot) &&
      memory.map.files().at(paired.match->slot).path == file.path) {
    return {paired.match->slot, std::move(paired.match->matches)};
  }
  Resolved resolved = resolve_match(std::move(memory.map), file.path,
                                    playground::internal::contents_of(file.literals),
                                    std::move(paired.match), now, random_id);
  memory.map = std::move(resolved.map);
  if (resolved.changed.empty()) resolved.changed = {resolved.slot};
  for (const Slot slot : resolved.changed) memory.notes.erase(slot);
  changed.insert(changed.end(), resolved.changed.begin(), resolved.changed.end());
  memory.notes[resolved.slot] = std::move(note);

  Outcome outcome{resolved.slot, std::move(resolved.matches), {}, {}, paired.was_cut_short};
  if (!resolved.before) return outcome;
  if (resolved.before->path != file.path) outcome.was = resolved.before->path;
  outcome.removed = std::move(resolved.before->prompts);
  for (const Match& match : outcome.matches) {
    if (match.is_matched()) outcome.removed[match.old_index].id.clear();
  }
  std::erase_if(outcome.removed, [](const Prompt& prompt) { return prompt.id.empty(); });
  return outcome;
}

/// Drops the entries that may have moved to a file or a folder which this scan could not read
/// (PLAYGROUND-27).
void spare_what_may_be_skipped(std::vector<Slot>& lost, const Map& map,
                               std::span<const Skipped> skipped) {
  for (const auto& [path, why] : skipped) {
    if (lost.empty() || map.find(path) || why.code == Code::Unsupported) continue;
    const std::string text = os::read_file(path, max_source_bytes).value_or("");
    const std::string ending = "/" + path.filename().native();
    std::erase_if(lost, [&](Slot slot) {
      const File& entry = map.files().at(slot);
      return entry.path.ends_with(ending) || entry.path.contains(ending + "/") ||
             std::ranges::any_of(entry.prompts, [&](const Prompt& one) {
               return !one.content.empty() && shows_trace_of(text, one);
             });
    });
  }
}

/// PLAYGROUND-27
void note_deletions(Memory& memory, const std::set<Slot>& gone, const Sources& sources,
                    ScanReport& report) {
  std::vector<Slot> lost;
  for (const Slot slot : gone) {
    const auto holds_it = [&](const std::string& folder) {
      return memory.map.files().at(slot).path.starts_with(folder);
    };
    if (std::ranges::none_of(sources.folders, holds_it)) continue;
    if (note_of(memory.notes, slot).is_deleted) {
      report.deleted.push_back({memory.map.files().at(slot), true});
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
  std::set<Slot> gone = gone_from(memory.map, files);
  std::vector<Pairing> pairings = pair_files(
      memory.map, memory.notes, files,
      [&](const Map& /*map*/) -> const std::set<Slot>& { return gone; }, on_progress);
  ScanReport report;
  const Time now = time_now();
  for (std::size_t i = 0; i < files.size(); ++i) {
    Outcome& outcome = report.outcomes.emplace_back(
        resolve_one(memory, files[i], std::move(pairings[i]), now, report.changed));
    outcome.entry = memory.map.files().at(outcome.slot);
    gone.erase(outcome.slot);
  }
  note_deletions(memory, gone, sources, report);
  if (!find_reference(memory.map, memory.pin)) memory.pin.reset();
  return report;
}

}  // namespace plumbline::host
