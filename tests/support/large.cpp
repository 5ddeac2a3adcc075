#include "support/large.h"

#include <algorithm>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace plumbline::support {
namespace {

std::vector<std::uint8_t> random_bytes(std::mt19937& random) {
  std::vector<std::uint8_t> bytes(4'096);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

/// For each of 2^8, 2^16 and 2^32 within the dimension: that power, a little over it, and except in
/// the smoke profile one under it and one further on. Then the limit, and the size below it.
std::vector<std::uint64_t> large_sizes(const Dimension& dimension, oracles::Choices& choices) {
  const bool is_thorough = by_profile(0, 1, 1) == 1;
  std::set<std::uint64_t> sizes;
  for (const unsigned bits : {8U, 16U, 32U}) {
    const std::uint64_t power = std::uint64_t{1} << bits;
    // A little over, since an index is one less than a count, and a fault may need a few to wrap.
    sizes.insert({power, power + 2 + choices.up_to(30)});
    if (is_thorough) sizes.insert({power - 1, power + 33 + choices.up_to(power / 4)});
  }
  std::erase_if(sizes, [&](std::uint64_t size) { return size > dimension.most; });
  if (dimension.is_limit) sizes.insert({dimension.most - 1, dimension.most});
  return {sizes.begin(), sizes.end()};
}

}  // namespace

/// EVIDENCE-18
void for_large_sizes(const Dimension& dimension,
                     const std::function<std::string(LargeCase&)>& objection) {
  use_method("large");
  std::mt19937 random(seed());
  std::uint64_t largest = 0;
  for (std::size_t round = 0; round < by_profile(1, 1, 5); ++round) {
    std::vector<std::uint8_t> bytes = random_bytes(random);
    oracles::Choices choices(bytes);
    for (const std::uint64_t size : large_sizes(dimension, choices)) {
      // Each round would try the same limit again, which is often the slowest case by far.
      if (round > 0 && dimension.is_limit && size + 1 >= dimension.most) continue;
      bytes = random_bytes(random);
      LargeCase sample{size, oracles::Choices(bytes)};
      const std::string said = objection(sample);
      count_cases(1);
      ASSERT_TRUE(said.empty()) << "with " << dimension.name << " at " << size << ": "
                                << said.substr(0, 2'000);
      if (std::ranges::count(sample.measured, size) == 0) {
        checked_too_little("no case reached: " + dimension.name + " at " + std::to_string(size));
      }
      largest = std::max(largest, size);
    }
  }
  note_reach(dimension.name, largest);
}

void expect_at(const Dimension& dimension, const std::function<void(LargeCase&)>& body) {
  for_large_sizes(dimension, [&](LargeCase& sample) {
    SCOPED_TRACE(dimension.name + " at " + std::to_string(sample.size));
    body(sample);
    return testing::Test::HasFailure() ? "an expectation failed" : "";
  });
}

void sparingly(const std::string& name, const std::function<void(LargeCase&)>& body) {
  const std::size_t most = by_profile(400, 400, 90'000);
  expect_at(any(name, most), body);
  if (most > 65'536 || testing::Test::HasFailure()) return;
  std::mt19937 random(seed());
  const std::vector<std::uint8_t> bytes = random_bytes(random);
  LargeCase sample{65'538 + (random() % 31), oracles::Choices(bytes)};
  SCOPED_TRACE("with " + name + " at " + std::to_string(sample.size));
  body(sample);
  count_cases(1);
  note_reach(name, sample.size);
}

}  // namespace plumbline::support
