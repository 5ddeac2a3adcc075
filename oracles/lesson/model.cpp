#include "lesson/model.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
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
    folded.insert(fold(visible(option.text)));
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

std::string question_of(const Line& line) {
  return std::string(trim(std::string_view(line.head).substr(line.head.find(':') + 1)));
}

/// The three ways of knowing a line in LESSON-9, each as a list. All are empty for prose.
using Marks = std::array<std::vector<std::string>, 3>;

Marks marks_of(const Line& line) {
  if (!line.is_option_line) return {};
  Marks marks;
  marks.fill({question_of(line)});
  marks[1].emplace_back();
  for (std::size_t i = line.options.size(); i-- > 0;) {
    if (is_right(line, i)) marks[1].back() = line.options[i].text;
    marks[2].push_back((line.options[i].starred ? "right " : "wrong ") + line.options[i].text);
  }
  return marks;
}

/// LESSON-9. Tries each chosen line against each other one.
bool has_moved(const std::vector<Line>& copy, const std::vector<Line>& text,
               const std::set<std::uint64_t>& chosen) {
  for (const std::uint64_t line : chosen) {
    const Marks was = marks_of(copy[line - 1]);
    const Marks is = marks_of(text[line - 1]);
    for (std::size_t other = 0; was != is && other < text.size(); ++other) {
      if (chosen.contains(other + 1)) continue;
      const Marks other_was = marks_of(copy[other]);
      const Marks other_is = marks_of(text[other]);
      for (std::size_t way = 0; way < was.size(); ++way) {
        if (was[way] == is[way] || other_was[way] == other_is[way]) continue;
        if (!is[way].empty() && is[way] == other_was[way]) return true;
        if (!was[way].empty() && was[way] == other_is[way]) return true;
      }
    }
  }
  return false;
}

/// LESSON-9
bool is_another_question(const Line& now, const Line& before, const std::vector<Line>& copy) {
  if (!now.is_option_line) return false;
  const auto asks_it = [&](const Line& line) { return marks_of(line)[0] == marks_of(now)[0]; };
  if (!asks_it(before)) return true;
  for (const Option& option : now.options) {
    if (!options_with_text(before, option.text).empty()) return false;
  }
  return std::ranges::count_if(copy, asks_it) > 1;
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
  const std::vector<Line> before = parse(operation.copy);
  const std::vector<Line> now = parse(operation.text);
  if (has_moved(before, now, chosen)) return Refused{report("restore: LinesMoved", notes)};
  std::uint64_t changed = 0;
  for (const std::uint64_t line : chosen) {
    if (lines[line - 1] == copy[line - 1]) continue;
    if (is_another_question(now[line - 1], before[line - 1], before)) {
      if (!operation.force) return Refused{report("restore: QuestionChanged", notes)};
      notes.reach("restore forced");
    }
    ++changed;
    lines[line - 1] = copy[line - 1];
  }
  notes.reach(changed == 0 ? "restore changes nothing" : "restore changes lines");
  if (changed != 0 && lines != copy) notes.reach("restore keeps other changes");
  return Restored{join(lines), changed};
}

/// Each line in which any of these options has given way to any of the old texts.
std::vector<std::string> possible_originals(const Line& line,
                                            const std::vector<Replacement>& edits) {
  std::set<std::string> old_texts;
  for (const Replacement& edit : edits) {
    const std::string_view old_text = trim(edit.old_text);
    if (!old_text.starts_with('*') && !holds_any(old_text, "|\n")) old_texts.emplace(old_text);
  }
  std::vector<std::string> originals = {"test:"};
  for (const Option& option : line.options) {
    for (std::string& start : std::exchange(originals, {})) {
      start += option.starred ? "|*" : "|";
      originals.push_back(start + option.text);
      for (const std::string& text : old_texts) originals.push_back(start + text);
    }
  }
  return originals;
}

}  // namespace

/// LESSON-24. Tries every lesson that differs from this one by old texts in place of new ones.
bool has_edits(const Edit& operation) {
  if (!is_text(operation.text)) return false;
  const std::vector<Line> lines = parse(operation.text);
  std::map<std::uint64_t, std::vector<Replacement>> by_line;
  for (const auto& [line, old_text, new_text] : operation.edits) {
    by_line[line].push_back({1, old_text, new_text});
  }
  return std::ranges::all_of(by_line, [&](const auto& named) {
    const auto& [number, edits] = named;
    if (number == 0 || number > lines.size()) return false;
    const Line& line = lines[number - 1];
    if (line.options.size() != 4) return false;
    return std::ranges::any_of(possible_originals(line, edits), [&](const std::string& candidate) {
      Notes unused;
      const Answer made = answer(Edit{candidate, edits}, unused);
      const auto* edited = std::get_if<Edited>(&made);
      return edited &&
             marks_of(parse(edited->text)[0])[2] == marks_of({true, "test:", line.options})[2];
    });
  });
}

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
      "restore: LinesMoved",
      "restore: QuestionChanged",
      "restore forced",
      "restore changes nothing",
      "restore changes lines",
      "restore keeps other changes",
      "ranges overlap",
  });
  return names;
}

}  // namespace plumbline::oracles
