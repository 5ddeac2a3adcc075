// Groups an implementation's failures, and keeps the smallest case of each group (PROTOCOL-8).
#pragma once

#include "plumbcheck/conform/implementation.h"

namespace plumbline::evidence {

struct Failure {
  Verdict smallest;
  bool is_expected = false;
  std::uint64_t count = 1;
  /// The ids of the vectors among them. The rest were generated.
  std::vector<std::string> vectors{};
};

class Failures {
 public:
  void add(Failure failure);

  /// Shrinks the unexpected ones, as far as there is time, and groups them again.
  void shrink(Implementation& implementation, os::Clock::duration patience);

  /// The unexpected first, and then the smallest.
  [[nodiscard]] std::vector<Failure> sorted() const;

 private:
  std::vector<Failure> groups_;
};

}  // namespace plumbline::evidence
