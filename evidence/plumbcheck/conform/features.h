// The parts of a contract that an implementation may lack, and how to check the rest (PROTOCOL-12).
#pragma once

#include "plumbcheck/conform/model.h"

namespace plumbline::evidence {

/// As a contract's file gives it. A path is such as "error.code" or "edits.*.old".
struct Feature {
  std::string name;
  /// It is our own choice, so a failure that it explains is shown after the others.
  bool is_convention = false;
  /// It is left out unless the greeting has it among its `capabilities`.
  bool is_capability = false;
  bool is_kills = false;

  // An operation needs the feature if it meets any of these.
  std::vector<std::string> operations{};
  /// Fields that it has, with their values.
  Json::array_t having{};
  /// Of its right answer.
  std::vector<std::string> codes{};
  std::vector<std::string> classes{};
  /// Paths at which it has a text that is empty, long, padded or not printable ASCII.
  std::vector<std::string> unusual_texts{};

  /// Paths that are taken out of an operation.
  std::vector<std::string> inputs{};
  /// Paths that are not compared, each with a value that fills it if the answer must have it.
  std::vector<std::pair<std::string, Json>> fields{};
  /// Those that are not compared if the answer is a refusal.
  std::vector<std::string> fields_if_refused{};

  [[nodiscard]] static Feature read(const std::string& name, const Field& field);
  [[nodiscard]] bool is_needed_by(const Json& operation, const oracles::Expectation& right) const;
};

/// Some of a contract's features, which must outlive it, to be left out.
class Without {
 public:
  void add(const Feature& feature);
  [[nodiscard]] const std::vector<const Feature*>& features() const { return features_; }
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] Json as_sent(Json operation) const;
  /// Makes an answer that lacks the fields one that the model can read.
  [[nodiscard]] Json filled(Json answer, const Json& right) const;
  /// Undoes that: gives the answer whatever `raw` has, or lacks, in those fields.
  [[nodiscard]] Json unfilled(Json answer, const Json& raw) const;
  [[nodiscard]] Json as_compared(Json answer) const;

  struct Narrowed {
    Case operations;
    /// The first feature for which an operation was dropped, or null.
    const Feature* needed = nullptr;
  };
  /// Drops the operations that need one of the features. Those that stay keep their inputs.
  [[nodiscard]] Result<Narrowed> narrow(Case operations, Model& model) const;

 private:
  [[nodiscard]] Result<std::vector<const Feature*>> needs_of(const Case& operations,
                                                             Model& model) const;

  std::vector<const Feature*> features_;
};

}  // namespace plumbline::evidence
