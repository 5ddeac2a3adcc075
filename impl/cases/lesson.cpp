#include "cases/lesson.h"

#include <array>

#include "cases/wire.h"

namespace plumbline::cases {
namespace {

using namespace lesson;

/// In the order of the variant.
constexpr std::array<std::string_view, 3> operation_names = {"edit", "restore", "check"};

Json fields(const Replacement& edit) {
  return {{"line", edit.line}, {"old", edit.old_text}, {"new", edit.new_text}};
}
Json fields(const Range& range) { return Json::array({range.first, range.last}); }
Json fields(const EditError& error) { return {{"edit", error.edit}, {"code", error.code}}; }
Json fields(const Problem& problem) { return {{"line", problem.line}, {"code", problem.code}}; }

constexpr auto each = [](const auto& entry) { return fields(entry); };

Json fields(const Edit& edit) {
  return {{"text", edit.text}, {"edits", to_list(edit.edits, each)}};
}
Json fields(const Restore& restore) {
  return {
      {"copy", restore.copy}, {"text", restore.text}, {"ranges", to_list(restore.ranges, each)}};
}
Json fields(const Check& check) { return {{"text", check.text}}; }
Json fields(const Edited& edited) { return {{"text", edited.text}, {"reworded", edited.reworded}}; }
Json fields(const NotEdited& refused) { return {{"errors", to_list(refused.errors, each)}}; }
Json fields(const Restored& done) { return {{"text", done.text}, {"changed", done.changed}}; }
Json fields(const Checked& checked) { return {{"problems", to_list(checked.problems, each)}}; }
Json fields(const Refused& refused) { return write_refusal(refused.code); }

std::uint64_t read_number(const Field& field) {
  const auto number = field.whole<std::uint64_t>();
  if (number >= std::uint64_t{1} << 53U) field.reject("expected a number below 2^53");
  return number;
}

Replacement read_replacement(const Field& field) {
  field.allow_only({"line", "old", "new"});
  return {read_number(field["line"]), field["old"].text(), field["new"].text()};
}

Range read_range(const Field& field) {
  const auto ends = field.items(2);
  return {read_number(ends[0]), read_number(ends[1])};
}

EditError read_error(const Field& field) {
  field.allow_only({"edit", "code"});
  return {read_number(field["edit"]), field["code"].text()};
}

Problem read_problem(const Field& field) {
  field.allow_only({"line", "code"});
  return {read_number(field["line"]), field["code"].text()};
}

}  // namespace

Json Lesson::write(const Operation& operation) {
  return joined({{"op", operation_names[operation.index()]}},
                std::visit([](const auto& chosen) { return fields(chosen); }, operation));
}

Json Lesson::write(const Answer& answer) {
  return std::visit([](const auto& chosen) { return fields(chosen); }, answer);
}

Lesson::Operation Lesson::read_operation(const Field& field) {
  const std::string_view op = read_op(field, operation_names);
  if (op == "edit") {
    field.allow_only({"op", "text", "edits"});
    return Edit{field["text"].text(), field.list("edits", read_replacement)};
  }
  if (op == "restore") {
    field.allow_only({"op", "copy", "text", "ranges"});
    return Restore{field["copy"].text(), field["text"].text(), field.list("ranges", read_range)};
  }
  field.allow_only({"op", "text"});
  return Check{field["text"].text()};
}

Lesson::Answer Lesson::read_answer(const Field& field, const Operation& operation) {
  if (const auto code = read_refusal(field)) return Refused{*code};
  if (field.find("errors")) return NotEdited{field.only("errors").list(read_error)};
  if (std::holds_alternative<Edit>(operation)) {
    field.allow_only({"text", "reworded"});
    return Edited{field["text"].text(), field.list("reworded", read_number)};
  }
  if (std::holds_alternative<Restore>(operation)) {
    field.allow_only({"text", "changed"});
    return Restored{field["text"].text(), read_number(field["changed"])};
  }
  field.allow_only({"problems"});
  return Checked{field.list("problems", read_problem)};
}

}  // namespace plumbline::cases
