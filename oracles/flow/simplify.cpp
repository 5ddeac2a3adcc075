// Offers simpler forms of an operation.
//
// Shrinking ends because each form lowers one of these and raises none before it: the number of
// bodies, of calls, and of calls other than `number`; the immediates; and then the constants, the
// variables, the trace, the dialect and the limits, with a limit at its default counting as least.
#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "flow/model.h"
#include "flow/oracle.h"
#include "flow/vocabulary.h"

namespace plumbline::oracles {
namespace flow {
namespace {

using cases::flow::Limits;

template <class List>
auto at(List& list, std::size_t index) {
  return list.begin() + static_cast<std::ptrdiff_t>(index);
}

/// Values nearer to 0 than `value`, the boldest first. The gaps halve, so greedy shrinking finds a
/// threshold by bisection instead of creeping towards it from 2^63.
template <class Number>
std::vector<Number> nearer_zero(Number value) {
  std::vector<Number> nearer;
  for (Number gap = value; gap != 0; gap /= 2) nearer.push_back(static_cast<Number>(value - gap));
  return nearer;
}

/// Calls that named the dropped body now name body 0, which is harmless until it is followed.
void drop_body(std::vector<Body>& bodies, std::size_t dropped) {
  bodies.erase(at(bodies, dropped));
  for (Body& body : bodies) {
    for (Call& call : body) {
      for (std::uint8_t& target : references(call)) {
        if (target == dropped) {
          target = 0;
        } else if (target > dropped) {
          --target;
        }
      }
    }
  }
}

/// Collects the forms of a `Run` or a `Check`.
template <class Program>
class Forms {
 public:
  explicit Forms(const Program& original) : original_(original) {}

  Case<Flow> all() && {
    const std::size_t bodies = original_.bodies.size();
    for (std::size_t body = bodies; body-- > 0;) drop_body(copy().bodies, body);
    for (std::size_t body = 0; body < bodies; ++body) drop_calls(body);
    for (std::size_t body = 0; body < bodies; ++body) {
      for (std::size_t index = 0; index < original_.bodies[body].size(); ++index) {
        inline_bodies(body, index);
        simplify_call(body, index);
      }
    }
    if constexpr (std::same_as<Program, Run>) {
      if (original_.trace) copy().trace = false;
      simplify_constants();
      simplify_variables();
      simplify_limits();
      simplify_budget();
    }
    if (original_.dialect != Dialect::Integer) copy().dialect = Dialect::Integer;
    return std::move(forms_);
  }

 private:
  /// Adds a copy of the original for the caller to change, before it asks for the next.
  Program& copy() { return std::get<Program>(forms_.emplace_back(original_)); }

  void drop_calls(std::size_t body) {
    const std::size_t size = original_.bodies[body].size();
    const auto drop = [&](std::size_t first, std::size_t length) {
      Body& calls = copy().bodies[body];
      calls.erase(at(calls, first), at(calls, first + length));
    };
    for (std::size_t length = size; length > 4; length /= 2) {
      for (std::size_t first = 0; first + length <= size; first += length) drop(first, length);
    }
    // A statement must go whole or the stack is upset, and it may start anywhere.
    for (std::size_t length = 4; length > 0; --length) {
      for (std::size_t first = 0; first + length <= size; ++first) drop(first, length);
    }
  }

  /// Puts a body's calls in place of the branch or loop that names it.
  void inline_bodies(std::size_t body, std::size_t index) {
    for (const std::uint8_t target : references(original_.bodies[body][index])) {
      if (target == body || !resolves(target, original_.bodies.size())) continue;
      std::vector<Body>& bodies = copy().bodies;
      const auto place = bodies[body].erase(at(bodies[body], index));
      bodies[body].insert(place, bodies[target].begin(), bodies[target].end());
      drop_body(bodies, target);
    }
  }

  void simplify_call(std::size_t body, std::size_t index) {
    const Call& call = original_.bodies[body][index];
    const Shape shape = shape_of(original_.dialect, op_of(call));
    if (shape.pushes && op_of(call) != Op::Number) {
      // The calls just before are its operands if they are leaves, as they soon come to be.
      const std::size_t first = index - std::min(index, *shape.arity);
      for (std::uint8_t value = 0; value <= 2; ++value) {
        Body& calls = copy().bodies[body];
        *calls.erase(at(calls, first), at(calls, index)) = make_call(Op::Number, value);
      }
    }
    for (std::size_t slot = 0; slot < call.immediates.size(); ++slot) {
      for (const std::uint8_t lower : nearer_zero(call.immediates[slot])) {
        copy().bodies[body][index].immediates[slot] = lower;
      }
    }
  }

  void simplify_constants() {
    for (std::size_t index = original_.constants.size(); index-- > 0;) {
      Run& run = copy();
      run.constants.erase(at(run.constants, index));
      for (Body& body : run.bodies) {
        for (Call& call : body) {
          if (op_of(call) == Op::Constant && call.immediates[0] > index) --call.immediates[0];
        }
      }
    }
    for (std::size_t index = 0; index < original_.constants.size(); ++index) {
      for (const std::int64_t value : nearer_zero(original_.constants[index])) {
        copy().constants[index] = value;
      }
    }
  }

  void simplify_variables() {
    for (const auto& [variable, start] : original_.variables) {
      copy().variables.erase(variable);
      for (const std::int64_t value : nearer_zero(start)) {
        if (value != 0) copy().variables[variable] = value;
      }
    }
  }

  void simplify_limits() {
    const Limits& limits = original_.limits;
    constexpr Limits defaults;
    for (const auto limit : {&Limits::iteration_cap, &Limits::max_depth, &Limits::max_stack}) {
      if (limits.*limit == defaults.*limit) continue;
      copy().limits.*limit = defaults.*limit;
      for (const std::uint64_t lower : nearer_zero(limits.*limit)) copy().limits.*limit = lower;
    }
  }

  void simplify_budget() {
    // Lowering a budget that is not spent would make it a suspect in a failure it has no part in.
    Notes unused;
    const std::uint64_t budget = original_.limits.max_steps;
    if (execute(original_, unused).ran.steps != budget) return;

    // A failure at the budget's edge survives in a shorter run only if the edge moves with it.
    const Case<Flow> so_far = forms_;
    for (const auto& form : so_far) {
      Run run = std::get<Run>(form);
      run.limits.max_steps = execute(run, unused).ran.steps;
      if (run.limits.max_steps < budget) forms_.emplace_back(std::move(run));
    }
    for (const std::uint64_t lower : nearer_zero(budget)) copy().limits.max_steps = lower;
  }

  const Program& original_;
  Case<Flow> forms_;
};

}  // namespace
}  // namespace flow

Case<Flow> Flow::simplify(const Component::Operation& operation) {
  return std::visit([](const auto& program) { return flow::Forms(program).all(); }, operation);
}

}  // namespace plumbline::oracles
