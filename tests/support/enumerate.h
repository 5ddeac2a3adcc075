// Bounded exhaustive checks.
#pragma once

#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include "support/record.h"

namespace plumbline::support {

/// Calls `check` on every sequence of up to `longest` letters, shortest first, until the test has
/// failed. The bound goes into the record.
template <class Letter, class Check>
void for_each_sequence(const std::vector<Letter>& alphabet, std::size_t longest, Check check) {
  use_exhaustive("every sequence of up to " + std::to_string(longest) + " of " +
                 std::to_string(alphabet.size()) + " letters");
  for (std::size_t length = 0, count = 1; length <= longest; ++length, count *= alphabet.size()) {
    for (std::size_t number = 0; number < count && !testing::Test::HasFailure(); ++number) {
      std::vector<Letter> sequence;
      for (std::size_t digits = number; sequence.size() < length; digits /= alphabet.size()) {
        sequence.push_back(alphabet[digits % alphabet.size()]);
      }
      count_cases(1);
      check(sequence);
    }
  }
}

}  // namespace plumbline::support
