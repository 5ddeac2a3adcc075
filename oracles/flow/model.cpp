#include "flow/model.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "flow/check.h"
#include "flow/dialect.h"
#include "flow/span.h"

namespace plumbline::oracles::flow {
namespace {

using cases::flow::Event;

struct Position {
  std::uint32_t body = 0;
  std::uint32_t call = 0;
};

/// Run the calls of a body from `next` up to, but not including, `end`.
struct Calls {
  Position next;
  std::size_t end = 0;
};

/// Enter the body that the call at `at` has chosen.
struct Enter {
  Position at;
  std::uint8_t target = 0;
};

/// End the body that the call at `at` entered.
struct Leave {
  Position at;
};

/// Decide whether a `repeat` makes another pass.
struct CountedTest {
  Position at;
  std::uint64_t count = 0;
  std::uint64_t passes = 0;
};

/// Decide whether a `while` or `repeat_until` makes another pass.
struct ConditionalTest {
  Position at;
  std::uint32_t span_start = 0;
  std::uint64_t passes = 0;
};

using Task = std::variant<Calls, Enter, Leave, CountedTest, ConditionalTest>;

/// Each rule makes its checks in the order of FLOW-17. A check that fails records the error and
/// returns false, and the rule then stops.
class Machine {
 public:
  Machine(const Run& run, Notes& notes) : run_(run), notes_(notes) {}

  Execution execute() && {
    ran_.variables = run_.variables;
    start();
    while (!ran_.error && !to_do_.empty()) {
      const Task task = to_do_.back();
      to_do_.pop_back();
      std::visit([this](const auto& next) { step(next); }, task);
    }
    std::erase_if(ran_.variables, [](const auto& variable) { return variable.second == 0; });
    used_.max_steps = ran_.steps;
    note_ending();
    return {std::move(ran_), used_};
  }

 private:
  /// FLOW-4
  void start() {
    ran_.error = size_fault(run_.bodies, notes_);
    if (ran_.error) {
      notes_.reach(run_.bodies.empty() ? "MissingEntryBody" : "Limit");
    } else if (charge({})) {
      then({Calls{{}, run_.bodies[0].size()}});
    }
  }

  /// FLOW-4 and FLOW-5
  void step(const Calls& calls) {
    const Position at = calls.next;
    if (at.call == calls.end) return;
    then({Calls{{at.body, at.call + 1}, calls.end}});
    if (!charge(at)) return;
    observe(Event::Kind::Call, at);

    const Op op = op_of(call_at(at));
    if (is_refused(op)) {
      fail(5, "UnhandledControlFlow", at);
    } else if (op == Op::If || op == Op::IfElse) {
      branch(at);
    } else if (op == Op::Repeat) {
      repeat(at);
    } else if (is_conditional_loop(op)) {
      conditional_loop(at);
    } else if (shape_of(run_.dialect, op).arity) {
      covered_call(at);
    } else {
      uncovered_call(at);
    }
  }

  /// FLOW-8 and FLOW-9
  void step(const Enter& enter) {
    if (!resolves(enter.target, run_.bodies.size())) {
      fail(8, "UnresolvedBody", enter.at);
    } else if (depth_ == run_.limits.max_depth) {
      fail(9, "RecursionDepth", enter.at);
    } else if (charge(enter.at)) {
      ++depth_;
      used_.max_depth = std::max(used_.max_depth, depth_);
      then({Calls{{enter.target, 0}, run_.bodies[enter.target].size()}, Leave{enter.at}});
    }
  }

  void step(const Leave& leave) {
    --depth_;
    observe(Event::Kind::Leave, leave.at);
  }

  /// FLOW-14
  void step(const CountedTest& test) {
    const bool again = test.passes < test.count;
    observe(Event::Kind::Test, test.at, again, test.passes);
    if (test.passes == 2) notes_.reach("repeat with two or more passes");
    if (again) {
      then({Enter{test.at, call_at(test.at).immediates[0]},
            CountedTest{test.at, test.count, test.passes + 1}});
    } else {
      note_loop_end(test.at, test.passes);
    }
  }

  /// FLOW-12 and FLOW-13
  void step(const ConditionalTest& test) {
    notes_.cite(12);
    const auto value = pop(12, test.at);
    if (!value) return;
    const Call& call = call_at(test.at);
    const bool again = op_of(call) == Op::While ? *value != 0 : *value == 0;
    observe(Event::Kind::Test, test.at, again, test.passes);
    if (test.passes == 2) notes_.reach("conditional loop with two or more passes");
    if (!again) {
      if (test.passes == run_.limits.iteration_cap) notes_.cite(13);
      note_loop_end(test.at, test.passes);
    } else if (test.passes == run_.limits.iteration_cap) {
      fail(13, "IterationCap", test.at);
    } else {
      used_.iteration_cap = std::max(used_.iteration_cap, test.passes + 1);
      then({Enter{test.at, call.immediates[0]},
            Calls{{test.at.body, test.span_start}, test.at.call},
            ConditionalTest{test.at, test.span_start, test.passes + 1}});
    }
  }

  /// FLOW-7
  void branch(Position at) {
    notes_.cite(7);
    const auto value = pop(7, at);
    if (!value) return;
    const Call& call = call_at(at);
    const bool truth = *value != 0;
    observe(Event::Kind::Branch, at, truth);
    notes_.reach(truth ? "branch taken" : "branch not taken");
    if (truth) {
      if (op_of(call) == Op::IfElse) note_not_followed(call.immediates[1]);
      then({Enter{at, call.immediates[0]}});
    } else {
      note_not_followed(call.immediates[0]);
      if (op_of(call) == Op::IfElse) then({Enter{at, call.immediates[1]}});
    }
  }

  /// FLOW-14
  void repeat(Position at) {
    notes_.cite(14);
    const auto value = pop(14, at);
    if (!value) return;
    const std::uint64_t count = count_of(run_.dialect, *value, notes_);
    if (count > run_.limits.iteration_cap) {
      fail(14, "IterationCap", at);
      return;
    }
    used_.iteration_cap = std::max(used_.iteration_cap, count);
    then({CountedTest{at, count}});
  }

  /// FLOW-10 and FLOW-11
  void conditional_loop(Position at) {
    notes_.cite(10);
    const Body& body = run_.bodies[at.body];
    const auto found = span_start(run_.dialect, body, at.call);
    if (const auto* code = std::get_if<std::string>(&found)) {
      notes_.reach("bad span");
      fail(11, *code, at);
      return;
    }
    const auto first = static_cast<std::uint32_t>(std::get<std::size_t>(found));
    for (std::size_t index = first; index < at.call; ++index) {
      if (!shape_of(run_.dialect, op_of(body[index])).pushes) notes_.reach("void call in a span");
    }
    then({ConditionalTest{at, first}});
  }

  /// FLOW-6 and FLOW-16
  void covered_call(Position at) {
    const Shape shape = shape_of(run_.dialect, op_of(call_at(at)));
    notes_.cite(6);
    if (ran_.stack.size() < *shape.arity) {
      cite_vocabulary(at);
      fail(6, "StackUnderflow", at);
      return;
    }
    const std::size_t kept = ran_.stack.size() - *shape.arity;
    if (kept + (shape.pushes ? 1 : 0) > run_.limits.max_stack) {
      fail(16, "StackLimit", at);
      return;
    }
    const Reply reply =
        perform_covered(run_, call_at(at), std::span(ran_.stack).subspan(kept), ran_, notes_);
    if (!accept(reply, at)) return;
    ran_.stack.resize(kept);
    if (shape.pushes) ran_.stack.push_back(reply.result.value());
    used_.max_stack = std::max<std::uint64_t>(used_.max_stack, ran_.stack.size());
  }

  /// FLOW-6 and FLOW-16
  void uncovered_call(Position at) {
    notes_.cite(6);
    cite_vocabulary(at);
    if (!accept(perform_uncovered(run_, call_at(at), ran_, notes_), at)) return;
    if (ran_.stack.size() > run_.limits.max_stack) fail(16, "StackLimit", at);
  }

  /// Puts tasks, in the order given, ahead of everything else that is left to do.
  void then(std::initializer_list<Task> tasks) {
    to_do_.insert(to_do_.end(), std::rbegin(tasks), std::rend(tasks));
  }

  [[nodiscard]] const Call& call_at(Position at) const { return run_.bodies[at.body][at.call]; }

  /// FLOW-15
  [[nodiscard]] bool charge(Position at) {
    if (ran_.steps == run_.limits.max_steps) {
      fail(15, "StepBudget", at);
      return false;
    }
    ++ran_.steps;
    return true;
  }

  [[nodiscard]] std::optional<std::int64_t> pop(std::size_t requirement, Position at) {
    if (ran_.stack.empty()) {
      fail(requirement, "StackUnderflow", at);
      return std::nullopt;
    }
    const std::int64_t value = ran_.stack.back();
    ran_.stack.pop_back();
    return value;
  }

  [[nodiscard]] bool accept(const Reply& reply, Position at) {
    if (reply.cause.empty()) return true;
    fail(6, "Dialect", at, reply.cause);
    return false;
  }

  /// FLOW-17
  void fail(std::size_t requirement, std::string_view code, Position at,
            std::string_view cause = {}) {
    notes_.cite(requirement);
    notes_.cite(17);
    ran_.error = Fault{std::string(code), at.body, at.call, std::string(cause)};
  }

  /// FLOW-18
  void observe(Event::Kind kind, Position at, bool decision = false, std::uint64_t passes = 0) {
    if (run_.trace) ran_.events.push_back({kind, at.body, at.call, passes, decision});
  }

  // The rest only takes notes.

  void cite_vocabulary(Position at) { notes_.cite(call_at(at).opcode < 0x90 ? 2 : 3); }

  void note_not_followed(std::uint8_t target) {
    if (resolves(target, run_.bodies.size())) return;
    notes_.cite(8);
    notes_.reach("bad reference not followed");
  }

  void note_loop_end(Position at, std::uint64_t passes) {
    if (passes == 0) {
      note_not_followed(call_at(at).immediates[0]);
      return;
    }
    // What a pass costs is the least obvious part of the step count.
    notes_.cite(15);
    if (passes == run_.limits.iteration_cap) notes_.reach("exactly the cap");
  }

  void note_ending() {
    notes_.reach(run_.dialect == Dialect::Mask ? "mask dialect" : "integer dialect");
    notes_.reach(run_.trace ? "traced" : "untraced");
    if (run_.trace) notes_.cite(18);
    if (ran_.error) {
      // A class must name a literal, which the error's own strings are not.
      for (const std::string_view name :
           {"UnhandledControlFlow", "UncoveredArity", "StackUnderflow", "UnresolvedBody",
            "RecursionDepth", "IterationCap", "StepBudget", "StackLimit", "Overflow",
            "DivideByZero", "Unsupported"}) {
        if (name == ran_.error->code || name == ran_.error->cause) notes_.reach(name);
      }
      return;
    }
    notes_.cite(4);
    notes_.reach("success");
    note_if_met(9, "exactly the depth", used_.max_depth, run_.limits.max_depth);
    note_if_met(15, "exactly the budget", used_.max_steps, run_.limits.max_steps);
    note_if_met(16, "exactly the stack limit", used_.max_stack, run_.limits.max_stack);
  }

  void note_if_met(std::size_t requirement, std::string_view name, std::uint64_t used,
                   std::uint64_t limit) {
    if (used == 0 || used != limit) return;
    notes_.cite(requirement);
    notes_.reach(name);
  }

  const Run& run_;
  Notes& notes_;
  std::vector<Task> to_do_;  ///< The next task is last.
  std::uint64_t depth_ = 0;
  cases::flow::Ran ran_;
  cases::flow::Limits used_ = Execution{}.used;
};

}  // namespace

Execution execute(const Run& run, Notes& notes) { return Machine(run, notes).execute(); }

}  // namespace plumbline::oracles::flow
