// Matching prompts: PLAYGROUND-1 to 4.
#pragma once

#include <compare>
#include <cstdint>

#include "common/oracle.h"
#include "playground/wire/cases.h"

namespace plumbline::oracles::playground {

using namespace cases::playground;

/// A ratio or a score, compared exactly. The denominator is not 0.
struct Fraction {
  std::uint64_t numerator;
  std::uint64_t denominator;

  std::strong_ordering operator<=>(const Fraction& other) const {
    return numerator * other.denominator <=> other.numerator * denominator;
  }
  bool operator==(const Fraction& other) const { return std::is_eq(*this <=> other); }
};

Matched match(const Match& lists, Notes& notes);

/// The lists' score.
inline Fraction score(const Matched& result) {
  return result.out_of == 0 ? Fraction{1, 1} : Fraction{result.matched, result.out_of};
}

}  // namespace plumbline::oracles::playground
