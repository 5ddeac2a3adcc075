// Structured programs whose results are known without any stack machine.
//
// The model and the engine both run calls, and could share a misreading of how calls nest. A tree
// has no spans, no operand stack and no references to bodies, so it checks both from outside.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

/// A tree lowered to calls in the integer dialect, and what evaluating the tree itself gave.
struct Structured {
  cases::flow::Run run;              ///< It stays inside its step, depth and stack limits.
  cases::flow::Variables variables;  ///< Those that are not 0 at the end.
  std::vector<std::int64_t> output;
  std::string code;   ///< Empty on success, or else "IterationCap" or "Dialect".
  std::string cause;  ///< "Overflow" or "DivideByZero" if the code is "Dialect", or else empty.
};

[[nodiscard]] Structured generate_structured(Choices& choices, Notes& notes);

/// The classes that a sample of structured programs must reach.
[[nodiscard]] std::span<const std::string_view> structured_classes();

}  // namespace plumbline::oracles::flow
