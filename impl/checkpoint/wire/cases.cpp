#include "checkpoint/wire/cases.h"

#include <algorithm>
#include <array>

namespace plumbline::cases {
namespace checkpoint {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

std::string to_hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    hex[2 * i] = hex_digits[byte / 16];
    hex[(2 * i) + 1] = hex_digits[byte % 16];
  }
  return hex;
}

/// 16 for a byte that is no digit. Archives are most of what `conform` sends, hence a table.
constexpr auto hex_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(16);
  for (std::uint8_t i = 0; i < 16; ++i) values[static_cast<unsigned char>(hex_digits[i])] = i;
  return values;
}();

std::uint8_t hex_value(char digit) { return hex_values[static_cast<unsigned char>(digit)]; }

}  // namespace

void in_hex(Codec& codec, std::string& bytes) {
  std::string hex = to_hex(bytes);
  codec.text(hex);
  if (!codec.is_reading()) return;
  codec.require(hex.size() % 2 == 0 && std::ranges::find(hex, 16, hex_value) == hex.end(),
                "expected pairs of lower-case hexadecimal digits");
  bytes.resize(hex.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>((hex_value(hex[2 * i]) * 16) + hex_value(hex[(2 * i) + 1]));
  }
}

}  // namespace checkpoint

template struct Forms<checkpoint::Operation, checkpoint::Answer>;

}  // namespace plumbline::cases
