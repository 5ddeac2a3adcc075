// Where a loop's condition begins (FLOW-10, FLOW-11), found without the spec's backward walk.
#pragma once

#include <cstddef>
#include <string>
#include <variant>

#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

/// The index of the first call in the span of the loop at `loop`, or the code of a bad span.
///
/// It simulates the stack forwards, remembering for each depth where the value there began to be
/// computed. The span starts where the value on top at the loop call began.
///
///     number 3; var_set n; var_get n; number 7; var_set x; while dec
///     [0]       []         [2]        [2 3]     [2]        the span starts at call 2
///
/// Only the calls before `loop` are read, so `loop` may be the size of the body.
[[nodiscard]] std::variant<std::size_t, std::string> span_start(cases::flow::Dialect dialect,
                                                                const cases::flow::Body& body,
                                                                std::size_t loop);

}  // namespace plumbline::oracles::flow
