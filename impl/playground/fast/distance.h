// Internal. Levenshtein distance up to a cut-off, 64 cells at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace plumbline::playground::internal {

/// Characters, numbered densely from 0.
using Symbols = std::span<const std::uint32_t>;

/// One text, made ready to be compared with many.
class Pattern {
 public:
  /// Every symbol, here and in the other texts, is below `alphabet`.
  Pattern(Symbols text, std::size_t alphabet);

  /// The distance, or nothing if it is above `cut_off`.
  [[nodiscard]] std::optional<std::size_t> distance_to(Symbols other, std::size_t cut_off) const;

 private:
  std::size_t length_;
  std::size_t blocks_;
  /// Where each symbol's masks start. Those that the text lacks share a row of zeros.
  std::vector<std::size_t> row_of_;
  /// A bit for each place where the symbol stands.
  std::vector<std::uint64_t> masks_;
};

}  // namespace plumbline::playground::internal
