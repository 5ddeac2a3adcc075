// A file of expected failures (PROTOCOL-9).
#pragma once

#include <map>
#include <set>

#include "plumbcheck/conform/contract.h"
#include "plumbcheck/conform/verdict.h"

namespace plumbline::evidence {

class ExpectedFailures {
 public:
  /// An empty path gives none.
  [[nodiscard]] static Result<ExpectedFailures> read(const std::string& path,
                                                     std::span<const cases::StoredCase> vectors,
                                                     const Contract& contract);

  /// Whether a failure is expected. `vector` is empty for a generated case.
  bool expects(const Verdict& failure, const std::string& vector);

  /// For a failure that is only to be listed in the proposal. True if nothing seen so far would
  /// excuse it.
  bool note_rare(const Verdict& failure);

  /// The entries under which nothing has failed, but for those that are rare.
  [[nodiscard]] std::vector<std::string> unused() const;

  /// A file under which every failure so far would be expected.
  [[nodiscard]] std::string proposal() const;

 private:
  struct Line {
    Signature signature;
    std::string vector{};
    bool is_rare = false;
    bool is_used = false;
    /// How many generated cases of the run itself failed so.
    std::uint64_t met = 0;

    [[nodiscard]] std::string to_text() const;
  };

  static std::optional<Line> read_line(const std::vector<std::string>& words);
  static bool excuse(std::vector<Line>& lines, const Signature& signature,
                     const std::string& vector);
  /// True if it was not yet excused.
  bool remember(Line line);

  /// The ids of vectors and requirements that are listed, and whether each has excused anything.
  std::map<std::string, bool> ids_;
  std::vector<Line> listed_;
  std::vector<Line> seen_;
};

}  // namespace plumbline::evidence
