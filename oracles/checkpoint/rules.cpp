#include "checkpoint/rules.h"

#include <bit>

namespace plumbline::oracles::checkpoint {
namespace {

std::size_t shortest_form(std::uint32_t value) {
  if (value < 0x80) return 1;
  if (value < 0x800) return 2;
  return value < 0x1'0000 ? 3 : 4;
}

/// Decodes the value and then judges it, so that each exclusion reads as CHECKPOINT-7 words it.
bool is_character(std::string_view bytes) {
  std::uint32_t value = static_cast<std::uint8_t>(bytes.front()) & (0x7FU >> bytes.size());
  for (const char byte : bytes.substr(1)) {
    if (!is_continuation(byte)) return false;
    value = (value << 6U) | (static_cast<std::uint8_t>(byte) & 0x3FU);
  }
  const bool overlong = bytes.size() > shortest_form(value);
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  return !overlong && !surrogate && value <= 0x10'FFFF;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto ones =
        static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(text.front())));
    if (ones == 1 || ones > 4 || ones > text.size()) return false;
    if (ones != 0 && !is_character(text.substr(0, ones))) return false;
    text.remove_prefix(ones == 0 ? 1 : ones);
  }
  return true;
}

}  // namespace plumbline::oracles::checkpoint
