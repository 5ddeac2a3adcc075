#include "line_index.h"

#include <algorithm>
#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace plumbline::language::internal {
namespace {

constexpr std::size_t block_bytes = 64;
constexpr std::uint32_t low_31_bits = 0x7FFF'FFFF;

/// A bit for each byte that is a CR, an LF or not ASCII.
std::uint64_t notable_in(std::string_view block) {
  std::uint64_t bits = 0;
#ifdef __SSE2__
  if (block.size() == block_bytes) {
    for (std::size_t i = 0; i < block_bytes; i += 16) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&block[i]));
      const __m128i marked = bytes | _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')) |
                             _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\r'));
      bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(marked)) << i;
    }
    return bits;
  }
#endif
  for (std::size_t i = 0; i < block.size(); ++i) {
    const auto byte = static_cast<unsigned char>(block[i]);
    if (byte == '\n' || byte == '\r' || byte >= 0x80) bits |= std::uint64_t{1} << i;
  }
  return bits;
}

}  // namespace

inline void LineIndex::start_line(std::size_t at, bool follows_crlf) {
  lines_.push_back({static_cast<std::uint32_t>(at),
                    static_cast<std::uint32_t>(wide_.size()) & low_31_bits,
                    follows_crlf ? 1U : 0U});
}

inline void LineIndex::note(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte == '\n') {
    start_line(at + 1, at > 0 && text[at - 1] == '\r');
  } else if (byte == '\r') {
    if (!text.substr(at).starts_with("\r\n")) start_line(at + 1, false);
  } else if (byte >= 0xC0) {
    const bool is_first = wide_.size() == lines_.back().first_wide;
    const Wide before = is_first ? Wide{0, lines_.back().start & low_31_bits, 0} : wide_.back();
    const auto start = static_cast<std::uint32_t>(at);
    const auto length = static_cast<std::uint32_t>(std::countl_one(byte));
    wide_.push_back({before.end_column + (start - before.end_byte) + (length == 4 ? 2 : 1),
                     (start + length) & low_31_bits, length == 4 ? 1U : 0U});
  }
}

/// LANGUAGE-23
LineIndex::LineIndex(std::string_view text) {
  start_line(0, false);
  for (std::size_t block = 0; block < text.size(); block += block_bytes) {
    for (auto bits = notable_in(text.substr(block, block_bytes)); bits != 0; bits &= bits - 1) {
      note(text, block + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }
  start_line(text.size() + 1, false);
}

std::span<const LineIndex::Wide> LineIndex::wide_in(std::uint32_t line) const {
  return {wide_.begin() + lines_[line].first_wide, wide_.begin() + lines_[line + 1].first_wide};
}

std::uint32_t LineIndex::end_byte(std::uint32_t line) const {
  return lines_[line + 1].start - 1 - lines_[line + 1].follows_crlf;
}

/// LANGUAGE-4 and LANGUAGE-23
std::optional<ByteOffset> LineIndex::offset(Position position) const {
  if (position.line >= lines_.size() - 1) return std::nullopt;
  const std::span<const Wide> wide = wide_in(position.line);
  const auto next = std::ranges::upper_bound(wide, position.column, {}, &Wide::end_column);
  if (next != wide.end() && next->is_pair == 1 && next->end_column == position.column + 1) {
    return std::nullopt;
  }
  const std::uint64_t column = position.column;
  const std::uint64_t byte = next == wide.begin()
                                 ? lines_[position.line].start + column
                                 : next[-1].end_byte + (column - next[-1].end_column);
  if (byte > end_byte(position.line)) return std::nullopt;
  return static_cast<ByteOffset>(byte);
}

std::optional<Position> LineIndex::line_end(std::uint32_t line) const {
  if (line >= lines_.size() - 1) return std::nullopt;
  const std::span<const Wide> wide = wide_in(line);
  if (wide.empty()) return Position{line, end_byte(line) - lines_[line].start};
  return Position{line, wide.back().end_column + (end_byte(line) - wide.back().end_byte)};
}

}  // namespace plumbline::language::internal
