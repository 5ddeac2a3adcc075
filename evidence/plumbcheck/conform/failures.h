// Groups an implementation's failures by their cause, and keeps one case of each (PROTOCOL-8).
//
// Failures with one signature start as a group. Two groups merge if their cases, shrunk without
// regard to signature, fail alike. A group also joins one that already shows its fault. A vector's
// failure cites the vector's requirements, and a generated case's those that decided the model's
// answer.
#pragma once

#include "plumbcheck/conform/implementation.h"

namespace plumbline::evidence {

struct Failure {
  Verdict smallest;
  bool is_expected = false;
  /// The ids of the vectors among them. The rest were generated.
  std::vector<std::string> vectors{};
  /// All that those cite.
  std::vector<std::string> vector_requirements{};
  /// The vector that `smallest` is, or was shrunk from. Its id is empty if there is none.
  std::string origin_id{};
  std::string origin_title{};
  bool is_shrunk = false;
  /// All that were found to have its cause, that of `smallest` too.
  std::set<Signature> signatures{};
  /// Of the cases that failed in any of those ways.
  std::uint64_t count = 0;

  /// Those of its smallest case or its vector, and then of its other vectors.
  [[nodiscard]] std::vector<std::string> requirements() const;
};

class Failures {
 public:
  /// `vector` is null for a generated case. Call `end_case` after all of one case's.
  void add(Verdict verdict, bool is_expected, const cases::StoredCase* vector);
  void end_case();

  /// Notes what a case that agreed cited.
  void add_agreement(const Verdict& verdict);
  [[nodiscard]] bool has_agreed_on(const std::string& id) const { return agreements_.contains(id); }
  /// A case cites all that it passes through. Those that good cases cite least come first.
  [[nodiscard]] std::vector<std::string> most_suspect_first(std::vector<std::string> cited) const;

  /// Shrinks the unexpected ones in their order, as far as there is time, and merges those that
  /// have one cause.
  void shrink(Implementation& implementation, os::Clock::duration patience);

  /// In the order of PROTOCOL-13.
  [[nodiscard]] std::vector<Failure> sorted() const;

 private:
  /// By whether it is expected.
  using Key = std::pair<bool, Signature>;

  std::vector<Failure> groups_;
  std::set<Key> of_this_case_;
  /// How many cases failed in just these ways.
  std::map<std::set<Key>, std::uint64_t> cases_;
  std::map<std::string, std::uint64_t> agreements_;
};

}  // namespace plumbline::evidence
