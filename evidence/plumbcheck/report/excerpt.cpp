#include "plumbcheck/report/excerpt.h"

#include <algorithm>
#include <array>

namespace plumbline::evidence {
namespace {

/// `npos` for a blank line.
std::size_t indent_of(std::string_view line) { return line.find_first_not_of(' '); }

std::string_view unindented(std::string_view line) {
  return line.substr(std::min(indent_of(line), line.size()));
}

bool is_comment(std::string_view line) { return unindented(line).starts_with("//"); }

/// One past the last line of what starts at `first`.
std::size_t end_of_statement(const Lines& lines, std::size_t first) {
  bool is_in_block = false;
  for (std::size_t i = first; i < lines.size(); ++i) {
    std::string_view code = unindented(lines[i]);
    code = code.substr(0, code.find("  //"));
    if (code.ends_with('{')) {
      is_in_block = true;
    } else if (is_in_block) {
      if (indent_of(lines[i]) <= indent_of(lines[first]) && code.starts_with('}')) return i + 1;
    } else if (code.empty() || code.starts_with('#')) {
      return i;
    } else if (code.ends_with(';') || code.ends_with('}')) {
      return i + 1;
    }
  }
  return lines.size();
}

}  // namespace

Extent cited_extent(const Lines& lines, std::size_t index) {
  std::size_t begin = index;
  while (begin > 0 && is_comment(lines[begin - 1])) --begin;
  std::size_t first = index;
  while (first < lines.size() && is_comment(lines[first])) ++first;
  std::size_t end = end_of_statement(lines, first);
  // Inside a function, a comment speaks of the statements below it, up to a gap or another comment.
  const std::size_t indent = indent_of(lines[index]);
  while (indent > 0 && end < lines.size() && indent_of(lines[end]) == indent &&
         !is_comment(lines[end]) && !lines[end].contains("  //")) {
    end = std::max(end + 1, end_of_statement(lines, end));
  }
  return {begin, std::max(end, index + 1)};
}

Extent enclosing_extent(const Lines& lines, std::size_t index) {
  std::size_t first = index;
  while (first > 0 && indent_of(lines[first]) != 0) --first;
  const Extent extent = cited_extent(lines, first);
  return {extent.begin, std::max(extent.end, index + 1)};
}

bool is_assertion(std::string_view line) {
  constexpr auto marks =
      std::to_array<std::string_view>({"EXPECT_", "ASSERT", "FAIL", "expect_", "require(",
                                       "require_equal(", " check(", "for_all", "counted_figure("});
  // A property objects by returning a text.
  const bool objects =
      line.contains("return ") && (line.contains('"') || line.contains("to_text("));
  return indent_of(line) > 0 && !is_comment(line) &&
         (objects ||
          std::ranges::any_of(marks, [&](std::string_view mark) { return line.contains(mark); }));
}

}  // namespace plumbline::evidence
