// Internal. Finds the pairs of prompts that are near each other, without measuring most pairs.
#pragma once

#include <functional>

#include "plumbline/playground/match.h"

namespace plumbline::playground::internal {

/// A distance over a length, kept exact.
struct Ratio {
  std::size_t distance;
  std::size_t length;
};

struct Pair {
  std::size_t new_index;
  Match match;
};

/// Plainly: gives `take` each pair whose normal forms' Levenshtein distance, over the length of the
/// longer, is at most `furthest`, which is no less than 1/8.
///
/// They come in batches, nearer before further, and those for which `is_free(old, new)` is by then
/// false are left out. A pair that is still free may come again. It lowers `work` by what it
/// does, and looks at no further pair once that is negative.
void find_near_pairs(Contents old_prompts, Contents new_prompts, Ratio furthest,
                     const std::function<bool(std::size_t, std::size_t)>& is_free,
                     const std::function<void(std::vector<Pair>)>& take, std::int64_t& work);

}  // namespace plumbline::playground::internal
