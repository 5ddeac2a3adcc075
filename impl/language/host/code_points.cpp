#include "language/host/code_points.h"

#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

using language::Position;

/// How many of a line's characters before `column` take two UTF-16 units, if each counts `width`.
std::uint32_t pairs_before(std::string_view line, std::uint32_t column, std::uint32_t width) {
  std::uint32_t pairs = 0;
  for (std::uint64_t at = 0; at < column && !line.empty() && line[0] != '\n' && line[0] != '\r';) {
    const std::size_t bytes = text::first_or_stray(line).bytes;
    line.remove_prefix(bytes);
    pairs += bytes == 4 ? 1 : 0;
    at += bytes == 4 ? width : 1;
  }
  return pairs;
}

}  // namespace

/// LANGUAGE-25
Position in_code_points(std::string_view line, Position position) {
  return {position.line, position.column - pairs_before(line, position.column, 2)};
}

Position in_utf16(std::string_view line, Position position) {
  return {position.line, position.column + pairs_before(line, position.column, 1)};
}

}  // namespace plumbline::lsp
