// What an implementation is held to: one of our components, or a user's own contract.
#pragma once

#include "plumbcheck/check/words.h"
#include "plumbcheck/conform/features.h"
#include "plumbcheck/ledger/installation.h"
#include "wire/case_file.h"

namespace plumbline::evidence {

struct Contract {
  std::string name;
  std::unique_ptr<Model> model;
  bool is_ours = true;
  Requirements requirements{};
  /// Empty if it has none.
  os::Path vector_folder{};

  // These come from its file, as spec/contracts has them.
  std::vector<Feature> features{};
  /// The operation that shows all of its state, or empty.
  std::string show{};
  /// The operations that change nothing.
  std::vector<std::string> queries{};

  /// `UnknownName` if we have no such component.
  [[nodiscard]] static Result<Contract> ours(const Installation& installation,
                                             const std::string& name);
  /// Either the model's command or the folder may be empty.
  [[nodiscard]] static Result<Contract> theirs(const std::string& name, const std::string& model,
                                               const os::Path& folder, os::Clock::duration timeout);

  [[nodiscard]] Result<std::vector<cases::StoredCase>> read_vectors() const;
  [[nodiscard]] bool survives_kills() const;
  [[nodiscard]] bool is_query(const Json& operation) const;

  /// Adds the features of these names. `Usage` if one is unknown.
  [[nodiscard]] Result<> leave_out(std::span<const std::string> names, Without& without) const;
};

}  // namespace plumbline::evidence
