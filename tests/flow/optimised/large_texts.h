// Builds long texts quickly, for tests that know what to expect without a model.
#pragma once

#include <string>
#include <vector>

#include "support/large.h"
#include "support/test.h"

namespace plumbline::large_text {

using std::to_string;
using support::LargeCase;

inline constexpr std::uint64_t affordable = 1U << 17U;

/// Stops at the first size for which an expectation fails.
inline void expect_at(const support::Dimension& dimension,
                      const std::function<void(LargeCase&)>& expectations) {
  support::for_large_sizes(dimension, [&](LargeCase& sample) {
    expectations(sample);
    return testing::Test::HasFailure() ? "an expectation failed" : "";
  });
}

/// It doubles, since tests are not optimised.
inline std::string times(std::uint64_t count, const std::string& unit) {
  if (count == 0) return {};
  const std::string half = times(count / 2, unit);
  return half + half + (count % 2 == 0 ? "" : unit);
}

inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

/// Copies of a text with no Z in it: three that differ in one byte, and one that is a byte short.
inline std::vector<std::string> twins_of(const std::string& text, LargeCase& sample) {
  std::vector<std::string> twins(4, text);
  twins[0].front() = twins[1][1 + sample.choices.up_to(text.size() - 3)] = twins[2].back() = 'Z';
  twins[3].pop_back();
  return twins;
}

}  // namespace plumbline::large_text
