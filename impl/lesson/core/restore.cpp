#include <algorithm>
#include <map>
#include <set>

#include "lines.h"
#include "plumbline/internal/text.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson {
namespace {

/// A line that differs between the copy and the text.
struct Difference {
  std::uint64_t number = 0;
  std::string_view before;
  std::string_view now;
  bool is_chosen = false;
};

/// How much of an option line is compared. Many questions read alike, as "Choose the odd one" does.
enum class Detail : std::uint8_t { Question, RightAnswer, AllOptions };

/// Empty unless it is an option line (LESSON-9).
std::string description(std::string_view line, std::uint64_t number, Detail detail) {
  const auto options = internal::options_of(line, number);
  if (!options) return {};
  std::string described = std::string(internal::question_of(line)) + "|";
  if (detail == Detail::RightAnswer && !options->empty()) {
    described += (*options)[internal::right_option(*options)].text;
  } else if (detail == Detail::AllOptions) {
    for (const auto& [text, starred] : *options) described.append(text) += starred ? "*|" : " |";
  }
  return described;
}

/// LESSON-9
Result<> check_unmoved(std::span<const Difference> differences, Detail detail) {
  // What restoring would overwrite, and what it would bring back, each with its line.
  std::map<std::string, std::uint64_t> overwritten;
  std::map<std::string, std::uint64_t> brought_back;
  for (const bool is_chosen : {true, false}) {
    for (const Difference& line : differences) {
      if (line.is_chosen != is_chosen) continue;
      const std::string before = description(line.before, line.number, detail);
      const std::string now = description(line.now, line.number, detail);
      if (before == now) continue;
      const auto moved = [](std::uint64_t from, std::uint64_t to) {
        return refuse(Code::LinesMoved,
                      "the question on the copy's line " + std::to_string(from) +
                          " is now on line " + std::to_string(to) +
                          "; move the lines back first, or take the text from the copy by hand");
      };
      if (is_chosen) {
        if (!now.empty()) overwritten.emplace(now, line.number);
        if (!before.empty()) brought_back.emplace(before, line.number);
      } else if (overwritten.contains(before)) {
        return moved(line.number, overwritten[before]);
      } else if (brought_back.contains(now)) {
        return moved(brought_back[now], line.number);
      }
    }
  }
  return {};
}

std::set<std::string_view> repeated_questions(std::string_view text) {
  std::set<std::string_view> seen;
  std::set<std::string_view> repeated;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = internal::take_line(text);
    if (internal::options_of(line, number) && !seen.insert(internal::question_of(line)).second) {
      repeated.insert(internal::question_of(line));
    }
  }
  return repeated;
}

/// LESSON-9
Result<> check_same_questions(std::string_view copy, std::span<const Difference> differences) {
  const auto repeated = repeated_questions(copy);
  for (const auto& [number, before, now, is_chosen] : differences) {
    const auto options = internal::options_of(now, number);
    if (!is_chosen || !options) continue;
    const auto earlier = internal::options_of(before, number);
    const std::string_view question = internal::question_of(now);
    if (earlier && internal::question_of(before) == question) {
      std::set<std::string_view> texts;
      for (const internal::Option& option : *earlier) texts.insert(option.text);
      const auto is_kept = [&](const internal::Option& each) { return texts.contains(each.text); };
      if (!repeated.contains(question) || std::ranges::any_of(*options, is_kept)) continue;
    }
    return refuse(Code::QuestionChanged,
                  "line " + std::to_string(number) + " holds another question, " +
                      text::quote(internal::trim(now)) + ", than the copy's " +
                      text::quote(internal::trim(before)));
  }
  return {};
}

/// LESSON-9
Result<> check_questions(std::string_view copy, std::span<const Difference> differences,
                         IfRewritten if_rewritten) {
  for (const Detail detail : {Detail::Question, Detail::RightAnswer, Detail::AllOptions}) {
    if (auto unmoved = check_unmoved(differences, detail); !unmoved) return unmoved;
  }
  return if_rewritten == IfRewritten::Refuse ? check_same_questions(copy, differences) : Result<>();
}

}  // namespace

/// LESSON-9, LESSON-10 and LESSON-19
Result<Restored> restore_lines(std::string_view copy, std::string_view text,
                               std::span<const LineRange> ranges, IfRewritten if_rewritten) {
  const std::uint64_t count = internal::count_lines(text);
  if (const std::uint64_t before = internal::count_lines(copy); before != count) {
    return refuse(Code::LineCountChanged, "the copy has " + std::to_string(before) +
                                              " lines and the lesson has " + std::to_string(count) +
                                              ", so their numbers no longer agree; take the text "
                                              "from the copy by hand");
  }
  for (const auto& [first, last] : ranges) {
    if (first == 0) return internal::out_of_range(first, count);
    if (last > count) return internal::out_of_range(last, count);
    if (first > last) return refuse(Code::LineOutOfRange, "a range of lines is reversed");
  }

  // Ranges are never expanded, so many wide ones cost no more than many narrow ones.
  std::vector<LineRange> waiting(ranges.begin(), ranges.end());
  std::ranges::sort(waiting, std::greater(), &LineRange::first);
  std::uint64_t chosen_until = 0;
  std::vector<Difference> differences;
  Restored restored;
  restored.text.reserve(text.size());
  std::string_view saved = copy;
  for (std::uint64_t number = 1; number <= count; ++number) {
    for (; !waiting.empty() && waiting.back().first == number; waiting.pop_back()) {
      chosen_until = std::max(chosen_until, waiting.back().last);
    }
    const std::string_view before = internal::take_line(saved);
    const std::string_view now = internal::take_line(text);
    const bool changes = number <= chosen_until && before != now;
    if (before != now &&
        (internal::options_of(before, number) || internal::options_of(now, number))) {
      differences.push_back({number, before, now, changes});
    }
    restored.text += changes ? before : now;
    if (changes) ++restored.changed;
  }

  if (auto safe = check_questions(copy, differences, if_rewritten); !safe) {
    return std::unexpected(safe.error());
  }
  return restored;
}

}  // namespace plumbline::lesson
