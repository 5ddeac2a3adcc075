// The Levenshtein distance, as a textbook gives it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace plumbline::oracles::playground {

/// Fills the whole table, so time and memory are both the product of the lengths.
inline std::size_t levenshtein(std::u32string_view from, std::u32string_view to) {
  const std::size_t width = to.size() + 1;
  std::vector<std::size_t> table((from.size() + 1) * width);
  // The distance from the first `i` code points of `from` to the first `j` of `to`.
  const auto cell = [&](std::size_t i, std::size_t j) -> std::size_t& {
    return table[(i * width) + j];
  };
  for (std::size_t i = 0; i <= from.size(); ++i) cell(i, 0) = i;
  for (std::size_t j = 0; j <= to.size(); ++j) cell(0, j) = j;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t substituted = cell(i - 1, j - 1) + (from[i - 1] == to[j - 1] ? 0 : 1);
      const std::size_t deleted = cell(i - 1, j) + 1;
      const std::size_t inserted = cell(i, j - 1) + 1;
      cell(i, j) = std::min(substituted, std::min(deleted, inserted));
    }
  }
  return cell(from.size(), to.size());
}

}  // namespace plumbline::oracles::playground
