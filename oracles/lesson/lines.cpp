#include "lesson/lines.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::oracles::lesson {
namespace {

/// Spares most characters the search of `white_space`, which would dominate a fuzzer's time.
bool is_visible_ascii(char byte) { return byte >= '!' && byte <= '~'; }

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && !is_visible_ascii(text.front())) {
    const auto space =
        std::ranges::find_if(white_space, [&](auto each) { return text.starts_with(each); });
    if (space == white_space.end()) break;
    text.remove_prefix(space->size());
  }
  return text;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && !is_visible_ascii(text.back())) {
    const auto space =
        std::ranges::find_if(white_space, [&](auto each) { return text.ends_with(each); });
    if (space == white_space.end()) break;
    text.remove_suffix(space->size());
  }
  return text;
}

/// One more piece than there are separators.
std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t end = text.find(separator); end != text.npos; end = text.find(separator)) {
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.emplace_back(text);
  return pieces;
}

/// LESSON-2
Option parse_option(const std::string& field) {
  const bool starred = trim_start(field).starts_with('*');
  std::size_t start = starred ? field.find('*') + 1 : 0;
  const std::string_view rest = std::string_view(field).substr(start);
  const std::string_view text = trim(rest);
  if (!text.empty()) {
    start += rest.size() - trim_start(rest).size();
  } else if (rest.starts_with(' ')) {
    start += 1;  // LESSON-7 says where an empty text lies.
  }
  return {.before = field.substr(0, start),
          .text = std::string(text),
          .after = field.substr(start + text.size()),
          .starred = starred};
}

/// LESSON-2
Line parse_line(const std::string& bytes, bool is_first) {
  const std::size_t colon = bytes.find(':');
  if (colon == bytes.npos) return {.head = bytes};
  std::string_view kind = std::string_view(bytes).substr(0, colon);
  if (is_first && kind.starts_with(bom)) kind.remove_prefix(bom.size());
  kind = trim(kind);
  if (kind != "exercise" && kind != "test" && kind != "exam") return {.head = bytes};

  const std::vector<std::string> fields = split(std::string_view(bytes).substr(colon + 1), '|');
  Line line{.is_option_line = true, .head = bytes.substr(0, colon + 1) + fields.front()};
  for (std::size_t i = 1; i < fields.size(); ++i) line.options.push_back(parse_option(fields[i]));
  return line;
}

}  // namespace

std::string_view trim(std::string_view text) { return trim_end(trim_start(text)); }

/// LESSON-1
std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) lines[i] += '\n';
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string join(const std::vector<std::string>& pieces) {
  std::string text;
  for (const std::string& piece : pieces) text += piece;
  return text;
}

std::vector<Line> parse(std::string_view text) {
  std::vector<Line> lines;
  for (const std::string& bytes : split_lines(text)) {
    lines.push_back(parse_line(bytes, lines.empty()));
  }
  return lines;
}

/// LESSON-7
std::string print(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) {
    text += line.head;
    for (const Option& option : line.options) {
      text += "|" + option.before + option.text + option.after;
    }
  }
  return text;
}

}  // namespace plumbline::oracles::lesson
