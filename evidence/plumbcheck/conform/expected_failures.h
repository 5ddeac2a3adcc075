// A file of expected failures (PROTOCOL-9).
#pragma once

#include <map>
#include <set>

#include "plumbcheck/conform/suite.h"
#include "plumbcheck/ledger/requirements.h"

namespace plumbline::evidence {

class ExpectedFailures {
 public:
  /// An empty path gives none. Each entry must be one of `vectors` or of `requirements`.
  [[nodiscard]] static Result<ExpectedFailures> read(const std::string& path,
                                                     std::span<const Vector> vectors,
                                                     const Requirements& requirements);

  /// Whether a failure is expected. `vector` is empty for a generated case.
  bool expects(const std::string& vector, const std::vector<std::string>& requirements);

  /// The entries under which nothing has failed.
  [[nodiscard]] std::vector<std::string> unused() const;

  /// Counts a case that agreed, to learn which requirements bear on the fewest.
  void note_agreement(const std::vector<std::string>& requirements);

  /// A file under which every failure so far would be expected.
  [[nodiscard]] std::string proposal() const;

 private:
  std::set<std::string> listed_;
  std::set<std::string> needed_;
  std::map<std::string, std::uint64_t> agreements_;
};

}  // namespace plumbline::evidence
