// Internal. Matches a file's prompts to an entry's, by their names as well as their texts
// (PLAYGROUND-25).
//
// An entry from a store of schema version 2 has no note, and holds only named and marked literals,
// and of joined literals only the marked part. So the first time that its file is resolved, steps 1
// and 2 are replaced: the entry is matched against just those literals. Step 4 then ignores names,
// and a new prompt that the entry could not have held does not lower its score.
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
