#include <algorithm>

#include "lines.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson {

/// LESSON-9, LESSON-10 and LESSON-19
Result<Restored> restore_lines(std::string_view copy, std::string_view text,
                               std::span<const LineRange> ranges) {
  const std::uint64_t count = internal::count_lines(text);
  if (const std::uint64_t before = internal::count_lines(copy); before != count) {
    return refuse(Code::LineCountChanged, "the copy has " + std::to_string(before) +
                                              " lines and the lesson has " + std::to_string(count) +
                                              ", so their numbers no longer agree");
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
  Restored restored;
  restored.text.reserve(text.size());
  for (std::uint64_t number = 1; number <= count; ++number) {
    for (; !waiting.empty() && waiting.back().first == number; waiting.pop_back()) {
      chosen_until = std::max(chosen_until, waiting.back().last);
    }
    const std::string_view before = internal::take_line(copy);
    const std::string_view now = internal::take_line(text);
    const bool changes = number <= chosen_until && before != now;
    restored.text += changes ? before : now;
    if (changes) ++restored.changed;
  }
  return restored;
}

}  // namespace plumbline::lesson
