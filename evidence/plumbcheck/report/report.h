// A run's report, for a browser, a repository and a CI server. What a check said stays text in all.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "os/file.h"
#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

/// One page that needs no network and no script.
[[nodiscard]] std::string html_report(const Summary& summary);
[[nodiscard]] std::string markdown_report(const Summary& summary);
/// The same two for a run of someone else's program, which have nothing about our own checks.
[[nodiscard]] std::string outside_html(const Summary& summary);
[[nodiscard]] std::string outside_markdown(const Summary& summary);
/// A suite for each component, and a case for each record.
[[nodiscard]] std::string junit_report(const Summary& summary);

/// Safe in HTML and XML, as text or inside quotes.
[[nodiscard]] std::string escape_markup(std::string_view raw);

/// For the middle of a line or a table's cell.
[[nodiscard]] std::string as_markdown(std::string_view raw, std::string_view line_break = " ");

/// From the doctype to the heading. The title is markup.
[[nodiscard]] std::string html_head(std::string_view title);

/// Writes index.html, REPORT.md and junit.xml.
[[nodiscard]] Result<> write_report(const Summary& summary, const os::Path& folder);

inline constexpr std::string_view matrix_legend =
    "Each cell gives the cases that are known to have reached the requirement, in the checks that "
    "back it. A check that cites several and does not say which each case reached counts as one. "
    "Under fault, it gives the defects caught.";

/// For the first screen.
inline constexpr std::string_view chief_limit =
    "Nothing is proved, and a mistake in the spec would be in the models too.";

inline constexpr std::array<std::string_view, 4> limits_of_the_evidence = {
    "Nothing here is a proof. Properties and fuzzers sample, and an exhaustive check holds only "
    "within its stated bound.",
    "Models and vectors were written from the spec by language models that had not read the "
    "cores. A mistake in the spec would be shared by both sides.",
    "The results are for one compiler and one machine.",
    "The seal shows damage and careless edits. It is not a signature."};

}  // namespace plumbline::evidence
