// A file of reasons: why a mutant survives, or why no test takes a branch (EVIDENCE-10 and 12).
#pragma once

#include <map>

#include "json/json.h"
#include "os/file.h"

namespace plumbline::evidence {

/// An entry is known by its `file`, `from`, `to` and `occurrence`, since line numbers would not
/// last.
class Reasons {
 public:
  [[nodiscard]] static Result<Reasons> read(const os::Path& path);

  /// Gives the entry its `why`, if there is one, and otherwise adds it to those that are
  /// unexplained.
  [[nodiscard]] Json explained(Json entry);
  [[nodiscard]] const std::vector<std::string>& unexplained() const { return unexplained_; }

 private:
  using Key = std::tuple<std::string, std::string, std::string, std::size_t>;
  static Key key_of(const Field& entry);

  std::map<Key, std::string> known_;
  std::vector<std::string> unexplained_;
};

}  // namespace plumbline::evidence
