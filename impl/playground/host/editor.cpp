#include "playground/host/editor.h"

#include <algorithm>

#include "playground/host/clock_and_ids.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using namespace playground;

std::vector<Found> in_utf16(std::span<const Literal> literals, std::string_view text) {
  std::vector<Found> found;
  std::size_t byte = 0;
  std::uint64_t unit = 0;
  for (const Literal& literal : literals) {
    unit += text::count_utf16_units(text.substr(byte, literal.start - byte));
    byte = literal.start;
    found.push_back({literal.content, unit,
                     unit + text::count_utf16_units(text.substr(byte, literal.end - byte))});
  }
  return found;
}

/// A keystroke that moves only lines is not worth a write. The note then stays true of the older
/// text.
bool is_worth_storing(const Note& before, const Note& after) {
  return before.is_deleted || before.is_narrow() ||
         !std::ranges::equal(before.places, after.places, {}, &Note::Place::name,
                             &Note::Place::name);
}

/// What the manager will ask for, as it resolves the source in the way that the project did.
std::vector<std::string> fresh_ids_of(const Outcome& outcome) {
  std::vector<std::string> ids;
  if (outcome.is_new) ids.push_back(outcome.entry.id);
  for (std::size_t n = 0; n < outcome.matches.size(); ++n) {
    if (!outcome.matches[n].is_matched()) ids.push_back(outcome.entry.prompts[n].id);
  }
  return ids;
}

}  // namespace

/// PLAYGROUND-20
Handled handle_event(const Event& event, Manager& manager, Memory& memory, bool is_typed) {
  Handled handled;
  std::optional<Scanned> scanned;
  std::optional<Resolution> resolution;
  const Time now = time_now();
  const auto scan = [&](const Source& source) -> std::optional<std::vector<Found>> {
    auto read = scan_text(source.path, source.text, manager.map(), memory.words);
    if (!read) {
      handled.skipped = {source.path, read.error()};
      return std::nullopt;
    }
    scanned = std::move(*read);
    scanned->is_typed = is_typed;
    return in_utf16(scanned->literals, source.text);
  };
  std::vector<std::string> ids;
  const auto match = [&](const Map& map) -> std::optional<FileMatch> {
    if (!resolution) {
      resolution = resolve_project(map, memory.notes, {&*scanned, 1}, real_disk(memory.words), now,
                                   random_id);
    }
    const Outcome& outcome = resolution->outcomes.at(0);
    ids = fresh_ids_of(outcome);
    if (outcome.is_new) return std::nullopt;
    return FileMatch{outcome.slot, outcome.matches, {}};
  };
  std::size_t ids_given = 0;

  manager.load(std::move(memory.map), memory.pin);
  handled.reaction =
      manager.handle(event, {now, [&] { return ids.at(ids_given++); }, scan, is_gone, match});
  memory.map = manager.take_map();
  memory.pin = manager.pin();

  // A source that parsed was resolved just if a state is sent.
  if (!resolution || !handled.reaction.state || resolution->changes.empty()) return handled;
  const auto& [slot, change] = *resolution->changes.begin();
  if (is_typed && handled.reaction.changed.empty() &&
      !is_worth_storing(note_of(memory.notes, slot), change.second)) {
    return handled;
  }
  handled.reaction.changed = carry_out(*resolution, memory.map, memory.notes, now);
  if (!find_reference(memory.map, memory.pin)) memory.pin.reset();
  return handled;
}

}  // namespace plumbline::host
