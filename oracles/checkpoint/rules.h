// The numbers and the rules for texts that operations and archives have in common.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plumbline::oracles::checkpoint {

enum class List : std::uint8_t { Steps, Corrections, Effects, Evidence };

/// In the order in which an archive holds them.
inline constexpr std::array lists{List::Steps, List::Corrections, List::Effects, List::Evidence};

inline constexpr std::uint8_t max_factor = 16;

constexpr bool valid_factor(std::uint64_t factor) { return factor >= 1 && factor <= max_factor; }

constexpr std::size_t ceiling(List list, std::size_t factor) {
  return factor * (list == List::Steps ? 256 : 64);
}

constexpr std::size_t answer_ceiling(std::size_t factor) { return factor * 65'536; }

constexpr std::size_t text_limit(List list) { return list == List::Corrections ? 65'536 : 4'096; }

/// How many kinds an entry can have. A list with only one does not archive it.
constexpr std::uint8_t kinds(List list) {
  if (list == List::Corrections) return 2;
  return list == List::Effects ? 3 : 1;
}

constexpr bool may_repeat(List list) { return list == List::Corrections; }

constexpr bool is_continuation(char byte) {
  return (static_cast<std::uint8_t>(byte) & 0xC0U) == 0x80U;
}

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace plumbline::oracles::checkpoint
