// The oracle for the checkpoint component, written from spec/checkpoint.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "checkpoint/model.h"
#include "checkpoint/wire/cases.h"
#include "common/choices.h"
#include "common/oracle.h"

namespace plumbline::oracles {

struct Checkpoint {
  using Component = cases::Checkpoint;
  using Model = checkpoint::Model;

  /// Tens of operations, or hundreds when a list is filled. The last is always `show`. Texts
  /// outside a record are always UTF-8.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Keeps texts UTF-8, so that a shrunk case can still be saved as JSON.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Checkpoint>);

}  // namespace plumbline::oracles
