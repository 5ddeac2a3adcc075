// The report's tables, as plain text, so that the pages and the Markdown cannot disagree.
#pragma once

#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

struct Table {
  struct Row {
    std::vector<std::string> cells;
    /// What the first cell leads to, if anything: a line of the source, or else a check. With a
    /// line of the source, the second cell is code.
    const Record* record = nullptr;
    std::optional<Place> place{};
  };

  std::string title;
  std::string legend;
  std::vector<std::string> heads;
  std::vector<Row> rows{};
  /// Sentences that follow it.
  std::vector<std::string> notes{};
  /// How many of its rows show a weakness.
  std::size_t weak = 0;
};

[[nodiscard]] inline bool is_planted(const Record& record) {
  return record.measures.contains("problem");
}

[[nodiscard]] inline bool is_proved(const Record& record) {
  return record.method == "proof" && record.has_passed();
}

/// A measure that is a list of texts, one to a line.
[[nodiscard]] std::string lines_of(const Record& record, const std::string& measure);

/// As "75.0% (3 of 4)".
[[nodiscard]] std::string in_full(const std::optional<Share>& share);

// Each has no rows if the run has nothing for it.

[[nodiscard]] Table proofs_table(const Summary& summary);
[[nodiscard]] Table coverage_table(const Summary& summary);
[[nodiscard]] Table fuzzing_table(const Summary& summary);
[[nodiscard]] Table engines_table(const Summary& summary);
[[nodiscard]] Table defects_table(const Summary& summary);
[[nodiscard]] Table survivors_table(const Summary& summary);
[[nodiscard]] Table unreached_table(const Summary& summary);
/// The checks of any method but `example`, which are too many to list.
[[nodiscard]] Table larger_checks(const Summary& summary);

}  // namespace plumbline::evidence
