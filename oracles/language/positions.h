// Positions (LANGUAGE-4), found by converting the whole text to UTF-16 each time.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "language/wire/cases.h"

namespace plumbline::oracles::language {

/// Overlong forms, surrogates and anything past U+10FFFF are not UTF-8. NUL is.
[[nodiscard]] bool is_utf8(std::string_view bytes);

/// A valid position, and the byte at which it stands.
struct Place {
  cases::language::Position position;
  std::uint32_t offset = 0;
};

/// Every valid position of a text, in order. There is none only if the text is not UTF-8.
[[nodiscard]] std::vector<Place> places_in(std::string_view utf8);

/// The byte at which a position stands, or nothing if it is not among `places_in(utf8)`.
[[nodiscard]] std::optional<std::uint32_t> offset_of(std::string_view utf8,
                                                     cases::language::Position position);

[[nodiscard]] bool is_before(cases::language::Position first, cases::language::Position second);
[[nodiscard]] bool is_reversed(const cases::language::Range& range);
[[nodiscard]] bool is_valid_in(std::string_view utf8, const cases::language::Range& range);

}  // namespace plumbline::oracles::language
