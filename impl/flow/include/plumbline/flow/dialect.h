// What a host gives the engine, and what it gets back. Both engines' headers include this.
#pragma once

#include <concepts>
#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <vector>

#include "plumbline/flow/program.h"

namespace plumbline::flow {

/// Supplies values and the effect of every call that is not control flow.
///
/// - `call<Op>` gets exactly its arity of operands, the top of the stack last. Its result is pushed
///   if the vocabulary says so, and ignored if not. It is instantiated for every covered opcode,
///   the core's included, so it ends in a branch that refuses what the dialect does not define.
/// - `call_uncovered` gets the whole stack, for verbs with no fixed arity.
///
/// `Value` cannot be `bool`, because `std::vector<bool>` has no elements to point at; use an enum.
/// An exception that a dialect throws passes through the engine.
template <class D>
concept Dialect =
    std::default_initializable<typename D::Value> && std::movable<typename D::Value> &&
    !std::same_as<typename D::Value, bool> &&
    requires(D dialect, const typename D::Value& value, Call call,
             std::span<const typename D::Value> operands, std::vector<typename D::Value>& stack) {
      { D::vocabulary } -> std::convertible_to<const Vocabulary&>;
      { dialect.truth(value) } -> std::same_as<bool>;
      { dialect.count(value) } -> std::same_as<std::expected<std::uint64_t, typename D::Error>>;
      {
        dialect.template call<Opcode::Number>(call, operands)
      } -> std::same_as<std::expected<typename D::Value, typename D::Error>>;
      {
        dialect.call_uncovered(call, stack)
      } -> std::same_as<std::expected<void, typename D::Error>>;
    };

struct Limits {
  std::uint64_t iteration_cap = 100'000;
  std::uint64_t max_depth = 64;
  std::uint64_t max_steps = 100'000'000;
  std::uint64_t max_stack = 65'536;
};

/// Ignores every event of FLOW-18. Derive from it, and hide the functions for the events you want.
struct Observer {
  static void on_call(Position) {}
  static void on_branch(Position, bool /*truth*/) {}
  static void on_test(Position, std::uint64_t /*passes*/, bool /*wants_another*/) {}
  static void on_leave(Position) {}
};

/// How far a run got. The rest of its state is in the dialect.
template <class Value, class Cause>
struct Outcome {
  std::vector<Value> stack;
  std::uint64_t steps = 0;
  /// Nothing if the run succeeded.
  std::optional<Fault> fault;
  /// The dialect's own error, if the fault's code is `Dialect`.
  std::optional<Cause> cause;
};

}  // namespace plumbline::flow
