// Internal. Answers the flow component's cases with a real engine.
#pragma once

#include "flow/host/builtin_run.h"
#include "flow/wire/cases.h"

namespace plumbline::protocol {

[[nodiscard]] flow::Program program_of(const std::vector<cases::flow::Body>& bodies);

[[nodiscard]] cases::Flow::Answer answer_with(flow::internal::Engine engine,
                                              const cases::Flow::Operation& operation);

template <flow::internal::Engine Chosen>
struct FlowWith {
  using Component = cases::Flow;
  static constexpr std::array<std::string_view, 0> capabilities{};
  /// As `--engine` spells it.
  static constexpr std::string_view engine =
      flow::internal::engine_names[std::to_underlying(Chosen)];

  static Component::Answer apply(const Component::Operation& operation) {
    return answer_with(Chosen, operation);
  }
};

using FastFlow = FlowWith<flow::internal::Engine::Fast>;
using PlainFlow = FlowWith<flow::internal::Engine::Plain>;

}  // namespace plumbline::protocol
