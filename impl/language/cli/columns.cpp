#include "language/cli/columns.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::cli {

using language::Position;
using language::Range;

Result<Place> parse_place(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto line = text::to_count(text.substr(0, colon));
  const auto character = text::to_count(text.substr(std::min(colon + 1, text.size())));
  if (line && character) return Place{*line, *character};
  return refuse(Code::Usage, "expected LINE:COLUMN, such as 3:14, but found " + text::quote(text));
}

std::string_view Columns::excerpt(Range range) const {
  const auto byte = [&](Position at) { return std::to_underlying(*index_.offset(at)); };
  return text_.substr(byte(range.start), byte(range.end) - byte(range.start));
}

/// LANGUAGE-22
Result<Position> Columns::position(Place place) const {
  const auto invalid = [&](std::string_view why) {
    return refuse(Code::InvalidPosition, fmt::format("{}:{} {}", place.line, place.character, why));
  };
  if (place.line == 0 || place.character == 0) return invalid("is no place; both count from 1");
  const auto end = index_.line_end(
      static_cast<std::uint32_t>(std::min<std::uint64_t>(place.line - 1, UINT32_MAX)));
  if (!end) return invalid("is past the last line");
  Position at{end->line, 0};
  std::string_view rest = excerpt({at, *end});
  for (std::uint64_t passed = 1; passed < place.character; ++passed) {
    const auto character = text::first_character(rest);
    if (!character) return invalid(fmt::format("is past its line's end, at column {}", passed));
    rest.remove_prefix(character->bytes);
    at.column += character->bytes == 4 ? 2 : 1;
  }
  return at;
}

std::string Columns::show(Position position) const {
  const std::uint64_t line = std::uint64_t{position.line} + 1;
  if (!index_.offset(position)) {
    return fmt::format("{}:{}", line, std::uint64_t{position.column} + 1);
  }
  auto& [from, character] = latest_;
  if (from.line != position.line || position < from) latest_ = {{position.line, 0}, 1};
  character += text::count_characters(excerpt({from, position}));
  from = position;
  return fmt::format("{}:{}", line, character);
}

std::string Columns::show(Range range) const {
  const std::string start = show(range.start);
  return start + "-" + show(range.end);
}

}  // namespace plumbline::cli
