// The values and sizes that the generators of programs share.
#pragma once

#include <array>
#include <cstdint>

#include "common/choices.h"

namespace plumbline::oracles::flow {

/// No generated run may take more steps than this, so that every case is quick.
inline constexpr std::uint64_t generated_steps = 2'000;

/// A number from 0 to `most`.
inline std::uint8_t draw_small(Choices& choices, std::uint8_t most) {
  return static_cast<std::uint8_t>(choices.up_to(most));
}

/// A value at an edge of 64-bit arithmetic, of 32-bit arithmetic, or of what `number` can hold.
inline std::int64_t draw_extreme(Choices& choices) {
  constexpr auto edges = std::to_array<std::int64_t>({
      -1,
      INT64_MIN,
      INT64_MAX,
      INT64_MIN + 1,
      INT64_MAX - 1,
      INT64_MIN / 2,
      (INT64_MAX / 2) + 1,
      3'037'000'499,
      3'037'000'500,
      4'294'967'296,
      INT32_MIN,
      16'777'215,
      16'777'216,
  });
  return choices.pick(edges);
}

/// Usually small, so that loops end and comparisons go both ways.
inline std::int64_t draw_value(Choices& choices) {
  switch (choices.up_to(15)) {
    case 11:
      return -1 - draw_small(choices, 8);
    case 12:
      return static_cast<std::int64_t>(choices.up_to(16'777'215));
    case 13:
      return static_cast<std::int64_t>(choices.up_to(UINT64_MAX));
    case 14:
    case 15:
      return draw_extreme(choices);
    default:
      return draw_small(choices, 5);
  }
}

/// Usually one of three, so that reads meet writes.
inline std::uint8_t draw_variable(Choices& choices) {
  constexpr auto variables = std::to_array<std::uint8_t>({0, 1, 2, 0, 1, 2, 128, 255});
  return choices.pick(variables);
}

}  // namespace plumbline::oracles::flow
