#include "lesson/model.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "lesson/fold.h"
#include "lesson/lines.h"
#include "lesson/oracle.h"

namespace plumbline::oracles {
namespace lesson {
namespace {

using namespace cases::lesson;

/// A refusal's class, such as "edit: NoChange", which ends in its code.
using Fault = std::string_view;

std::string report(Fault fault, Notes& notes) {
  notes.reach(fault);
  return std::string(fault.substr(fault.find(' ') + 1));
}

bool is_text(std::string_view bytes) { return is_utf8(bytes) && !bytes.contains('\0'); }

bool holds_any(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != text.npos;
}

std::size_t count_stars(const Line& line) {
  std::size_t stars = 0;
  for (const Option& option : line.options) stars += option.starred ? 1 : 0;
  return stars;
}

/// LESSON-2 and LESSON-4
bool is_right(const Line& line, std::size_t option) {
  return count_stars(line) == 0 ? option == 0 : line.options[option].starred;
}

/// LESSON-5
bool has_duplicate(const Line& line, Notes& notes) {
  notes.cite(5);
  std::set<std::string> texts;
  std::set<std::string> folded;
  for (const Option& option : line.options) {
    texts.insert(option.text);
    folded.insert(fold(option.text));
  }
  if (folded.size() < texts.size()) notes.reach("duplicate only by folding or normalisation");
  return folded.size() < line.options.size();
}

std::vector<std::size_t> options_with_text(const Line& line, std::string_view text) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < line.options.size(); ++i) {
    if (line.options[i].text == text) found.push_back(i);
  }
  return found;
}

/// A lesson, part of the way through a list of edits.
class Draft {
 public:
  Draft(std::string_view text, Notes& notes)
      : is_text_(is_text(text)), lines_(parse(text)), notes_(notes) {}

  /// Makes the checks of LESSON-3 in order, and changes nothing unless all of them pass.
  std::optional<Fault> edit(std::uint64_t index, const Replacement& edit) {
    const std::string_view old_text = trim(edit.old_text);
    const std::string_view new_text = trim(edit.new_text);
    notes_.cite(1);
    notes_.cite(3);
    if (!is_text_) return "edit: Encoding";
    if (edit.line == 0 || edit.line > lines_.size()) return "edit: LineOutOfRange";
    Line line = lines_[edit.line - 1];
    notes_.cite(2);
    if (!line.is_option_line) return "edit: NotOptionLine";
    if (!is_text(new_text) || new_text.empty() || holds_any(new_text, "|\t\r\n")) {
      return "edit: BadNewText";
    }
    const std::vector<std::size_t> matches = options_with_text(line, old_text);
    if (matches.empty()) return "edit: OptionMissing";
    if (matches.size() > 1) return "edit: OptionAmbiguous";
    if (new_text == old_text) return "edit: NoChange";
    if (line.options.size() != 4) return "edit: FieldCount";
    notes_.cite(4);
    // LESSON-4
    if (new_text.starts_with('*') || count_stars(line) > 1) return "edit: RightAnswerMoved";
    line.options[matches.front()].text = new_text;
    if (has_duplicate(line, notes_)) return "edit: DuplicateOption";

    if (is_right(line, matches.front())) reworded_.push_back(index);
    note_passed(edit, matches.front());
    lines_[edit.line - 1] = line;
    return std::nullopt;
  }

  [[nodiscard]] Edited result() const { return {print(lines_), reworded_}; }

 private:
  void note_passed(const Replacement& edit, std::size_t option) {
    const Line& line = lines_[edit.line - 1];
    const std::string& ending = line.options.back().after;
    if (!edited_.insert({edit.line, option}).second) notes_.reach("edit sees an earlier edit");
    if (line.options[option].text.empty()) notes_.reach("empty option filled");
    if (line.options[option].starred) notes_.reach("starred option edited");
    if (line.head.starts_with(bom)) notes_.reach("edited line has a BOM");
    if (ending.ends_with("\r\n")) notes_.reach("edited line ends in CRLF");
    if (!ending.ends_with('\n')) notes_.reach("edited line has no final newline");
    if (trim(edit.new_text) != edit.new_text) notes_.reach("new text trimmed");
  }

  bool is_text_;
  std::vector<Line> lines_;
  std::vector<std::uint64_t> reworded_;
  /// The line and option of each edit that has passed.
  std::set<std::pair<std::uint64_t, std::size_t>> edited_;
  Notes& notes_;
};

/// LESSON-6
Answer answer(const Edit& operation, Notes& notes) {
  notes.cite(6);
  Draft draft(operation.text, notes);
  std::vector<EditError> errors;
  for (std::size_t i = 0; i < operation.edits.size(); ++i) {
    const std::optional<Fault> fault = draft.edit(i, operation.edits[i]);
    if (fault) errors.push_back({i, report(*fault, notes)});
  }
  if (!errors.empty()) {
    if (errors.size() > 1) notes.reach("several refusals");
    if (errors.size() < operation.edits.size()) notes.reach("good edit held back");
    return NotEdited{errors};
  }
  notes.cite(7);
  notes.reach(operation.edits.empty() ? "no edits" : "edits applied");
  Edited edited = draft.result();
  if (!edited.reworded.empty()) notes.reach("rewording");
  return edited;
}

/// LESSON-8
std::optional<Fault> first_problem(const Line& line, Notes& notes) {
  if (line.options.size() != 4) return "check: FieldCount";
  for (const Option& option : line.options) {
    if (option.text.empty() || holds_any(option.text, "\t\r")) return "check: BadOption";
  }
  if (count_stars(line) > 1) return "check: RightAnswerMoved";
  for (const Option& option : line.options) {
    if (option.text.starts_with('*')) return "check: RightAnswerMoved";
  }
  if (has_duplicate(line, notes)) return "check: DuplicateOption";
  return std::nullopt;
}

/// LESSON-8
Answer answer(const Check& operation, Notes& notes) {
  notes.cite(1);
  notes.cite(8);
  if (!is_text(operation.text)) return Refused{report("check: Encoding", notes)};
  notes.cite(2);
  const std::vector<Line> lines = parse(operation.text);
  std::vector<Problem> problems;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].is_option_line) continue;
    const std::optional<Fault> fault = first_problem(lines[i], notes);
    if (fault) problems.push_back({i + 1, report(*fault, notes)});
  }
  if (problems.empty()) notes.reach("check passes");
  if (problems.size() > 1) notes.reach("several problems");
  return Checked{problems};
}

/// LESSON-9
Answer answer(const Restore& operation, Notes& notes) {
  notes.cite(1);
  notes.cite(9);
  const std::vector<std::string> copy = split_lines(operation.copy);
  std::vector<std::string> lines = split_lines(operation.text);
  if (copy.size() != lines.size()) return Refused{report("restore: LineCountChanged", notes)};
  std::set<std::uint64_t> chosen;
  for (const Range& range : operation.ranges) {
    if (range.first == 0 || range.first > range.last || range.last > lines.size()) {
      return Refused{report("restore: LineOutOfRange", notes)};
    }
    for (std::uint64_t line = range.first; line <= range.last; ++line) {
      if (!chosen.insert(line).second) notes.reach("ranges overlap");
    }
  }
  std::uint64_t changed = 0;
  for (const std::uint64_t line : chosen) {
    if (lines[line - 1] != copy[line - 1]) ++changed;
    lines[line - 1] = copy[line - 1];
  }
  notes.reach(changed == 0 ? "restore changes nothing" : "restore changes lines");
  if (changed != 0 && lines != copy) notes.reach("restore keeps other changes");
  return Restored{join(lines), changed};
}

}  // namespace

Answer Model::apply(const Operation& operation, Notes& notes) {
  return std::visit([&](const auto& each) { return answer(each, notes); }, operation);
}

}  // namespace lesson

std::span<const std::string_view> Lesson::classes() {
  static constexpr auto names = std::to_array<std::string_view>({
      "edit: Encoding",
      "edit: LineOutOfRange",
      "edit: NotOptionLine",
      "edit: BadNewText",
      "edit: OptionMissing",
      "edit: OptionAmbiguous",
      "edit: NoChange",
      "edit: FieldCount",
      "edit: RightAnswerMoved",
      "edit: DuplicateOption",
      "no edits",
      "edits applied",
      "rewording",
      "several refusals",
      "good edit held back",
      "edit sees an earlier edit",
      "empty option filled",
      "starred option edited",
      "new text trimmed",
      "edited line has a BOM",
      "edited line ends in CRLF",
      "edited line has no final newline",
      "duplicate only by folding or normalisation",
      "check: Encoding",
      "check: FieldCount",
      "check: BadOption",
      "check: RightAnswerMoved",
      "check: DuplicateOption",
      "check passes",
      "several problems",
      "restore: LineCountChanged",
      "restore: LineOutOfRange",
      "restore changes nothing",
      "restore changes lines",
      "restore keeps other changes",
      "ranges overlap",
  });
  return names;
}

}  // namespace plumbline::oracles
