// Matching by name: PLAYGROUND-25, for an entry that has a note.
#pragma once

#include <vector>

#include "common/oracle.h"
#include "playground/matching.h"

namespace plumbline::oracles::playground {

Matched match_by_name(const std::vector<NamedText>& olds, const std::vector<NamedText>& news,
                      Notes& notes);

}  // namespace plumbline::oracles::playground
