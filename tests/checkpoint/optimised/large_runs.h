// What the tests of large runs share.
#pragma once

#include "checkpoint/archive.h"
#include "checkpoint/records.h"
#include "support/large.h"

namespace plumbline::large_run {

namespace model = oracles::checkpoint;
using model::Image;
using model::List;

enum class Past16Bits : std::uint8_t { Always, InFull };

/// For what is slow when it is large: the sizes around 8 bits, and only one past 16.
inline void expect_sparingly(const std::string& name, Past16Bits when,
                             const std::function<void(std::uint64_t)>& expectations) {
  expect_at({name, 400, false}, [&](LargeCase& sample) {
    expectations(sample.size);
    sample.reached(sample.size);
  });
  if (when == Past16Bits::InFull && support::by_profile(0, 0, 1) == 0) return;
  const std::uint64_t size = 65'538 + support::seed() % 30;
  SCOPED_TRACE("with " + name + " at " + to_string(size));
  expectations(size);
  support::note_reach(name, size);
}

}  // namespace plumbline::large_run
