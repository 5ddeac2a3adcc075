// A file of expected failures (PROTOCOL-9).
//
// Lines with the same codes count as one with all of their paths, since the fields that one fault
// reaches vary from case to case. If a generated case's two codes differ, any field may differ too,
// so its paths are not compared. A line may end in `rare`, which changes nothing. A kill's failure
// cites PROTOCOL-5.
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

  /// Lists a failure in the proposal. True if nothing there excused it yet.
  bool note(const Signature& signature, const std::string& vector);

  /// The entries under which nothing has failed. Another seed may need a line for generated cases,
  /// so those are given only if no line was needed.
  [[nodiscard]] std::vector<std::string> unused() const;

  /// A file under which every failure so far would be expected.
  [[nodiscard]] std::string proposal() const;

 private:
  struct Line {
    Signature signature;
    std::string vector{};
    bool is_used = false;

    [[nodiscard]] std::string to_text() const;
  };

  static std::optional<Line> read_line(const std::vector<std::string>& words);
  static bool excuse(std::vector<Line>& lines, const Signature& signature,
                     const std::string& vector);

  /// The ids of vectors and requirements that are listed, and whether each has excused anything.
  std::map<std::string, bool> ids_;
  std::vector<Line> listed_;
  std::vector<Line> proposed_;
};

}  // namespace plumbline::evidence
