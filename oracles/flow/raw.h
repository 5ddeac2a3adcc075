// Programs written straight as calls, for what no tree lowers to.
#pragma once

#include "common/choices.h"
#include "flow/vocabulary.h"

namespace plumbline::oracles::flow {

/// Any call at all, though usually one with a name, and with immediates that mean something.
[[nodiscard]] Call draw_call(Choices& choices);

/// A few bodies of arbitrary calls. Most such programs fail early.
[[nodiscard]] Run draw_noise(Choices& choices, Dialect dialect);

/// A few bodies of short phrases that each make sense in the dialect. Unlike a tree, it may share
/// a body, recurse, and pass values between bodies on the stack.
[[nodiscard]] Run draw_phrases(Choices& choices, Dialect dialect);

}  // namespace plumbline::oracles::flow
