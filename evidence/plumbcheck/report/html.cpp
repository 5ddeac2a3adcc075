#include <fmt/format.h>

#include "plumbcheck/report/plots.h"
#include "plumbcheck/report/report.h"
#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 62rem; margin: auto; padding: 1rem;
       overflow-wrap: break-word; }
h1 { font-size: 1.5rem; margin: 0 0 .5rem; } h2 { font-size: 1.15rem; margin: 1.2rem 0 .4rem; }
p, ul { margin: .4rem 0; } ul { padding-left: 1.2rem; } .small { font-size: .85rem; opacity: .8; }
nav a { margin-right: .8rem; white-space: nowrap; }
.verdict { font-size: 1.2rem; font-weight: 600; padding: .5rem 1rem; border-radius: .3rem; }
.pass { background: #2a92; } .fail, .error { background: #e334; }
.incomplete, .not-run { background: #eb04; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .9rem; }
th, td { border-bottom: 1px solid #8884; padding: .25rem .5rem; text-align: left;
         vertical-align: top; white-space: pre-line; }
.numbers td, .numbers thead th + th { text-align: right; font-variant-numeric: tabular-nums; }
.words { min-width: 44rem; } .words td:last-child, .narrow td { overflow-wrap: anywhere; }
.narrow { table-layout: fixed; }
tbody th { font-weight: normal; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .5rem; }
summary { cursor: pointer; overflow-wrap: anywhere; } summary span { padding: 0 .3rem; }
:target { outline: 2px solid #48f; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 45%), 1fr)); gap: .8rem; }
figure { margin: 0; align-self: end; } figcaption { font-size: .8rem; } svg text { font-size: 11px; fill: currentColor; }
polyline, path { fill: none; } .axes { stroke: #888; } .data { stroke: #38d; stroke-width: 2; }
.guide { stroke: #888; stroke-dasharray: 3; }
@media (max-width: 30rem) { body { font-size: 14px; padding: .7rem; } table { font-size: .78rem; }
                            th, td { padding: .2rem; } thead { font-size: .68rem; }
                            .small { font-size: .75rem; } }
</style>
)";

constexpr auto escaped = escape_markup;

std::string link_to(const Record& record, std::string_view text, const Summary& summary) {
  return fmt::format(R"(<a href="#check-{}">{}</a>)", &record - summary.ledger.records.data(),
                     escaped(text));
}

std::string heading(const std::string& title) {
  return fmt::format("<h2 id=\"{}\">{}</h2>\n", title.substr(0, title.find(' ')), title);
}

std::string troubles(const Summary& summary) {
  std::string html = "<h2>What failed or is missing</h2>\n";
  for (const Record* record : summary.records) {
    if (record->is_bad()) {
      html += fmt::format("<pre class=fail>{}</pre>\n", escaped(describe_trouble(*record)));
    }
  }
  html += "<ul>\n";
  for (const std::string& gap : summary.gaps()) html += "<li>" + escaped(gap) + "\n";
  return fmt::format("{}<li>{} <a href=\"#Limits\">More limits</a></ul>\n", html, chief_limit);
}

/// Nothing if no record has such a plot.
std::string gallery(const std::string& title, std::string_view legend,
                    std::vector<Plot> (*plots_of)(const Record&), const Summary& summary) {
  std::string figures;
  for (const Record* record : summary.records) {
    for (const auto& [caption, svg] : plots_of(*record)) {
      figures += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n",
                             link_to(*record, caption, summary), svg);
    }
  }
  if (figures.empty()) return {};
  return fmt::format("{}<p class=small>{}\n<div class=plots>{}</div>\n", heading(title), legend,
                     figures);
}

std::string matrix(const Summary& summary) {
  std::string html = fmt::format(
      "{}<p class=small>{}\n<div class=wide><table class=\"numbers words\">\n"
      "<thead><tr><th>Requirement<th>{}</th><tbody>\n",
      heading("Requirements"), matrix_legend, fmt::join(summary.methods, "<th>"));
  for (const Requirement& requirement : summary.requirements) {
    html += fmt::format(R"(<tr><th><a href="#{0}">{0}</a> {1})", requirement.id,
                        escaped(requirement.title));
    for (const std::string& method : summary.methods) {
      const Evidence evidence = summary.evidence_for(requirement.id, method);
      const bool failed = evidence.tally.bad() > 0;
      if (evidence.cases == 0 && !failed) {
        html += "<td>";
        continue;
      }
      html += fmt::format(R"(<td class={}><a href="#{}-{}">{}</a>)", failed ? "fail" : "pass",
                          requirement.id, method, failed ? "failed" : grouped(evidence.cases));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string evidence_by_requirement(const Summary& summary) {
  std::string html = heading("Evidence for each requirement");
  for (const Requirement& requirement : summary.requirements) {
    html += fmt::format(
        R"(<h3 id="{0}">{0} {1}</h3><details><summary>Its text</summary><pre>{2}</pre></details>)",
        requirement.id, escaped(requirement.title), escaped(requirement.text));
    for (const std::string& method : summary.methods) {
      std::vector<std::string> links;
      for (const Record* record : summary.evidence_for(requirement.id, method).records) {
        links.push_back(fmt::format("{} ({})", link_to(*record, record->check, summary),
                                    name(record->outcome)));
      }
      if (links.empty()) continue;
      html += fmt::format(R"(<p id="{0}-{1}"><b>{1}:</b> {2}</p>)", requirement.id, method,
                          fmt::join(links, ", "));
    }
    html += "\n";
  }
  return html;
}

std::string checks(const Summary& summary) {
  std::string html = heading("Checks");
  for (const Record* listed : summary.records) {
    const Record& record = *listed;
    std::string details =
        fmt::format("{}; cases: {}; seed: {}; {} s\nreplay: {}", record.method,
                    grouped(record.cases), record.seed, record.seconds, record.replay);
    if (!record.reason.empty()) details += "\n" + record.reason;
    if (!record.input_text.empty()) details += "\ninput:\n" + record.input_text;
    for (const auto& [key, value] : record.measures.items()) {
      details += fmt::format("\n{}: {}", key, to_text(value));
    }
    // A browser opens a closed <details> when a link leads inside it.
    html += fmt::format(
        "<details><summary><span class={0}>{0}</span> {1}</summary>"
        "<pre id=check-{2}>{3}</pre></details>\n",
        name(record.outcome), escaped(record.check), &record - summary.ledger.records.data(),
        escaped(details));
  }
  return html;
}

}  // namespace

std::string html_section(const Table& table, std::string_view style, const Summary& summary) {
  std::string html =
      fmt::format("{}<div class=wide><table class={}>\n<thead><tr><th>{}</th><tbody>\n",
                  heading(table.title), style, fmt::join(table.heads, "<th>"));
  for (const auto& [cells, record] : table.rows) {
    html += "<tr><th>" + (record ? link_to(*record, cells[0], summary) : escaped(cells[0]));
    for (const std::string& cell : std::span(cells).subspan(1)) html += "<td>" + escaped(cell);
    html += "</tr>\n";
  }
  html += "</table></div>\n<p class=small>" + table.legend + "\n<ul>";
  for (const std::string& note : table.notes) html += "<li>" + escaped(note) + "\n";
  return html + "</ul>\n";
}

std::string html_head(std::string_view title) {
  return fmt::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n", head, title);
}

std::string html_report(const Summary& summary) {
  std::vector<std::string> sections = {
      matrix(summary),
      gallery("Fuzzing",
              "The edges of the code that each fuzzer had reached, against the inputs that it had "
              "tried, on a logarithmic scale. Each starts from its corpus.",
              progress_plots, summary),
      gallery("Scaling",
              "Cost against size, both on logarithmic scales. The dashes show linear growth.",
              scaling_plots, summary)};
  for (const Table& table : detail_tables(summary)) {
    sections.push_back(html_section(table, table.heads.size() > 3 ? "words" : "narrow", summary));
  }
  sections.push_back(fmt::format("{}<ul><li>{}</ul>\n", heading("Limits of this evidence"),
                                 fmt::join(limits_of_the_evidence, "\n<li>")));
  sections.push_back(evidence_by_requirement(summary));
  sections.push_back(checks(summary));

  std::string links;
  for (const std::string& html : sections) {
    if (html.empty()) continue;
    const std::size_t id = html.find('"') + 1;
    links += fmt::format("<a href=\"#{0}\">{0}</a> ", html.substr(id, html.find('"', id) - id));
  }
  return fmt::format(
      "{}<p class=\"verdict {}\">{}\n<p class=small>{}\n{}{}<nav>{}</nav>\n{}</html>\n",
      html_head("Plumbline's evidence"), summary.verdict(), summary.headline(),
      escaped(summary.circumstances()), html_section(strength_table(summary), "numbers", summary),
      troubles(summary), links, fmt::join(sections, ""));
}

}  // namespace plumbline::evidence
