#include "plumbline/internal/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <iconv.h>

namespace plumbline::text {
namespace {

constexpr bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDFFF; }

std::unexpected<Error> undecodable(std::string_view good_part, const std::string& what) {
  return refuse(Code::Encoding, "line " + std::to_string(std::ranges::count(good_part, '\n') + 1) +
                                    " " + what + "; save the file as UTF-8");
}

/// The bytes start with a BOM, from which iconv learns their order.
Result<std::string> decode_utf16(std::string bytes) {
  iconv_t converter = ::iconv_open("UTF-8", "UTF-16");
  if (std::bit_cast<std::intptr_t>(converter) == -1) return undecodable({}, "is in UTF-16");
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0) return undecodable(text, "is not valid UTF-16");
  return text;
}

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return Character{lead, 1};
  if (length == 1 || length > 4 || length > text.size()) return std::nullopt;

  char32_t code_point = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    const auto next = static_cast<unsigned char>(byte);
    if ((next & 0xC0U) != 0x80) return std::nullopt;
    code_point = (code_point << 6U) | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 3> smallest = {0x80, 0x800, 0x10000};
  if (code_point < smallest[length - 2] || code_point > 0x10FFFF || is_surrogate(code_point)) {
    return std::nullopt;
  }
  return Character{code_point, length};
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
}

std::size_t count_utf16_units(std::string_view text) {
  const auto pairs = std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; });
  return count_characters(text) + static_cast<std::size_t>(pairs);
}

void append(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned trailing = 1;
  if (code_point >= 0x800) trailing = code_point >= 0x10000 ? 3 : 2;
  text += static_cast<char>((0xFF80U >> trailing) | (code_point >> (6 * trailing)));
  while (trailing-- > 0) {
    text += static_cast<char>(0x80U | ((code_point >> (6 * trailing)) & 0x3FU));
  }
}

std::size_t valid_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    // Most text is ASCII, which is passed eight bytes at a time. The last eight may overlap.
    if (std::uint64_t block = 0; text.size() >= sizeof block) {
      const std::size_t start = std::min(length, text.size() - sizeof block);
      std::memcpy(&block, &text[start], sizeof block);
      if ((block & 0x8080'8080'8080'8080U) == 0) {
        length = start + sizeof block;
        continue;
      }
    }
    const auto character = first_character(text.substr(length));
    if (!character) break;
    length += character->bytes;
  }
  return length;
}

/// CLI-2
Result<> check_plain(std::string_view text) {
  if (const std::size_t valid = valid_length(text); valid < text.size()) {
    return undecodable(text.substr(0, valid), "is not valid UTF-8");
  }
  if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
    return undecodable(text.substr(0, nul),
                       "has a NUL character, as in a binary file or UTF-16 with no BOM");
  }
  return {};
}

std::string_view trim(std::string_view text, bool (*is_space)(char32_t)) {
  const auto space_at = [&](std::size_t start) {
    const auto character = first_character(text.substr(start));
    return character && is_space(character->code_point) ? character->bytes : 0;
  };
  while (const std::size_t bytes = space_at(0)) text.remove_prefix(bytes);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (static_cast<unsigned char>(text[last]) & 0xC0U) == 0x80) --last;
    if (space_at(last) != text.size() - last) break;
    text = text.substr(0, last);
  }
  return text;
}

/// CLI-2
Result<std::string> decode(std::string_view bytes) {
  Result<std::string> text;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = decode_utf16(std::string(bytes));
  } else {
    text = std::string(bytes.substr(bytes.starts_with(utf8_bom) ? utf8_bom.size() : 0));
  }
  if (!text) return text;
  if (auto checked = check_plain(*text); !checked) return std::unexpected(checked.error());
  return text;
}

namespace {

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

/// CLI-3
std::string escaped(std::string_view text, bool (*is_hidden)(char32_t)) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const auto character = first_character(text);
    const bool plain = character && !is_hidden(character->code_point);
    const std::size_t length = plain ? character->bytes : 1;
    if (plain) {
      shown += text.substr(0, length);
    } else {
      const auto byte = static_cast<unsigned char>(text[0]);
      shown += {'\\', 'x', hex[byte >> 4U], hex[byte & 0xFU]};
    }
    text.remove_prefix(length);
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) {
  return escaped(text, [](char32_t c) { return is_control(c) && c != '\n' && c != '\t'; });
}

std::string one_line(std::string_view text) {
  return escaped(text, [](char32_t c) { return is_control(c) || c == 0x2028 || c == 0x2029; });
}

std::string quote(std::string_view text, std::size_t most_bytes) {
  std::size_t length = 0;
  while (length < std::min(text.size(), most_bytes) && text[length] != '\n') {
    length += first_or_stray(text.substr(length)).bytes;
  }
  return "'" + printable(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::optional<std::uint64_t> to_count(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return to_integer<std::uint64_t>(digits).value_or(UINT64_MAX);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace plumbline::text
