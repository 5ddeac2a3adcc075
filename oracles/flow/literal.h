// Writing a value as a call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "flow/vocabulary.h"

namespace plumbline::oracles::flow {

/// A call that pushes `value`. One that `number` cannot hold is added to `constants`.
[[nodiscard]] inline Call literal(std::int64_t value, std::vector<std::int64_t>& constants) {
  const bool fits = value >= 0 && value <= 16'777'215;
  const std::size_t index = fits ? static_cast<std::size_t>(value) : constants.size();
  if (!fits) constants.push_back(value);
  return make_call(fits ? Op::Number : Op::Constant, static_cast<std::uint8_t>(index),
                   static_cast<std::uint8_t>(index >> 8U), static_cast<std::uint8_t>(index >> 16U));
}

}  // namespace plumbline::oracles::flow
