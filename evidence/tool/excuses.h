// A file of expected failures (PROTOCOL-9).
#pragma once

#include <map>
#include <set>

#include "tool/requirements.h"
#include "tool/suite.h"

namespace plumbline::evidence {

class Excuses {
 public:
  /// An empty path gives none. Each entry must be one of `vectors` or of `requirements`.
  [[nodiscard]] static Result<Excuses> read(const std::string& path,
                                            std::span<const Vector> vectors,
                                            const Requirements& requirements);

  /// Whether a failure is expected. `vector` is empty for a generated case.
  bool excuse(const std::string& vector, const std::vector<std::string>& requirements);

  /// The entries that have excused nothing.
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
