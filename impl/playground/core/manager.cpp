#include "plumbline/playground/manager.h"

#include <utility>

#include "contents.h"

namespace plumbline::playground {
namespace {

using internal::contents_of;
using Parsed = std::optional<std::vector<Found>>;

}  // namespace

/// Handles one event. Each `on` says whether to send the state.
class Manager::Turn {
 public:
  Turn(Manager& manager, const Host& host)
      : map_(manager.map_),
        focus_(manager.focus_),
        active_text_(manager.active_text_),
        host_(host) {}

  /// PLAYGROUND-12
  bool on(const event::ActiveChange& change) {
    activate(change.source);
    if (!focus_.pin) resolve_active();
    return !focus_.pin;
  }

  /// PLAYGROUND-12
  bool on(const event::CursorUpdate& update) {
    if (update.path != focus_.active_path) return false;
    focus_.cursor = update.cursor;
    if (!focus_.pin) focus_.choice.reset();
    return !focus_.pin;
  }

  /// PLAYGROUND-12 and PLAYGROUND-13
  bool on(const event::FileUpdate& update) {
    const Source& source = update.source;
    if (!focus_.pin) return on(event::ActiveChange{source});
    if (source.path == focus_.active_path) activate(source);
    const Slot pinned = *find_reference(map_, focus_.pin);
    const std::string pinned_path = map_.files().at(pinned).path;
    const Parsed prompts = host_.scan(source);
    if (source.path != pinned_path) {
      const auto match = prompts ? find_entry(source.path, *prompts) : std::nullopt;
      if (!match || match->slot != pinned) return false;
    }
    resolve(source.path, prompts);
    if (!find_reference(map_, focus_.pin)) focus_.pin.reset();
    if (!focus_.pin || pinned_path == focus_.active_path) activate(source);
    return true;
  }

  /// PLAYGROUND-14
  static bool on(event::RequestState /*request*/) { return true; }

  /// PLAYGROUND-14
  bool on(const event::Pin& pin) {
    if (find_reference(map_, pin.reference)) {
      focus_.pin = pin.reference;
      focus_.choice.reset();
    }
    return true;
  }

  /// PLAYGROUND-14
  bool on(event::Unpin /*unpin*/) {
    if (std::exchange(focus_.pin, std::nullopt)) resolve_active();
    return true;
  }

  /// PLAYGROUND-14
  bool on(const event::PromptChange& change) {
    if (find_reference(map_, change.reference)) focus_.choice = change.reference;
    return true;
  }

  std::vector<Slot> changed;

 private:
  void activate(const std::optional<Source>& source) {
    focus_.active_path = source ? std::optional(source->path) : std::nullopt;
    active_text_ = source ? source->text : "";
    focus_.cursor = source ? source->cursor : 0;
  }

  void resolve_active() {
    focus_.choice.reset();
    if (const auto& path = focus_.active_path) {
      resolve(*path, host_.scan({*path, active_text_, focus_.cursor}));
    }
  }

  void resolve(const std::string& path, const Parsed& prompts) {
    focus_.choice.reset();
    if (!prompts) return;
    auto match = find_entry(path, *prompts);
    Resolved resolved = resolve_match(std::move(map_), path, contents_of(*prompts),
                                      std::move(match), host_.now, host_.fresh_id);
    map_ = std::move(resolved.map);
    changed = std::move(resolved.changed);
    focus_.spans.clear();
    auto found = prompts->begin();
    for (const Prompt& prompt : map_.files().at(resolved.slot).prompts) {
      focus_.spans.push_back({prompt.id, found->start, found->end});
      ++found;
    }
  }

  std::optional<FileMatch> find_entry(const std::string& path, const std::vector<Found>& prompts) {
    return host_.match ? host_.match(map_) : match_file(map_, path, contents_of(prompts), gone());
  }

  Gone gone() {
    return [this](const Map& map) -> const std::set<Slot>& {
      if (!gone_) gone_ = find_gone(map, host_.is_gone);
      return *gone_;
    };
  }

  Map& map_;
  Focus& focus_;
  std::string& active_text_;
  const Host& host_;
  std::optional<std::set<Slot>> gone_;
};

/// PLAYGROUND-15
void Manager::load(Map map, std::optional<Reference> pin) {
  map_ = std::move(map);
  stored_pin_ = std::move(pin);
  focus_.pin = find_reference(map_, stored_pin_) ? stored_pin_ : std::nullopt;
}

/// PLAYGROUND-15
Reaction Manager::handle(const Event& event, const Host& host) {
  Turn turn(*this, host);
  const bool sends = std::visit([&](const auto& chosen) { return turn.on(chosen); }, event);
  return {std::move(turn.changed), std::exchange(stored_pin_, focus_.pin) != focus_.pin,
          sends ? std::optional(resolve_state(map_, focus_)) : std::nullopt};
}

}  // namespace plumbline::playground
