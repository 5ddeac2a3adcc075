#include "protocol/lesson.h"

#include "plumbline/lesson/lesson.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::lesson;
using Answer = cases::Lesson::Answer;

std::string code_of(const Error& error) { return std::string(name(error.code)); }

Answer answer(const wire::Edit& operation) {
  std::vector<lesson::Edit> edits;
  edits.reserve(operation.edits.size());
  for (const auto& [line, old_text, new_text] : operation.edits) {
    edits.push_back({line, old_text, new_text});
  }
  const auto edited = lesson::apply_edits(operation.text, edits);
  if (edited) return wire::Edited{edited->text, {edited->reworded.begin(), edited->reworded.end()}};
  wire::NotEdited refused;
  for (const auto& [edit, error] : edited.error()) refused.errors.push_back({edit, code_of(error)});
  return refused;
}

Answer answer(const wire::Restore& operation) {
  std::vector<lesson::LineRange> ranges;
  ranges.reserve(operation.ranges.size());
  for (const auto& [first, last] : operation.ranges) ranges.push_back({first, last});
  const auto restored = lesson::restore_lines(operation.copy, operation.text, ranges);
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
