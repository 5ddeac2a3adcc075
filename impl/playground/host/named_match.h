// Internal. Matches a file's prompts to an entry's, by their names as well as their texts
// (PLAYGROUND-25).
#pragma once

#include "playground/host/memory.h"

namespace plumbline::host {

struct Matched {
  playground::Matches matches;
  playground::Score score;
};

/// `work` is as for `match_prompts_within`.
[[nodiscard]] Matched match_named(const playground::File& entry, const Note& note,
                                  std::span<const Literal> literals, std::int64_t& work);

}  // namespace plumbline::host
