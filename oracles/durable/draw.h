// Draws the parts of a generated case: programs, edits, paths and endings.
#pragma once

#include <cstddef>
#include <string>

#include "common/choices.h"
#include "durable/runner.h"

namespace plumbline::oracles::durable {

/// A statement's body, and its index there.
struct Spot {
  std::size_t body = 0;
  std::size_t index = 0;
};

/// Bodies and settings. The entry is not empty, here or after any edit.
Run draw_program(Choices& choices);

/// Makes one small change to the settings or the bodies, often at `spot` if that exists.
void edit_program(Choices& choices, Run& run, Spot spot);

/// The path of some statement's first call, whether or not a run comes to it. Sets `spot` to it.
std::string draw_path(Choices& choices, const Run& run, Spot& spot);

/// A text that is nearly `path`.
std::string misspell(Choices& choices, std::string path);

Ending draw_ending(Choices& choices, const Statement& statement);

}  // namespace plumbline::oracles::durable
