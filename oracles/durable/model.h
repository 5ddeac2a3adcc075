// Answers the operations of spec/durable.md, "Cases".
#pragma once

#include "common/oracle.h"
#include "durable/memory.h"
#include "durable/wire/cases.h"

namespace plumbline::oracles::durable {

using Operation = cases::Durable::Operation;
using Answer = cases::Durable::Answer;

/// Starts as a stored, empty run.
struct Model {
  Answer apply(const Operation& operation, Notes& notes);

  /// Open, so that a generator can aim at what is there.
  Memory memory;
};

}  // namespace plumbline::oracles::durable
