// Internal. Answers the flow component's cases with the real engine.
#pragma once

#include "cases/flow.h"

namespace plumbline::protocol {

struct Flow {
  using Component = cases::Flow;
  static constexpr std::array<std::string_view, 0> capabilities{};

  static Component::Answer apply(const Component::Operation& operation);
};

}  // namespace plumbline::protocol
