// Internal. Turns UTF-16 positions into UTF-8 offsets, without the text. It means what
// LANGUAGE-4 says, at the cost of LANGUAGE-23.
#pragma once

#include <span>
#include <string_view>

#include "plumbline/language/types.h"

namespace plumbline::language::internal {

/// Columns and bytes advance together except over a non-ASCII character, so only those are kept,
/// at 8 bytes each and 8 a line. A position is found by binary search among those of its line.
class LineIndex {
 public:
  /// The text must be UTF-8, and under 2 GiB.
  explicit LineIndex(std::string_view text);

  /// Nothing if the position is past its line, or inside a surrogate pair.
  [[nodiscard]] std::optional<ByteOffset> offset(Position position) const;
  [[nodiscard]] std::optional<Position> line_end(std::uint32_t line) const;
  [[nodiscard]] bool is_valid(Range range) const {
    return range.start <= range.end && offset(range.start) && offset(range.end);
  }

  [[nodiscard]] std::size_t bytes_held() const {
    return (lines_.capacity() * sizeof(Line)) + (wide_.capacity() * sizeof(Wide));
  }

 private:
  struct Line {
    std::uint32_t start;
    std::uint32_t first_wide : 31;
    std::uint32_t follows_crlf : 1;
  };
  /// A non-ASCII character, by where it ends.
  struct Wide {
    std::uint32_t end_column;
    std::uint32_t end_byte : 31;
    std::uint32_t is_pair : 1;
  };

  void note(std::string_view text, std::size_t at);
  void start_line(std::size_t at, bool follows_crlf);
  [[nodiscard]] std::span<const Wide> wide_in(std::uint32_t line) const;
  [[nodiscard]] std::uint32_t end_byte(std::uint32_t line) const;

  /// The last entry only marks where the last line ends.
  std::vector<Line> lines_;
  std::vector<Wide> wide_;
};

}  // namespace plumbline::language::internal
