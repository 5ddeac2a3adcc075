// What the tests of large sizes share.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/large.h"
#include "support/test.h"

namespace plumbline::language {

using support::LargeCase;

/// For a dimension with no limit of its own. By default it is drawn across 2^8 and 2^16.
inline support::Dimension any(std::string name, std::uint64_t most = 90'000) {
  return {std::move(name), most, false};
}

/// `for_large_sizes`, for a body with assertions. These use `==` on whatever is too long to print.
inline void across(const support::Dimension& dimension,
                   const std::function<void(LargeCase&)>& body) {
  support::for_large_sizes(dimension, [&](LargeCase& sample) {
    body(sample);
    return testing::Test::HasFailure() ? "an assertion failed" : "";
  });
}

/// For a costly body. Only `full` draws each size near 2^16, and the others one a little over it.
inline void sparingly(const std::string& name, const std::function<void(LargeCase&)>& body) {
  const std::size_t most = support::by_profile(400, 400, 90'000);
  across(any(name, most), body);
  if (most > 65'536 || testing::Test::HasFailure()) return;
  std::mt19937 random(support::seed());
  std::vector<std::uint8_t> bytes(64);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  LargeCase sample{65'538 + (random() % 31), oracles::Choices(bytes)};
  SCOPED_TRACE("with " + name + " at " + std::to_string(sample.size));
  body(sample);
  support::count_cases(1);
  support::note_reach(name, sample.size);
}

/// It doubles, since a loop over each piece is slow without optimisation.
inline std::string repeated(std::string_view piece, std::size_t count) {
  std::string text(piece);
  const std::size_t size = piece.size() * count;
  while (text.size() < size) text.append(text, 0, size - text.size());
  text.resize(size);
  return text;
}

/// As many pieces as the case's size, which it then has reached.
inline std::string run_of(std::string_view piece, LargeCase& sample) {
  std::string text = repeated(piece, sample.size);
  sample.reached(text.size() / piece.size());
  return text;
}

/// The case's size, which it then has reached, as a line, a column or a counter.
inline std::uint32_t number(LargeCase& sample) {
  const auto narrow = static_cast<std::uint32_t>(sample.size);
  sample.reached(narrow);
  return narrow;
}

}  // namespace plumbline::language
