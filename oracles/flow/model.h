// The model of a run (FLOW-4 to FLOW-18).
#pragma once

#include "common/oracle.h"
#include "flow/vocabulary.h"
#include "flow/wire/cases.h"

namespace plumbline::oracles::flow {

struct Execution {
  cases::flow::Ran ran;
  /// The most of each limit that the run used, so that a generator can aim at the edges.
  cases::flow::Limits used{.iteration_cap = 0, .max_depth = 0, .max_steps = 0, .max_stack = 0};
};

/// Runs a program on a small-step machine. What remains to be done is a list on the heap, so any
/// depth of nesting is safe.
[[nodiscard]] Execution execute(const Run& run, Notes& notes);

}  // namespace plumbline::oracles::flow
