// Small plots of a record's measures, as SVG for the report's pages.
#pragma once

#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

struct Plot {
  std::string title;
  /// It holds numbers and fixed words alone, so it is safe as markup.
  std::string svg;
};

/// Edges against inputs. Nothing unless the record is a fuzzer's.
[[nodiscard]] std::vector<Plot> progress_plots(const Record& record);

/// Cost against size, for each measure named "scaling: TITLE", beside a line of linear growth.
[[nodiscard]] std::vector<Plot> scaling_plots(const Record& record);

/// A bar for the figure, one for its peer, and a line at its target. The full width is `most`.
[[nodiscard]] std::string bar_plot(const Figure& figure, double most);

}  // namespace plumbline::evidence
