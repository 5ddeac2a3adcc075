#include <fmt/format.h>

#include "plumbline/internal/text.h"
#include "tool/report.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Plumbline's evidence</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 62rem; margin: auto; padding: 1rem;
       overflow-wrap: break-word; }
.verdict { font-size: 1.25rem; font-weight: 600; padding: .6rem 1rem; border-radius: .3rem; }
.pass { background: #2a92; } .fail, .error { background: #e334; }
.incomplete, .not-run { background: #eb04; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .9rem; }
th, td { border-bottom: 1px solid #8884; padding: .25rem .5rem; text-align: left; }
.matrix td, .matrix thead th + th { text-align: right; font-variant-numeric: tabular-nums; }
tbody th { font-weight: normal; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881; padding: .5rem; }
summary { cursor: pointer; overflow-wrap: anywhere; } summary span { padding: 0 .3rem; }
:target { outline: 2px solid #48f; }
</style>
<h1>Plumbline's evidence</h1>
)";

std::string escaped(std::string_view raw) {
  std::string safe;
  for (const char c : text::printable(raw)) {
    safe +=
        std::string_view("<>&\"'").contains(c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return safe;
}

std::string link_to(const Record& record, const Summary& summary) {
  return fmt::format(R"(<a href="#check-{}">{}</a>)", &record - summary.ledger.records.data(),
                     escaped(record.check));
}

std::string troubles(const Summary& summary) {
  std::string html = "<h2>What failed or is missing</h2>\n";
  for (const Record& record : summary.ledger.records) {
    if (!record.is_bad()) continue;
    html += fmt::format("<pre class=fail>{}</pre>\n", escaped(describe_trouble(record)));
  }
  html += "<ul>\n";
  for (const std::string& gap : summary.gaps()) html += "<li>" + escaped(gap) + "\n";
  return html + "</ul>\n";
}

std::string matrix(const Summary& summary) {
  std::string html = fmt::format(
      "<h2>Requirements</h2>\n<p>{}\n<div class=wide><table class=matrix>\n"
      "<thead><tr><th>Requirement<th>{}<tbody>\n",
      matrix_legend, fmt::join(summary.methods, "<th>"));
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
    html += "\n";
  }
  return html + "</table></div>\n";
}

std::string figures(const Summary& summary) {
  std::string html =
      fmt::format("<h2>Figures</h2>\n<p>{}\n<div class=wide><table>\n", figures_legend);
  for (const Record& record : summary.ledger.records) {
    for (const Figure& figure : record.figures()) {
      html += fmt::format(R"(<tr><th><a href="#check-{}">{}</a><td>{})",
                          &record - summary.ledger.records.data(), escaped(figure.name),
                          describe(figure));
    }
  }
  return html + "</table></div>\n";
}

std::string evidence_by_requirement(const Summary& summary) {
  std::string html = "<h2>Evidence for each requirement</h2>\n";
  for (const Requirement& requirement : summary.requirements) {
    html += fmt::format(
        R"(<h3 id="{0}">{0} {1}</h3><details><summary>Its text</summary><pre>{2}</pre></details>)",
        requirement.id, escaped(requirement.title), escaped(requirement.text));
    for (const std::string& method : summary.methods) {
      std::vector<std::string> links;
      for (const Record* record : summary.evidence_for(requirement.id, method).records) {
        links.push_back(fmt::format("{} ({})", link_to(*record, summary), name(record->outcome)));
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
  std::string html = "<h2>Checks</h2>\n";
  for (const Record& record : summary.ledger.records) {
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

std::string html_report(const Summary& summary) {
  return fmt::format(
      "{}<p class=\"verdict {}\">{}\n<p>{}\n{}{}{}<h2>Limits of this "
      "evidence</h2>\n<ul><li>{}</ul>\n"
      "{}{}</html>\n",
      head, summary.verdict(), summary.headline(), escaped(summary.circumstances()),
      troubles(summary), matrix(summary), figures(summary),
      fmt::join(limits_of_the_evidence, "\n<li>"), evidence_by_requirement(summary),
      checks(summary));
}

}  // namespace plumbline::evidence
