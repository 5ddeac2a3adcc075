// A run's report, for a browser, a repository and a CI server. What a check said stays text in all.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "plumbcheck/report/sources.h"
#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

/// Beside index.html.
inline constexpr std::string_view pages_folder = "pages";

/// index.html.
[[nodiscard]] std::string front_page(const Summary& summary, const Sources& sources);

/// Gives each page that it leads to, with the page's name in `pages_folder`. There may be tens of
/// thousands, so none is kept.
using TakePage = std::function<void(const std::string& name, std::string_view html)>;
void html_pages(const Summary& summary, const Sources& sources, const TakePage& take);

[[nodiscard]] std::string markdown_report(const Summary& summary, const Sources& sources);

/// For a run of someone else's program. Each is one page, with nothing about our own checks. It is
/// for that folder, and leads to the cases that are saved there.
[[nodiscard]] std::string implementation_html(const Summary& summary, const os::Path& folder);
[[nodiscard]] std::string implementation_markdown(const Summary& summary, const os::Path& folder);

/// A suite for each component, and a case for each record.
[[nodiscard]] std::string junit_report(const Summary& summary);

}  // namespace plumbline::evidence
