// Internal. Answers the checkpoint component's cases with the real core.
#pragma once

#include "checkpoint/wire/cases.h"
#include "plumbline/checkpoint/archive.h"

namespace plumbline::protocol {

class Checkpoint {
 public:
  using Component = cases::Checkpoint;
  static constexpr std::array<std::string_view, 1> capabilities = {"archive"};

  Component::Answer apply(const Component::Operation& operation);

  checkpoint::Run run;
};

[[nodiscard]] cases::checkpoint::Shown show(const checkpoint::Checkpoint& checkpoint);

}  // namespace plumbline::protocol
