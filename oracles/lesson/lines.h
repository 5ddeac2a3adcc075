// A lesson as records of lines and options (LESSON-1 and LESSON-2). Every byte is kept in some
// record, so printing what was parsed gives the text back. All of this accepts any bytes.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::oracles::lesson {

inline constexpr std::string_view bom = "\uFEFF";

inline constexpr auto white_space = std::to_array<std::string_view>(
    {" ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\u0085", "\u00A0", "\u1680",
     "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
     "\u2009", "\u200A", "\u2028", "\u2029", "\u202F", "\u205F", "\u3000"});

/// A field after the question, which is `before + text + after`.
struct Option {
  /// White space, and the star if there is one.
  std::string before;
  std::string text;
  /// White space, which for the last option includes the line's ending.
  std::string after;
  bool starred = false;
};

struct Line {
  bool is_option_line = false;
  /// What comes before the first option's bar: the whole line, if it has no options.
  std::string head;
  std::vector<Option> options;
};

[[nodiscard]] std::string_view trim(std::string_view text);

/// Each line with its ending.
[[nodiscard]] std::vector<std::string> split_lines(std::string_view text);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces);

[[nodiscard]] std::vector<Line> parse(std::string_view text);
[[nodiscard]] std::string print(const std::vector<Line>& lines);

}  // namespace plumbline::oracles::lesson
