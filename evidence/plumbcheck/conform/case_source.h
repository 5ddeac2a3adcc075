// The cases that `conform` generates (PROTOCOL-6).
#pragma once

#include "plumbcheck/conform/implementation.h"

namespace plumbline::evidence {

/// The same seed gives the same cases. They need no feature that is left out, and may be empty.
class CaseSource {
 public:
  CaseSource(const Implementation& implementation, std::uint32_t seed)
      : contract_(implementation.contract()), without_(implementation.without()), random_(seed) {}

  Result<Case> next();

  /// A short case with a kill between two operations, and another at its end.
  Result<Case> next_with_kills();

 private:
  Contract& contract_;
  const Without& without_;
  std::mt19937 random_;
};

}  // namespace plumbline::evidence
