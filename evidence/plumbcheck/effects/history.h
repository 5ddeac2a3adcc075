// What a program was seen to do in one trial, over all of its starts.
#pragma once

#include <set>
#include <span>

#include "os/file.h"
#include "plumbcheck/effects/point.h"

namespace plumbline::evidence {

using Names = std::vector<std::string>;

/// What `a` has more often than `b`. Effects may run side by side, so their order does not count.
[[nodiscard]] Names surplus(Names a, Names b);

/// For a message, cut short in the middle if they are many.
[[nodiscard]] std::string listed(std::span<const std::string> names);

struct EffectCall {
  std::string name;
  /// Empty if it has none.
  std::string key{};
  std::string payload{};
  /// How often an effect of its name had happened before.
  std::size_t earlier = 0;
  bool has_happened = false;
  /// Its key was first used for something else.
  bool has_diverged = false;
};

struct Event {
  enum class Kind : std::uint8_t { State, Effect, Fault, Other };
  Kind kind;
  std::string text;
};

/// A step that was taken, at which another trial could strike.
struct Taken {
  Step step;
  /// If not, it is a sync or an effect.
  bool is_a_change = false;
  /// How many calls the disk's trace had before it.
  std::size_t traced_before = 0;
};

struct History {
  std::vector<EffectCall> calls;
  std::vector<Event> events;
  /// Since the last crash.
  std::vector<Taken> steps;
  /// The files outside the state that it changed.
  std::set<os::Path> changed_elsewhere;

  /// The call at that place takes effect, unless its key has been used.
  void let_happen(std::size_t call);

  [[nodiscard]] Names happened() const;

  /// One event to a line, less most of a long row of calls.
  [[nodiscard]] std::vector<std::string> timeline() const;
};

}  // namespace plumbline::evidence
