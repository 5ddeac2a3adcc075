// Internal. Answers the lesson component's cases with the real core.
#pragma once

#include <array>

#include "lesson/wire/cases.h"

namespace plumbline::protocol {

struct Lesson {
  using Component = cases::Lesson;
  static constexpr std::array<std::string_view, 0> capabilities{};

  static Component::Answer apply(const Component::Operation& operation);
};

}  // namespace plumbline::protocol
