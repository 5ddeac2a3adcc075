// The one source of randomness for generators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

namespace plumbline::oracles {

/// Hands out decisions from a string of bytes, which comes from RapidCheck, libFuzzer or a seed.
///
/// Once the bytes run out every decision is 0, so a generator must make 0 its simplest choice and
/// must end on a run of zeros. The bytes must outlive this object.
class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool exhausted() const { return bytes_.empty(); }

  std::uint8_t byte() {
    if (bytes_.empty()) return 0;
    const std::uint8_t next = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return next;
  }

  /// A number from 0 to `most`, using as few bytes as can hold `most`.
  std::uint64_t up_to(std::uint64_t most) {
    std::uint64_t value = 0;
    for (std::uint64_t left = most; left != 0; left >>= 8U) value = (value << 8U) | byte();
    return most == UINT64_MAX ? value : value % (most + 1);
  }

  /// True about once in `n` times, and never once the bytes have run out. `n` is at least 2.
  bool one_in(std::uint64_t n) { return up_to(n - 1) == n - 1; }

  /// One of a non-empty list, the first being the simplest.
  template <class List>
  auto pick(const List& list) {
    return *std::next(std::begin(list), static_cast<std::ptrdiff_t>(up_to(std::size(list) - 1)));
  }

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace plumbline::oracles
