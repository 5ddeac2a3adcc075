// The cases that `conform` runs (PROTOCOL-6).
#pragma once

#include <random>

#include "common/registry.h"
#include "plumbcheck/ledger/installation.h"
#include "wire/case_file.h"

namespace plumbline::evidence {

struct Vector {
  os::Path file;
  cases::StoredCase stored;
};

/// Every vector in a folder, which must have some.
[[nodiscard]] Result<std::vector<Vector>> read_vectors(const os::Path& folder);

/// For each operation that an implementation cannot be asked, the capability that it lacks.
using Lacking = std::map<std::string, std::string>;
[[nodiscard]] Lacking lacking(const Component& component,
                              std::span<const std::string> capabilities);

/// The same seed gives the same cases.
class CaseSource {
 public:
  CaseSource(oracles::JsonOracle oracle, std::uint32_t seed, Lacking lacking)
      : oracle_(oracle), random_(seed), lacking_(std::move(lacking)) {}

  std::vector<Json> next();

  /// A short case with a kill between two operations, and another at its end.
  std::vector<Json> next_with_kills(std::span<const std::string> queries);

 private:
  oracles::JsonOracle oracle_;
  std::mt19937 random_;
  Lacking lacking_;
};

}  // namespace plumbline::evidence
