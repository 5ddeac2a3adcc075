// Internal. Levenshtein distance up to a cut-off, 64 cells at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace plumbline::playground::internal {

/// Characters, numbered densely from 0.
using Symbols = std::span<const std::uint32_t>;

/// One text, made ready to be compared with many. Use each from one thread at a time.
class Pattern {
 public:
  /// Every symbol, here and in the other texts, is below `alphabet`.
  Pattern(Symbols text, std::size_t alphabet);

  /// The distance, or nothing if it is above `cut_off`.
  [[nodiscard]] std::optional<std::size_t> distance_to(Symbols other, std::size_t cut_off) const;

  /// The blocks of 64 cells that were computed or set up since the last call.
  [[nodiscard]] std::int64_t take_work() { return std::exchange(work_, 0); }

 private:
  void flip_rare(std::uint32_t symbol) const;

  std::size_t length_;
  std::size_t blocks_;
  /// Where each symbol's masks start. A row for every symbol would take quadratic memory, so those
  /// that are rare or absent share the first, which is all zeros between columns.
  std::vector<std::size_t> row_of_;
  /// A bit for each place where the symbol stands.
  mutable std::vector<std::uint64_t> masks_;
  /// Each rare symbol and its place, in order.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> rare_;
  mutable std::int64_t work_;
};

}  // namespace plumbline::playground::internal
