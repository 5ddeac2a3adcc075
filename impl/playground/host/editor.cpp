#include "playground/host/editor.h"

#include <algorithm>

#include "playground/host/clock_and_ids.h"
#include "playground/host/pairing.h"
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

}  // namespace

/// PLAYGROUND-20
Handled handle_event(const Event& event, Manager& manager, Memory& memory,
                     std::span<const std::string> own_words) {
  Handled handled;
  std::optional<Scanned> scanned;
  std::optional<Pairing> paired;
  const auto scan = [&](const Source& source) -> std::optional<std::vector<Found>> {
    auto read = scan_text(source.path, source.text, manager.map(), own_words);
    if (!read) {
      handled.skipped = {source.path, read.error()};
      return std::nullopt;
    }
    scanned = std::move(*read);
    return in_utf16(scanned->literals, source.text);
  };
  const auto match = [&](const Map& map) {
    std::set<Slot> gone;
    const Gone find = [&](const Map& /*map*/) -> const std::set<Slot>& {
      gone = find_gone(
          map, [&](const std::string& path) { return path != scanned->path && is_gone(path); });
      return gone;
    };
    if (!paired) paired = pair_files(map, memory.notes, {&*scanned, 1}, find).front();
    return paired->match;
  };

  manager.load(std::move(memory.map), memory.pin);
  handled.reaction = manager.handle(event, {time_now(), random_id, scan, is_gone, match});
  memory.map = manager.take_map();
  memory.pin = manager.pin();

  // A source that parsed was resolved just if a state is sent.
  if (!scanned || !handled.reaction.state) return handled;
  std::vector<Slot>& changed = handled.reaction.changed;
  const Slot slot = *memory.map.find(scanned->path);
  if (changed.empty() && is_worth_storing(note_of(memory.notes, slot), scanned->note())) {
    changed = {slot};
  }
  for (const Slot each : changed) memory.notes.erase(each);
  if (!changed.empty()) memory.notes[slot] = scanned->note();
  return handled;
}

}  // namespace plumbline::host
