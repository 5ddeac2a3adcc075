// Internal. A list of problems that junk cannot make long (CLI-7).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace plumbline {

inline constexpr std::size_t max_listed = 1'000;

template <class Item>
struct FirstFew {
  std::vector<Item> listed{};
  std::uint64_t left_out = 0;

  /// CLI-7
  void add(Item item) {
    if (listed.size() < max_listed) {
      listed.push_back(std::move(item));
    } else {
      ++left_out;
    }
  }
  [[nodiscard]] std::uint64_t total() const { return listed.size() + left_out; }
};

/// What follows a count of problems in a message. Empty if all are listed.
[[nodiscard]] inline std::string left_out_note(std::uint64_t left_out) {
  return left_out == 0 ? "" : " (" + std::to_string(left_out) + " left out of the list)";
}

}  // namespace plumbline
