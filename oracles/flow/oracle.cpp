#include "flow/oracle.h"

#include <array>
#include <variant>

#include "flow/check.h"
#include "flow/model.h"

namespace plumbline::oracles {

cases::Flow::Answer Flow::Model::apply(const Component::Operation& operation, Notes& notes) {
  if (const auto* run = std::get_if<flow::Run>(&operation)) return flow::execute(*run, notes).ran;
  return flow::check(std::get<flow::Check>(operation), notes);
}

std::span<const std::string_view> Flow::classes() {
  // Limit is left to the vectors: the programs that reach it are too large to be worth sampling.
  static constexpr auto names = std::to_array<std::string_view>({
      "integer dialect",
      "mask dialect",
      "traced",
      "untraced",
      "success",
      "MissingEntryBody",
      "UnhandledControlFlow",
      "UncoveredArity",
      "StackUnderflow",
      "UnresolvedBody",
      "RecursionDepth",
      "IterationCap",
      "StepBudget",
      "StackLimit",
      "Overflow",
      "DivideByZero",
      "Unsupported",
      "branch taken",
      "branch not taken",
      "bad reference not followed",
      "repeat with two or more passes",
      "conditional loop with two or more passes",
      "void call in a span",
      "bad span",
      "exactly the cap",
      "exactly the depth",
      "exactly the budget",
      "exactly the stack limit",
      "check finds nothing",
      "check finds a refused call",
      "check finds a bad span",
      "check finds a bad reference",
      "check finds a cycle",
  });
  return names;
}

}  // namespace plumbline::oracles
