// One `flow run`.
#pragma once

#include <functional>

#include "common/oracle.h"
#include "durable/memory.h"

namespace plumbline::oracles::durable {

using cases::durable::Ending;
using cases::durable::Ran;
using Fault = Ending::Fault;
using How = Ending::How;

/// The ending of the command that is about to start, or null once they have run out. A generator
/// can thus fit each ending to its command.
using NextEnding = std::function<const Ending*(const Statement&)>;

/// Takes endings from `next_ending`, and none from `run`.
Ran run_flow(Memory& memory, const Run& run, const NextEnding& next_ending, Notes& notes);

}  // namespace plumbline::oracles::durable
