// Small plots of a record's measures, as SVG for the report's page.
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

}  // namespace plumbline::evidence
