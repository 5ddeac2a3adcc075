// The oracle for the durable component, written from spec/durable.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "durable/model.h"
#include "durable/wire/cases.h"

namespace plumbline::oracles {

struct Durable {
  using Component = cases::Durable;
  using Model = durable::Model;

  /// About 5 to 25 operations, as an operator might give them. The last two are `status` and
  /// `show`.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Keeps outputs UTF-8, so that a shrunk case can still be saved as JSON.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Durable>);

}  // namespace plumbline::oracles
