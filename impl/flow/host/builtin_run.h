// Internal. Runs a program with an engine and a built-in dialect that are chosen at run time.
//
// The fast engine is slow to compile, so the command line and the protocol share these
// instantiations.
#pragma once

#include <cstdint>
#include <functional>

#include "plumbline/flow/builtin.h"
#include "plumbline/flow/dialect.h"

namespace plumbline::flow::internal {

enum class Builtin : std::uint8_t { Integer, Mask };
enum class Engine : std::uint8_t { Fast, Plain };
inline constexpr std::array<std::string_view, 2> engine_names = {"fast", "plain"};

struct Event {
  enum class Kind : std::uint8_t { Call, Branch, Test, Leave };
  Kind kind;
  Position at;
  std::uint64_t passes = 0;
  bool decision = false;
};

using Trace = std::function<void(const Event&)>;

/// Passes each event to a function.
struct Tracer : Observer {
  const Trace& trace;

  void on_call(Position at) const { trace({Event::Kind::Call, at}); }
  void on_branch(Position at, bool truth) const { trace({Event::Kind::Branch, at, 0, truth}); }
  void on_test(Position at, std::uint64_t passes, bool another) const {
    trace({Event::Kind::Test, at, passes, another});
  }
  void on_leave(Position at) const { trace({Event::Kind::Leave, at}); }
};

using BuiltinOutcome = Outcome<std::int64_t, Cause>;

[[nodiscard]] const Vocabulary& vocabulary_of(Builtin dialect);

/// With an empty `trace`, it runs the engine that has no observer.
[[nodiscard]] BuiltinOutcome run_builtin(Engine engine, Builtin dialect, const Program& program,
                                         Memory& memory, const Limits& limits,
                                         const Trace& trace = {});

}  // namespace plumbline::flow::internal
