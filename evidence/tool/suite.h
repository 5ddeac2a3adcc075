// The cases that `conform` runs (PROTOCOL-6).
#pragma once

#include <random>

#include "cases/case_file.h"
#include "os/file.h"
#include "registry/registry.h"

namespace plumbline::evidence {

struct Vector {
  os::Path file;
  cases::StoredCase stored;
};

/// Every vector in a folder, which must have some.
[[nodiscard]] Result<std::vector<Vector>> read_vectors(const os::Path& folder);

/// The optional capability that the operation needs and the implementation lacks, or empty.
[[nodiscard]] std::string_view lacking(const Json& operation,
                                       std::span<const std::string> capabilities);

/// The same seed gives the same cases.
class CaseSource {
 public:
  CaseSource(oracles::JsonOracle oracle, std::uint32_t seed, std::vector<std::string> capabilities)
      : oracle_(oracle), random_(seed), capabilities_(std::move(capabilities)) {}

  std::vector<Json> next();

  /// A short case with a kill between two operations, and another at its end.
  std::vector<Json> next_with_kills();

 private:
  oracles::JsonOracle oracle_;
  std::mt19937 random_;
  std::vector<std::string> capabilities_;
};

}  // namespace plumbline::evidence
