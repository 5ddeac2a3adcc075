// index.html, and the list of all that it leads to.
#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/report/overview.h"
#include "plumbcheck/report/site.h"

namespace plumbline::evidence {
namespace {

/// A page about the whole run. It is left out if its table has no rows.
struct Topic {
  const char* page;
  const char* title;
  Table (*table)(const Summary&);
};

constexpr std::array<Topic, 7> topics = {{{"proofs.html", "Proofs", proofs_table},
                                          {"fuzzing.html", "Fuzzing", fuzzing_table},
                                          {"engines.html", "Real engines", engines_table},
                                          {"coverage.html", "Coverage", coverage_table},
                                          {"defects.html", "Planted defects", defects_table},
                                          {"survivors.html", "Surviving mutants", survivors_table},
                                          {"unreached.html", "Untaken branches", unreached_table}}};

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

std::string components(const Site& site) {
  const Table table = strength_table(site.summary, site.sources);
  std::vector<Cells> rows;
  for (const Table::Row& row : table.rows) {
    Cells& cells = rows.emplace_back();
    std::ranges::transform(row.cells, std::back_inserter(cells), escape_markup);
    cells[0] = site.link_to_component(row.cells[0]);
    cells[1] = badge(site.summary.records_of(row.cells[0]));
  }
  return html_table(table.heads, rows, "cards brief") + element("p", table.legend, "small");
}

std::string further_pages(const Site& site) {
  std::string html = "<nav>";
  for (const Topic& topic : topics) {
    if (!topic.table(site.summary).rows.empty()) html += site.link(topic.page, topic.title) + " ";
  }
  for (const auto& [component, records] : site.summary.by_component) {
    if (has_figures(component, site.summary)) {
      html += site.link(page_name("benchmarks", component), "Benchmarks of " + component) + " ";
    }
  }
  return html + "</nav>\n";
}

}  // namespace

/// EVIDENCE-8
std::string front_page(const Summary& summary, const Sources& sources) {
  const Site site(summary, sources, Site::From::Front);
  std::string html =
      element("p", summary.headline(), fmt::format("verdict {}", summary.verdict())) +
      failures(site);
  for (const auto& [label, text] : overview(summary, sources)) {
    html += fmt::format("<p><b>{}.</b> {}</p>\n", label, escape_markup(text));
  }
  if (!sources.root) html += element("p", sources.lack, "caveat");
  html += components(site) + further_pages(site);
  if (const auto gaps = summary.gaps(); !gaps.empty()) {
    html += "<h2>What is missing</h2>\n" + html_list(gaps);
  }
  html += "<h2>Limits of this evidence</h2>\n" +
          html_list({limits_of_the_evidence.begin(), limits_of_the_evidence.end()});
  return site.page("Plumbline's evidence", html + element("p", summary.circumstances(), "small"));
}

void html_pages(const Summary& summary, const Sources& sources, const TakePage& take) {
  Site site(summary, sources, Site::From::Pages);
  for (const Topic& topic : topics) {
    const Table table = topic.table(summary);
    if (!table.rows.empty()) take(topic.page, site.page(table.title, site.section(table)));
  }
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
