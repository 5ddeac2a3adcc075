// Comes to a program's steps in order, by recursion over its statements.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "durable/memory.h"

namespace plumbline::oracles::durable {

/// Lasts only for its visit.
struct Step {
  const std::string& path;
  const Statement& statement;
  /// Empty outside every pass over a list.
  std::string_view item;
  const Variables& variables;
};

/// Returns whether to go on.
using Visit = std::function<bool(const Step&)>;

/// Returns whether it came to the program's end. It ends at a probe or a list that has no answer
/// in `memory` after its visit, so a visit that stores answers runs the flow and any other replays
/// it. It also gives up on a program that is far too long for a case.
bool walk(const Program& program, const Memory& memory, const Visit& visit);

}  // namespace plumbline::oracles::durable
