// The model of the two built-in dialects (FLOW-20 to FLOW-22).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/oracle.h"
#include "flow/vocabulary.h"
#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

/// How many passes `repeat` makes for this value. Neither dialect's conversion can fail.
[[nodiscard]] std::uint64_t count_of(Dialect dialect, std::int64_t value, Notes& notes);

/// What the dialect made of a covered call.
struct Reply {
  std::optional<std::int64_t> result;
  std::string_view cause;  ///< Empty on success. It names a string literal.
};

/// Performs a covered call on the variables and output in `state`, and leaves its stack alone.
[[nodiscard]] Reply perform_covered(const Run& run, const Call& call,
                                    std::span<const std::int64_t> operands, cases::flow::Ran& state,
                                    Notes& notes);

/// Performs an uncovered call, which may change the stack in `state`.
[[nodiscard]] Reply perform_uncovered(const Run& run, const Call& call, cases::flow::Ran& state,
                                      Notes& notes);

}  // namespace plumbline::oracles::flow
