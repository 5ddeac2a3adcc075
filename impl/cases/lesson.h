// Internal. The operations and answers of the lesson component, as in spec/lesson.md, "Cases".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cases/json_fwd.h"

namespace plumbline::cases {
namespace lesson {

struct Replacement {
  std::uint64_t line = 0;
  std::string old_text;
  std::string new_text;
  bool operator==(const Replacement&) const = default;
};

struct Edit {
  std::string text;
  std::vector<Replacement> edits;
  bool operator==(const Edit&) const = default;
};

struct Range {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  bool operator==(const Range&) const = default;
};

struct Restore {
  std::string copy;
  std::string text;
  std::vector<Range> ranges;
  bool operator==(const Restore&) const = default;
};

struct Check {
  std::string text;
  bool operator==(const Check&) const = default;
};

struct Edited {
  std::string text;
  std::vector<std::uint64_t> reworded;
  bool operator==(const Edited&) const = default;
};

struct EditError {
  std::uint64_t edit = 0;
  std::string code;
  bool operator==(const EditError&) const = default;
};

struct NotEdited {
  std::vector<EditError> errors;
  bool operator==(const NotEdited&) const = default;
};

struct Restored {
  std::string text;
  std::uint64_t changed = 0;
  bool operator==(const Restored&) const = default;
};

struct Problem {
  std::uint64_t line = 0;
  std::string code;
  bool operator==(const Problem&) const = default;
};

struct Checked {
  std::vector<Problem> problems;
  bool operator==(const Checked&) const = default;
};

struct Refused {
  std::string code;
  bool operator==(const Refused&) const = default;
};

}  // namespace lesson

struct Lesson {
  static constexpr std::string_view name = "lesson";
  using Operation = std::variant<lesson::Edit, lesson::Restore, lesson::Check>;
  using Answer = std::variant<lesson::Edited, lesson::NotEdited, lesson::Restored, lesson::Checked,
                              lesson::Refused>;

  static Json write(const Operation& operation);
  static Json write(const Answer& answer);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
};

}  // namespace plumbline::cases
