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
  /// All that those cite.
  std::vector<std::string> vector_requirements{};
  /// The vector that `smallest` is, or was shrunk from. Its id is empty if there is none.
  std::string origin_id{};
  std::string origin_title{};
  bool is_shrunk = false;

  /// Those of its smallest case or its vector, and then of its other vectors.
  [[nodiscard]] std::vector<std::string> requirements() const;
};

class Failures {
 public:
  /// `vector` is null for a generated case.
  void add(Verdict verdict, bool is_expected, const cases::StoredCase* vector);

  /// Shrinks the unexpected ones in their order, as far as there is time.
  void shrink(Implementation& implementation, os::Clock::duration patience);

  /// In the order of PROTOCOL-13.
  [[nodiscard]] std::vector<Failure> sorted() const;

 private:
  void merge(Failure failure);

  std::vector<Failure> groups_;
};

}  // namespace plumbline::evidence
