#include "language/positions.h"

#include <array>
#include <cstddef>

namespace plumbline::oracles::language {
namespace {

using cases::language::Position;
using cases::language::Range;

bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDBFF; }
bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit <= 0xDFFF; }

/// How many bytes UTF-8 gives a code point.
std::uint32_t width_of(char32_t point) {
  if (point < 0x80) return 1;
  if (point < 0x800) return 2;
  return point < 0x10000 ? 3 : 4;
}

/// How many bytes a sequence with this first byte has, or 0 if none starts so.
std::size_t announced_width(unsigned char lead) {
  if (lead < 0x80) return 1;
  if (lead < 0xC0) return 0;
  if (lead < 0xE0) return 2;
  if (lead < 0xF0) return 3;
  return lead < 0xF8 ? 4 : 0;
}

std::optional<char32_t> first_code_point(std::string_view bytes) {
  constexpr std::array<unsigned, 5> payload_of_lead{0, 0x7F, 0x1F, 0x0F, 0x07};
  const auto lead = static_cast<unsigned char>(bytes.front());
  const std::size_t width = announced_width(lead);
  if (width == 0 || width > bytes.size()) return std::nullopt;
  char32_t point = lead & payload_of_lead[width];
  for (const char byte : bytes.substr(1, width - 1)) {
    const auto next = static_cast<unsigned char>(byte);
    if ((next & 0xC0U) != 0x80) return std::nullopt;
    point = (point << 6U) | (next & 0x3FU);
  }
  if (width_of(point) != width || point > 0x10FFFF) return std::nullopt;
  if (is_high_surrogate(point) || is_low_surrogate(point)) return std::nullopt;
  return point;
}

std::optional<std::u16string> to_utf16(std::string_view bytes) {
  std::u16string units;
  units.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto point = first_code_point(bytes);
    if (!point) return std::nullopt;
    if (*point < 0x10000) {
      units.push_back(static_cast<char16_t>(*point));
    } else {
      units.push_back(static_cast<char16_t>(0xD800 + ((*point - 0x10000) / 0x400)));
      units.push_back(static_cast<char16_t>(0xDC00 + ((*point - 0x10000) % 0x400)));
    }
    bytes.remove_prefix(width_of(*point));
  }
  return units;
}

}  // namespace

bool is_utf8(std::string_view bytes) { return to_utf16(bytes).has_value(); }

/// LANGUAGE-4
std::vector<Place> places_in(std::string_view utf8) {
  const auto units = to_utf16(utf8);
  if (!units) return {};
  std::vector<Place> places;
  places.reserve(units->size() + 1);
  Place here;
  places.push_back(here);
  for (std::size_t i = 0; i < units->size(); ++i) {
    const char16_t unit = (*units)[i];
    const bool pair = is_high_surrogate(unit);
    const bool crlf = unit == u'\r' && i + 1 < units->size() && (*units)[i + 1] == u'\n';
    // Nothing can stand between the halves of a pair or of a CRLF, so each is one step.
    if (pair) {
      here.position.column += 2;
      here.offset += 4;
    } else if (unit == u'\r' || unit == u'\n') {
      here.position = {.line = here.position.line + 1, .column = 0};
      here.offset += crlf ? 2 : 1;
    } else {
      here.position.column += 1;
      here.offset += width_of(unit);
    }
    if (pair || crlf) ++i;
    places.push_back(here);
  }
  return places;
}

std::optional<std::uint32_t> offset_of(std::string_view utf8, Position position) {
  for (const Place& place : places_in(utf8)) {
    if (place.position == position) return place.offset;
  }
  return std::nullopt;
}

bool is_before(Position first, Position second) {
  return first.line < second.line || (first.line == second.line && first.column < second.column);
}

bool is_reversed(const Range& range) { return is_before(range.end, range.start); }

bool is_valid_in(std::string_view utf8, const Range& range) {
  return offset_of(utf8, range.start) && offset_of(utf8, range.end) && !is_reversed(range);
}

}  // namespace plumbline::oracles::language
