// A small report that has every kind of page.
#pragma once

#include "plumbcheck/report/report.h"
#include "support/test.h"

namespace plumbline::evidence {

inline const std::string markup = "<script>x</script> [a](b) | \"&\x01\xEF\xBF\xBF";

/// One record of each kind, with `text` wherever a check can put its own.
[[nodiscard]] Ledger ledger_with(const std::string& text);

/// That with markup, and a failure too.
[[nodiscard]] Ledger hostile_ledger();

/// Writes the pages. `text` is in the requirement DEMO-1, in its code and in the manual.
struct SampleReport {
  SampleReport(Ledger run, const std::string& text);

  [[nodiscard]] std::string markdown() const { return markdown_report(summary, sources); }
  [[nodiscard]] std::string page(const std::string& name) const;

  support::Folder folder;
  Ledger ledger;
  Summary summary;
  Sources sources;
};

}  // namespace plumbline::evidence
