// What can be known of a program without running it.
#pragma once

#include <cstddef>
#include <expected>
#include <span>
#include <vector>

#include "plumbline/flow/program.h"

namespace plumbline::flow {

/// Finds where the condition of the loop call at `body[loop]` begins.
///
/// A loop has no condition body: its condition is the calls just before it. A void call yields no
/// operand, so it lengthens the span instead of ending it.
///
///     var_get n; number 7; var_set x; while body     // the span starts at var_get
///
/// Linear in the span's length, and allocates nothing. `loop` is at most `body.size()`.
[[nodiscard]] std::expected<std::size_t, Code> condition_start(std::span<const Call> body,
                                                               std::size_t loop,
                                                               const Vocabulary& vocabulary);

/// Lists every refused opcode, bad span, bad reference and cycle, in order of position (FLOW-19).
[[nodiscard]] std::vector<Fault> check(const Program& program, const Vocabulary& vocabulary);

}  // namespace plumbline::flow
