// Answers the operations of spec/checkpoint.md, "Cases".
#pragma once

#include "checkpoint/history.h"
#include "checkpoint/wire/cases.h"
#include "common/oracle.h"

namespace plumbline::oracles::checkpoint {

using Operation = cases::Checkpoint::Operation;
using Answer = cases::Checkpoint::Answer;

/// Starts as an empty run of factor 1.
class Model {
 public:
  Answer apply(const Operation& operation, Notes& notes);

  /// Lets a generator aim at what is there, and at the room that is left.
  [[nodiscard]] const History& history() const { return history_; }

 private:
  History history_;
};

}  // namespace plumbline::oracles::checkpoint
