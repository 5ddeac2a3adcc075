// index.html, and the list of all that it leads to.
#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/report/overview.h"
#include "plumbcheck/report/site.h"

namespace plumbline::evidence {
namespace {

/// The rest are on their components' pages.
constexpr std::size_t most_failures_shown = 10;

std::string failures(const Site& site) {
  std::string html;
  std::size_t count = 0;
  for (const Record* record : site.summary.records) {
    if (!record->is_bad() || ++count > most_failures_shown) continue;
    html += fmt::format("<li>{} {}: {}</li>\n", badge(*record), site.link(*record, record->check),
                        escape_markup(record->gist()));
  }
  if (count > most_failures_shown) {
    html += fmt::format("<li>{} more are on their components' pages.</li>\n",
                        count - most_failures_shown);
  }
  return count == 0 ? "" : "<h2>What failed</h2>\n<ul>" + html + "</ul>\n";
}

std::string statements(const Site& site) {
  std::string html;
  for (const auto& [label, phrases] : overview(site.summary, site.sources)) {
    html += fmt::format("<p><b>{}.</b> ", label);
    for (const auto& [text, page] : phrases) {
      if (page.starts_with('#')) {
        html += html_link(page, text);
      } else {
        html += site.has(page) ? site.link(page, text) : escape_markup(text);
      }
    }
    html += "</p>\n";
  }
  return html;
}

/// Of a table whose first cells name components.
std::vector<Cells> by_component(const Table& table, const Site& site) {
  std::vector<Cells> rows;
  for (const Table::Row& row : table.rows) {
    std::ranges::transform(row.cells, std::back_inserter(rows.emplace_back()), escape_markup);
    rows.back()[0] = site.link_to_component(row.cells[0]);
  }
  return rows;
}

std::string components(const Site& site) {
  const Table table = strength_table(site.summary, site.sources);
  std::vector<Cells> rows = by_component(table, site);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i][2] = badge(site.summary.records_of(table.rows[i].cells[0]));
  }
  std::string benchmarks;
  for (const auto& [component, records] : site.summary.by_component) {
    if (has_figures(component, site.summary)) {
      benchmarks += " " + site.link(page_name("benchmarks", component), component);
    }
  }
  return html_table(table.heads, rows, "cards brief") + element("p", table.legend, "small") +
         (benchmarks.empty() ? "" : "<nav>Benchmarks of" + benchmarks + "</nav>\n");
}

std::string what_is_listed_as_proved(const Site& site) {
  std::string html;
  for (const Table::Row& row : proofs_table(site.summary).rows) {
    html += "<li>" + site.link(*row.record, row.cells[0]) + "</li>\n";
  }
  if (html.empty()) return {};
  return "<h2 id=\"proved\">What is proved</h2>\n<ul>" + html + "</ul>\n<p>" +
         site.link("proofs.html", "What each assumes") + ".</p>\n";
}

}  // namespace

/// EVIDENCE-8
std::string front_page(const Summary& summary, const Sources& sources) {
  const Site site(summary, sources, Site::From::Front);
  std::string html =
      element("p", what_it_is) +
      element("p", summary.headline(), fmt::format("verdict {}", summary.verdict())) +
      failures(site) + statements(site);
  if (!sources.root) html += element("p", sources.lack, "caveat");
  const Table limits = limits_table(summary, sources);
  html += components(site) + what_is_listed_as_proved(site) +
          "<h2 id=\"limits\">Known limits</h2>\n" +
          html_table(limits.heads, by_component(limits, site), "cards");
  if (const auto gaps = summary.gaps(); !gaps.empty()) {
    html += "<h2 id=\"missing\">What is missing</h2>\n" + html_list(gaps);
  }
  html += "<h2>Limits of this evidence</h2>\n" +
          html_list({limits_of_the_evidence.begin(), limits_of_the_evidence.end()});
  return site.page("Plumbline's evidence", html + element("p", summary.circumstances(), "small"));
}

void html_pages(const Summary& summary, const Sources& sources, const TakePage& take) {
  Site site(summary, sources, Site::From::Pages);
  for (const auto& [page, name, table] : topics_of(summary, sources)) {
    const std::string plots = name == "Fuzzing" ? fuzzing_plots(summary.records, site) : "";
    take(page, site.page(table.title, site.section(table) + plots));
  }
  take("requirements.html", requirements_page(site));
  const std::vector<std::string>& named = summary.ledger.header.components;
  std::set<std::string> all(named.begin(), named.end());
  for (const auto& [component, records] : summary.by_component) all.insert(component);
  for (const std::string& component : all) {
    take(page_name("component", component), component_page(component, site));
    take(page_name("checks", component), component_checks_page(component, site));
    if (has_figures(component, summary)) {
      take(page_name("benchmarks", component), benchmarks_page(component, site));
    }
  }
  for (const Requirement& requirement : summary.requirements) {
    take(page_name("requirement", requirement.id), requirement_page(requirement, site));
  }
  for (const Record* record : summary.records) {
    take(site.name_of(*record), check_page(*record, site));
  }
  site.source_pages(take);
}

}  // namespace plumbline::evidence
