// Small changes that make a sensible program go wrong somewhere in its middle.
#pragma once

#include "common/choices.h"
#include "flow/vocabulary.h"

namespace plumbline::oracles::flow {

/// Inserts, removes or alters one call at random. The program must have a body.
void mutate(Run& run, Choices& choices);

/// Inserts a few calls that fail in one particular way, since blind changes seldom reach the rarer
/// errors. The program must have a body, and fewer than 250.
void plant_fault(Run& run, Choices& choices);

/// Adds a few bodies that name each other at random, often several times. A run of them could be
/// very long, so they are for the static check.
void add_tangle(Run& run, Choices& choices);

}  // namespace plumbline::oracles::flow
