// Internal. UTF-8, and text as people save it.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plumbline/error.h"

namespace plumbline::text {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

struct Character {
  char32_t code_point;
  std::size_t bytes;
};

/// The character that `text` starts with. Nothing if it is empty, cut, overlong or a surrogate.
[[nodiscard]] std::optional<Character> first_character(std::string_view text);

/// For a text that is not empty. A stray byte is a character of its own, numbered as a surrogate so
/// that it equals no real one.
[[nodiscard]] inline Character first_or_stray(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  return first_character(text).value_or(Character{0xDC00U + lead, 1});
}

/// Of valid UTF-8.
[[nodiscard]] std::size_t count_characters(std::string_view text);
[[nodiscard]] std::size_t count_utf16_units(std::string_view text);

void append(std::string& text, char32_t code_point);

/// How many leading bytes are valid UTF-8.
[[nodiscard]] std::size_t valid_length(std::string_view text);

[[nodiscard]] inline bool is_valid(std::string_view text) {
  return valid_length(text) == text.size();
}

/// `Encoding`, naming the line, unless it is UTF-8 with no NUL.
[[nodiscard]] Result<> check_plain(std::string_view text);

/// Drops the characters for which `is_space` holds from both ends.
[[nodiscard]] std::string_view trim(std::string_view text, bool (*is_space)(char32_t));

/// Turns a saved file into UTF-8 with no BOM. It may be UTF-8, or UTF-16 with a BOM. Anything else
/// is `Encoding`, since guessing at a legacy encoding would garble it silently.
[[nodiscard]] Result<std::string> decode(std::string_view bytes);

/// Escapes control characters and invalid bytes, so that users' text cannot drive a terminal.
/// Tabs and line feeds stay.
[[nodiscard]] std::string printable(std::string_view text);

/// The same for a name, with tabs and line ends escaped too, so that it cannot forge a line.
[[nodiscard]] std::string one_line(std::string_view text);

/// A printable excerpt on one line, in single quotes, for a message.
[[nodiscard]] std::string quote(std::string_view text, std::size_t most_bytes = 80);

/// The same for a path or a program's name, which is of no use if it is cut short.
[[nodiscard]] inline std::string quote_path(std::string_view path) { return quote(path, 4096); }

/// The whole of `digits` as a number. Nothing if it is not one, or does not fit.
template <class Integer>
[[nodiscard]] std::optional<Integer> to_integer(std::string_view digits, int base = 10) {
  Integer value{};
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

/// Digits only. A number too large for 64 bits becomes the largest, which is past any limit too.
[[nodiscard]] std::optional<std::uint64_t> to_count(std::string_view digits);

[[nodiscard]] std::string ascii_lower(std::string_view text);

}  // namespace plumbline::text
