#include "lines.h"

#include <algorithm>

#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

/// LESSON-2 and LESSON-7
Option option_in(std::string_view field) {
  const bool starred = trim(field).starts_with('*');
  if (starred) field.remove_prefix(field.find('*') + 1);
  const std::string_view text = trim(field);
  if (!text.empty()) return {text, starred};
  return {field.substr(field.starts_with(' ') ? 1 : 0, 0), starred};
}

}  // namespace

/// LESSON-1
std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1);
  rest.remove_prefix(line.size());
  return line;
}

/// LESSON-1
std::uint64_t count_lines(std::string_view text) {
  std::uint64_t count = 0;
  while (!take_line(text).empty()) ++count;
  return count;
}

/// LESSON-3 and LESSON-9
std::unexpected<Error> out_of_range(std::uint64_t line, std::uint64_t count) {
  if (line == 0) return refuse(Code::LineOutOfRange, "there is no line 0; lines count from 1");
  return refuse(Code::LineOutOfRange,
                "that is past the lesson's last line, " + std::to_string(count) +
                    (count == 1 ? "; a line ends at an LF, not at a CR alone" : ""));
}

/// Unicode's White_Space (LESSON-1).
bool is_whitespace(char32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
  constexpr std::u32string_view others = U"\x85\u00A0\u1680\u2028\u2029\u202F\u205F\u3000";
  return (c >= 0x2000 && c <= 0x200A) || others.contains(c);
}

std::string_view trim(std::string_view text) { return text::trim(text, is_whitespace); }

/// LESSON-2
std::optional<std::vector<Option>> options_of(std::string_view line, std::uint64_t number) {
  if (number == 1 && line.starts_with(text::utf8_bom)) line.remove_prefix(text::utf8_bom.size());
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view key = trim(line.substr(0, colon));
  if (key != "exercise" && key != "test" && key != "exam") return std::nullopt;

  std::vector<Option> options;
  for (std::size_t bar = line.find('|'); bar != std::string_view::npos;) {
    line.remove_prefix(bar + 1);
    bar = line.find('|');
    options.push_back(option_in(line.substr(0, bar)));
  }
  return options;
}

/// LESSON-2
std::string_view question_of(std::string_view line) {
  line.remove_prefix(line.find(':') + 1);
  return trim(line.substr(0, line.find('|')));
}

/// LESSON-2
std::size_t right_option(std::span<const Option> options) {
  const auto starred = std::ranges::find_if(options, &Option::starred);
  return starred == options.end() ? 0 : static_cast<std::size_t>(starred - options.begin());
}

}  // namespace plumbline::lesson::internal
