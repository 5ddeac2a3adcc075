// Internal. Answers the playground component's cases with the real core.
#pragma once

#include <array>

#include "playground/core/project.h"
#include "playground/wire/cases.h"
#include "plumbline/playground/manager.h"

namespace plumbline::protocol {

class Playground {
 public:
  using Component = cases::Playground;
  static constexpr std::array<std::string_view, 1> capabilities = {"projects"};

  Component::Answer apply(const Component::Operation& operation);

 private:
  cases::playground::Reacted react(const cases::playground::Event& event);
  cases::playground::Identified identify(const cases::playground::Project& project);
  playground::Event translate(const cases::playground::Event& event);

  playground::Manager manager_;
  /// Changed only as reactions say, so that a change that was not reported is lost at a restart.
  playground::Map stored_map_;
  std::optional<playground::Reference> stored_pin_;
  /// A source's text is its index here.
  std::vector<cases::playground::Source> sources_;
  playground::Map project_;
  playground::Notes notes_;
  std::uint64_t ids_made_ = 0;
};

[[nodiscard]] cases::playground::State show(const playground::State& state);

}  // namespace plumbline::protocol
