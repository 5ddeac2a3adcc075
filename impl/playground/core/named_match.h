// Internal. Matches a file's prompts to an entry's, by their names as well as their texts
// (PLAYGROUND-25).
#pragma once

#include "notes.h"

namespace plumbline::playground {

struct Matched {
  Matches matches;
  Score score;
};

/// `work` is as for `match_prompts_within`.
[[nodiscard]] Matched match_named(const File& entry, const Note& note,
                                  std::span<const Literal> literals, std::int64_t& work);

/// For two texts that are known to be one prompt's: their true distance if they are near enough for
/// it to be measured, and otherwise the difference of their lengths.
[[nodiscard]] Match measure(std::string_view before, std::string_view after, std::int64_t& work);

}  // namespace plumbline::playground
