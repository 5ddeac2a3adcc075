// Internal. The operations and answers of the lesson component, as in spec/lesson.md, "Cases".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace lesson {

struct Edited;
struct Restored;
struct Checked;

/// Below 2^53, so that no JSON library rounds it.
inline constexpr auto number = whole<(std::uint64_t{1} << 53U) - 1>;

struct Replacement {
  static constexpr About about{"edit",
                               "Replaces one option's text. Both texts are trimmed before use."};
  std::uint64_t line = 0;
  std::string old_text;
  std::string new_text;
  void fields(auto f) {
    f.required("line", line, {"Lines count from 1, so 0 is answered with `LineOutOfRange`."},
               number);
    f.required("old", old_text).required("new", new_text);
  }
  bool operator==(const Replacement&) const = default;
};

struct Edit {
  static constexpr About about{"edit", "Applies all the edits to a lesson, or none (LESSON-3)."};
  using Answer = Edited;
  std::string text;
  std::vector<Replacement> edits;
  void fields(auto f) { f.required("text", text).optional("edits", edits); }
  bool operator==(const Edit&) const = default;
};

struct Range {
  static constexpr About about{"range", "The first line and the last, both included."};
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  void items(auto& codec) { tuple(codec, {&first, &last}, number); }
  bool operator==(const Range&) const = default;
};

struct Restore {
  static constexpr About about{"restore",
                               "Takes the chosen lines of a text back from a copy (LESSON-9)."};
  using Answer = Restored;
  std::string copy;
  std::string text;
  std::vector<Range> ranges;
  bool force = false;
  void fields(auto f) {
    f.required("copy", copy).required("text", text).optional("ranges", ranges);
    f.optional("force", force, {"Takes back a question that was itself rewritten."});
  }
  bool operator==(const Restore&) const = default;
};

struct Check {
  static constexpr About about{"check", "Lists the option lines that break a rule (LESSON-8)."};
  using Answer = Checked;
  std::string text;
  void fields(auto f) { f.required("text", text); }
  bool operator==(const Check&) const = default;
};

struct Edited {
  static constexpr About about{"edit_answer", "Answers an `edit` that succeeds."};
  std::string text;
  std::vector<std::uint64_t> reworded;
  void fields(auto f) {
    f.required("text", text);
    f.optional("reworded", reworded,
               {"The indexes of the edits that changed the right option's text."}, each(number));
  }
  bool operator==(const Edited&) const = default;
};

struct EditError {
  static constexpr About about{"edit_error"};
  std::uint64_t edit = 0;
  std::string code;
  void fields(auto f) {
    f.required("edit", edit, {"The edit's index, from 0."}, number);
    f.required("code", code, {.rule = R"({"enum": [
        "Encoding", "LineOutOfRange", "NotOptionLine", "BadNewText", "OptionMissing",
        "OptionAmbiguous", "NoChange", "FieldCount", "RightAnswerMoved", "DuplicateOption"]})"});
  }
  bool operator==(const EditError&) const = default;
};

struct NotEdited {
  static constexpr About about{"edit_refusal",
                               "Answers a refused `edit`, with each edit that failed, in order."};
  static constexpr std::string_view marker = "errors";
  std::vector<EditError> errors;
  void fields(auto f) { f.required("errors", errors, {.rule = R"({"minItems": 1})"}); }
  bool operator==(const NotEdited&) const = default;
};

struct Restored {
  static constexpr About about{"restore_answer", "Answers a `restore` that succeeds."};
  std::string text;
  std::uint64_t changed = 0;
  void fields(auto f) {
    f.required("text", text);
    f.required("changed", changed, {"How many of the chosen lines differed."}, number);
  }
  bool operator==(const Restored&) const = default;
};

struct Problem {
  static constexpr About about{"problem"};
  std::uint64_t line = 0;
  std::string code;
  void fields(auto f) {
    f.required("line", line, {.rule = R"({"minimum": 1})"}, number);
    f.required("code", code, {.rule = R"({"enum": [
        "FieldCount", "BadOption", "RightAnswerMoved", "DuplicateOption"]})"});
  }
  bool operator==(const Problem&) const = default;
};

struct Checked {
  static constexpr About about{"check_answer", "Answers `check`."};
  std::vector<Problem> problems;
  void fields(auto f) { f.optional("problems", problems); }
  bool operator==(const Checked&) const = default;
};

struct Refused {
  static constexpr About about{
      "refusal",
      "Answers a refused `check` with `Encoding`, or a refused `restore` with another code."};
  static constexpr std::string_view marker = "error";
  std::string code;
  void fields(auto f) {
    f.refusal(code, {.rule = R"({"enum": [
        "Encoding", "LineCountChanged", "LineOutOfRange", "LinesMoved", "QuestionChanged"]})"});
  }
  bool operator==(const Refused&) const = default;
};

using Operation = std::variant<Edit, Restore, Check>;
using Answer = std::variant<Edited, NotEdited, Restored, Checked, Refused>;

}  // namespace lesson

extern template struct Forms<lesson::Operation, lesson::Answer>;

struct Lesson : Forms<lesson::Operation, lesson::Answer> {
  static constexpr std::string_view name = "lesson";
};

}  // namespace plumbline::cases
