// Draws archives, good and bad.
#pragma once

#include <cstddef>
#include <string>

#include "checkpoint/archive.h"
#include "checkpoint/rules.h"
#include "common/choices.h"

namespace plumbline::oracles::checkpoint {

/// A valid factor: mostly 1, and seldom large, since full lists then take long to compare.
std::uint8_t draw_factor(Choices& choices);

/// A valid run with short lists, and sometimes a flow's memory.
Image draw_image(Choices& choices);

/// Appends numbered entries until the list has at least `size`.
void pad(Image& image, List list, std::size_t size);

/// A good archive with one thing made wrong, so that no other check can cover for a missing one.
std::string draw_bad_record(Choices& choices);

}  // namespace plumbline::oracles::checkpoint
