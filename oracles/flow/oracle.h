// The oracle for the flow component, written from spec/flow.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "flow/wire/cases.h"

namespace plumbline::oracles {

struct Flow {
  using Component = cases::Flow;

  /// Holds nothing, because each operation stands alone.
  struct Model {
    static Component::Answer apply(const Component::Operation& operation, Notes& notes);
  };

  /// One operation, or rarely two. No run may take more than 2,000 steps.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Never raises `max_steps`, so a case stays quick while it shrinks.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Flow>);

}  // namespace plumbline::oracles
