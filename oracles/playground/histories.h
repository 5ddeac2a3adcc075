// A second generator for the playground's model, for spec/playground.md, "Identity in a project".
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "playground/oracle.h"

namespace plumbline::oracles {

struct PlaygroundHistories : Playground {
  /// Up to 14 `project` operations on a small project that changes between them. Each file can be
  /// written to disk: its path is relative, and its lines are Python with exactly its prompts. An
  /// operation that is `typed` reads one file and marks none. `simplify` does not keep to this.
  static std::vector<Component::Operation> generate(Choices& choices);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<PlaygroundHistories>);

}  // namespace plumbline::oracles
