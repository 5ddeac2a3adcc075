// Draws the texts of operations and archives.
#pragma once

#include <cstddef>
#include <string>

#include "checkpoint/archive.h"
#include "checkpoint/rules.h"
#include "common/choices.h"

namespace plumbline::oracles::checkpoint {

/// A short, valid text. There are few, so that they meet again, within a list and across lists.
std::string draw_word(Choices& choices);

/// The pattern, which is not empty, over and over until there are `size` bytes.
std::string cycled(std::string_view pattern, std::size_t size);

/// UTF-8 of exactly `size` bytes, at least 4. It may have far fewer characters.
std::string draw_long_text(Choices& choices, std::size_t size);

/// Usually a word. Otherwise empty, or at or next to a size limit. Always UTF-8.
std::string draw_text(Choices& choices, List list);

/// Bytes that are not UTF-8, for one reason.
std::string draw_malformed_text(Choices& choices);

std::uint8_t draw_kind(Choices& choices, List list);

/// An entry that differs for each `number`, and from every word. It takes no choices, so that a
/// few bytes can fill a list. An effect is never `Unknown`, which would decide every later claim.
Entry numbered_entry(List list, std::size_t number);

}  // namespace plumbline::oracles::checkpoint
