#include "lesson/wire/reference.h"

#include "plumbline/lesson/lesson.h"
#include "wire/convert.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::lesson;
using Answer = cases::Lesson::Answer;

Answer answer(const wire::Edit& operation) {
  const auto edits = convert(operation.edits, [](const wire::Replacement& edit) {
    return lesson::Edit{edit.line, edit.old_text, edit.new_text};
  });
  const auto edited = lesson::apply_edits(operation.text, edits);
  if (edited) return wire::Edited{edited->text, {edited->reworded.begin(), edited->reworded.end()}};
  wire::NotEdited refused;
  for (const auto& [edit, error] : edited.error()) refused.errors.push_back({edit, code_of(error)});
  return refused;
}

Answer answer(const wire::Restore& operation) {
  const auto ranges = convert(operation.ranges, [](wire::Range range) {
    return lesson::LineRange{range.first, range.last};
  });
  const auto restored = lesson::restore_lines(
      operation.copy, operation.text, ranges,
      operation.force ? lesson::IfRewritten::Restore : lesson::IfRewritten::Refuse);
  if (!restored) return wire::Refused{code_of(restored.error())};
  return wire::Restored{restored->text, restored->changed};
}

Answer answer(const wire::Check& operation) {
  const auto problems = lesson::check(operation.text);
  if (!problems) return wire::Refused{code_of(problems.error())};
  wire::Checked checked;
  for (const auto& [line, error] : *problems) checked.problems.push_back({line, code_of(error)});
  return checked;
}

}  // namespace

Answer Lesson::apply(const Component::Operation& operation) {
  return std::visit([](const auto& chosen) { return answer(chosen); }, operation);
}

}  // namespace plumbline::protocol
