// A component's figures, and the plots that other pages have too.
#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/report/figures.h"
#include "plumbcheck/report/plots.h"
#include "plumbcheck/report/site.h"

namespace plumbline::evidence {
namespace {

/// The bars of one group have one scale.
void add_rows(const FigureGroup& group, const Site& site, std::vector<Cells>& rows) {
  double most = 0;
  for (const auto& [figure, record] : group.members) {
    most = std::max(
        {most, figure.value, figure.target.value_or(0), figure.peer.empty() ? 0 : figure.level});
  }
  for (const FigureGroup::Member& member : group.members) {
    const Cells texts = group.cells(member);
    rows.push_back({site.link(*member.record, texts[0]), element("b", texts[1]),
                    escape_markup(texts[2]),
                    element("span", texts[3], member.figure.is_missed() ? "caveat" : ""),
                    bar_plot(member.figure, most)});
  }
}

std::string table_of(const std::vector<Cells>& rows) {
  Cells heads = figure_heads;
  heads.emplace_back("Plot");
  return rows.empty() ? "" : html_table(heads, rows, "cards figures");
}

std::string gallery(std::string_view title, std::string_view legend,
                    std::vector<Plot> (*plots_of)(const Record&),
                    const std::vector<const Record*>& records, const Site& site) {
  std::string figures;
  for (const Record* record : records) {
    for (const auto& [caption, svg] : plots_of(*record)) {
      figures += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n",
                             site.link(*record, caption), svg);
    }
  }
  if (figures.empty()) return {};
  return element("h2", title) + element("p", legend, "small") + "<div class=\"plots\">" + figures +
         "</div>\n";
}

}  // namespace

bool has_figures(const std::string& component, const Summary& summary) {
  return std::ranges::any_of(summary.records_of(component),
                             [](const Record* record) { return !record->figures().empty(); });
}

std::string figures_of(const Record& record, const Site& site) {
  std::vector<Cells> rows;
  for (const Figure& figure : record.figures()) {
    add_rows({"", {{figure, &record}}}, site, rows);
  }
  if (rows.empty()) return {};
  return table_of(rows) + "<p>" +
         site.link(page_name("benchmarks", record.component),
                   "These, beside the best and the worst cases") +
         "</p>\n";
}

/// EVIDENCE-8
std::string benchmarks_page(const std::string& component, Site& site) {
  const auto& records = site.summary.records_of(component);
  std::string html = element("p", std::string(figures_legend) +
                                      " In a plot, the blue bar is ours, the grey one is the "
                                      "peer's, and the red line is the target.");
  std::vector<Cells> lone;
  for (const FigureGroup& group : figure_groups(records)) {
    std::vector<Cells> rows;
    add_rows(group, site, group.title.empty() ? lone : rows);
    if (!rows.empty()) html += element("h2", group.title) + table_of(rows);
  }
  if (!lone.empty()) html += "<h2>Single figures</h2>\n" + table_of(lone);
  html += scaling_plots(records, site);
  if (const auto workloads = workloads_of(records); !workloads.empty()) {
    html += "<h2>How they were measured</h2>\n" + html_list(workloads);
  }
  return site.page("The benchmarks of " + component, html);
}

std::string fuzzing_plots(const std::vector<const Record*>& records, const Site& site) {
  return gallery("Fuzzing",
                 "The edges of the code that each fuzzer had reached, against the inputs that it "
                 "had tried. Each starts from the edges that its corpus reaches.",
                 progress_plots, records, site);
}

std::string scaling_plots(const std::vector<const Record*>& records, const Site& site) {
  return gallery("Scaling",
                 "Cost against size, both on logarithmic scales. The dashes show linear growth.",
                 scaling_plots, records, site);
}

}  // namespace plumbline::evidence
