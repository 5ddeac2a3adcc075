// The report's tables, as plain text, so that the page and the Markdown cannot disagree.
#pragma once

#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

struct Table {
  struct Row {
    std::vector<std::string> cells;
    /// What the first cell leads to, if anything.
    const Record* record = nullptr;
  };

  std::string title;
  std::string legend;
  std::vector<std::string> heads;
  std::vector<Row> rows{};
  /// Sentences that follow it.
  std::vector<std::string> notes{};
};

[[nodiscard]] std::string html_section(const Table& table, std::string_view style,
                                       const Summary& summary);
[[nodiscard]] std::string markdown_section(const Table& table);

/// A row for each component: how much backs it, and how strong its checks are.
[[nodiscard]] Table strength_table(const Summary& summary);

/// The figures, the coverage, the planted defects and the surviving mutants, where there are any.
[[nodiscard]] std::vector<Table> detail_tables(const Summary& summary);

/// The checks of any method but `example`, which are too many to list.
[[nodiscard]] Table larger_checks(const Summary& summary);

}  // namespace plumbline::evidence
