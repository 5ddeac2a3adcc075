// Answers an editor's events and its view's messages. See "The manager" in spec/playground.md.
#pragma once

#include <utility>
#include <variant>

#include "plumbline/playground/state.h"

namespace plumbline::playground {

struct Source {
  std::string path;
  std::string text;
  std::uint64_t cursor = 0;
};

/// A prompt in a source. Its span includes its quotes, and is in the cursor's unit.
struct Found {
  std::string content;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

namespace event {
struct ActiveChange {
  std::optional<Source> source;
};
struct CursorUpdate {
  std::string path;
  std::uint64_t cursor = 0;
};
/// Stands for `file-save` too.
struct FileUpdate {
  Source source;
};
struct RequestState {};
struct Pin {
  Reference reference;
};
struct Unpin {};
struct PromptChange {
  Reference reference;
};
}  // namespace event

using Event = std::variant<event::ActiveChange, event::CursorUpdate, event::FileUpdate,
                           event::RequestState, event::Pin, event::Unpin, event::PromptChange>;

/// What the manager may ask of the world while it handles one event.
struct Host {
  Time now = 0;
  std::function<std::string()> fresh_id;
  /// Nothing if the source does not parse.
  std::function<std::optional<std::vector<Found>>(const Source&)> scan;
  std::function<bool(const std::string& path)> is_gone;
  /// If given, it stands in for `match_file` on the source that was last scanned.
  std::function<std::optional<FileMatch>(const Map&)> match{};
};

/// What the host must do: store what changed, and then send the state.
struct Reaction {
  std::vector<Slot> changed{};
  bool pin_changed = false;
  std::optional<State> state{};
};

/// A pure state machine. Use each from one thread at a time.
class Manager {
 public:
  /// Takes the map and the pin from storage: at the start, and if another process changes them.
  void load(Map map, std::optional<Reference> pin);

  /// Hands the map over, so that a host can change it and `load` it again without a copy.
  [[nodiscard]] Map take_map() { return std::exchange(map_, {}); }

  [[nodiscard]] Reaction handle(const Event& event, const Host& host);

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const std::optional<Reference>& pin() const { return focus_.pin; }

 private:
  class Turn;

  Map map_;
  Focus focus_;
  std::string active_text_;
  std::optional<Reference> stored_pin_;
};

}  // namespace plumbline::playground
