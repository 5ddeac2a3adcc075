// The archive of CHECKPOINT-10, written and read from the layout alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkpoint/rules.h"

namespace plumbline::oracles::checkpoint {

inline constexpr std::string_view magic = "PLUMBRUN";
inline constexpr std::size_t version_offset = 8;
inline constexpr std::size_t length_offset = 12;
inline constexpr std::size_t payload_offset = 20;
inline constexpr std::size_t checksum_size = 8;
inline constexpr std::size_t digest_size = 16;

struct Entry {
  std::string text;
  /// As archived. The kinds in cases/checkpoint.h are declared in the same order.
  std::uint8_t kind = 0;
};

struct FlowMemory {
  std::string digest = std::string(digest_size, '\0');
  std::uint64_t acknowledged = 0;
  std::string answers;  ///< One byte each.
};

/// What an archive says. It enforces no rule, so that a generator can break any.
struct Image {
  std::uint8_t factor = 1;
  std::array<std::vector<Entry>, lists.size()> entries;
  std::optional<FlowMemory> memory;

  std::vector<Entry>& operator[](List list) { return entries.at(std::to_underlying(list)); }
  const std::vector<Entry>& operator[](List list) const {
    return entries.at(std::to_underlying(list));
  }
};

/// A payload, with the offsets of the fields that no `Image` can make wrong.
struct Payload {
  std::string bytes;
  std::vector<std::size_t> counts;
  std::vector<std::size_t> lengths;
  std::size_t memory_flag = 0;
};

/// Why bytes are not an archive.
struct Rejection {
  std::string_view code;
  /// The class of case, which names a string literal.
  std::string_view reason;
};

[[nodiscard]] std::string little_endian(std::uint64_t value, std::size_t width);

[[nodiscard]] Payload lay_out(const Image& image);

/// Appends the checksum of whatever it is given.
[[nodiscard]] std::string with_checksum(std::string bytes);

/// Wraps any payload in a right envelope of format `version`.
[[nodiscard]] std::string seal_as(std::uint32_t version, std::string_view payload);

/// Wraps any payload in a right envelope of format 1, so that a reader gets past the checksum.
[[nodiscard]] std::string seal(std::string_view payload);

[[nodiscard]] std::string encode(const Image& image);

/// What stands where a payload would, whether or not the envelope is right. It points into `bytes`.
[[nodiscard]] inline std::string_view payload_of(std::string_view bytes) {
  constexpr std::size_t envelope = payload_offset + checksum_size;
  return bytes.size() < envelope ? "" : bytes.substr(payload_offset, bytes.size() - envelope);
}

/// The payload, if the envelope is a right one of format 1. It points into `bytes`.
[[nodiscard]] std::expected<std::string_view, Rejection> unseal(std::string_view bytes);

[[nodiscard]] std::expected<Image, Rejection> decode(std::string_view bytes);

}  // namespace plumbline::oracles::checkpoint
