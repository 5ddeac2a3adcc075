// Answers the operations of spec/lesson.md, "Cases".
#pragma once

#include "common/oracle.h"
#include "lesson/wire/cases.h"

namespace plumbline::oracles::lesson {

using Operation = cases::Lesson::Operation;
using Answer = cases::Lesson::Answer;

/// Has no state, since no operation depends on an earlier one. Texts may hold any bytes.
struct Model {
  static Answer apply(const Operation& operation, Notes& notes);
};

/// Whether the lesson already has the edits. It is slow for more than a few on a line.
[[nodiscard]] bool has_edits(const cases::lesson::Edit& operation);

}  // namespace plumbline::oracles::lesson
