// The report on someone else's program: what `conform` or `effects` found (PROTOCOL-10).
#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/report/html.h"
#include "plumbcheck/report/markdown.h"
#include "plumbcheck/report/prose.h"
#include "plumbcheck/report/report.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view kinds_of_failure =
    "A promise is what the contract exists for. A convention is a choice that another "
    "implementation may well make otherwise, such as a limit or an error's code.";

/// A heading, and rows of a label with one text or with two: the expected and the actual.
struct Panel {
  std::string heading;
  std::vector<std::vector<std::string>> rows{};
  /// Those that it bears on most.
  std::vector<const Requirement*> requirements{};
  /// The name of its saved case, if that is beside the report.
  std::string file{};
};

std::vector<const Requirement*> named_in(const std::string& ids, const Summary& summary) {
  std::vector<const Requirement*> named;
  std::istringstream words(ids);
  for (std::string id; words >> id;) {
    if (const Requirement* one = find(summary.requirements, id)) named.push_back(one);
  }
  return named;
}

Panel panel_of(const Json& group, const Summary& summary, const os::Path& folder) {
  const auto text = [&](const char* key) { return text_at(group, key); };
  Panel panel{text("heading")};
  for (const auto& [label, key] :
       {std::pair("Failure", "summary"), {"Requirements", "requirements"}, {"Case", "case"}}) {
    panel.rows.push_back({label, text(key)});
  }
  panel.rows.push_back({"Answer", text("expected"), text("actual")});
  if (group.contains("expected_state")) {
    panel.rows.push_back({"State after", text("expected_state"), text("actual_state")});
  }
  if (group.contains("replay")) panel.rows.push_back({"Replay", text("replay")});
  panel.requirements = named_in(text("requirements"), summary);
  const std::string file = "failure-" + text("rank") + ".json";
  if (std::error_code absent; std::filesystem::exists(folder / file, absent)) panel.file = file;
  return panel;
}

/// The groups in their order. A ledger that has none gives its failing records instead.
std::vector<Panel> panels_of(const Summary& summary, const os::Path& folder) {
  std::multimap<Json, Panel> ranked;
  for (const Record* record : summary.records) {
    for (const Json& group : record->list("groups")) {
      if (group.contains("rank") && group["rank"].is_number_unsigned()) {
        ranked.emplace(group["rank"], panel_of(group, summary, folder));
      }
    }
  }
  std::vector<Panel> panels;
  for (auto& [rank, panel] : ranked) panels.push_back(std::move(panel));
  for (const Record* record : summary.records) {
    if (!ranked.empty() || !record->has_failed()) continue;
    panels.push_back({record->check + (record->is_excused() ? " (expected)" : ""),
                      {{"Failure", record->reason}, {"Replay", record->replay}}});
    if (const std::string remedy = text_at(record->measures, "remedy"); !remedy.empty()) {
      panels.back().rows.insert(panels.back().rows.begin() + 1, {"Remedy", remedy});
    }
  }
  return panels;
}

std::vector<std::string> left_out_of(const Summary& summary) {
  std::map<std::string, std::size_t> reasons;
  for (const Record* record : summary.records) {
    if (record->outcome == Outcome::NotRun) ++reasons[record->reason];
  }
  std::vector<std::string> sentences;
  if (!summary.ledger.sealed) {
    sentences.emplace_back("The run has no seal: it was stopped, or the file was cut.");
  }
  for (const auto& [reason, count] : reasons) {
    sentences.push_back(fmt::format("{} not run: {}.", count, reason));
  }
  for (const Record* record : summary.records) {
    if (const auto trials = record->share("trials"); trials && trials->covered < trials->total) {
      sentences.push_back(
          fmt::format("{} is of a sample: {} trials.", record->check, trials->fraction()));
    }
  }
  sentences.emplace_back("Agreeing on these cases is no proof of any other.");
  return sentences;
}

/// Only vectors are counted, since a generated case cites all that it passes through.
Table by_requirement(const Summary& summary) {
  Table table{"Vectors by requirement",
              "",
              {"Requirement", "Kind", "Agreed", "Failed, or expected to", "Not run"}};
  for (const Requirement& requirement : summary.requirements) {
    const Tally tally = summary.evidence_for(requirement.id, "vector").tally;
    const std::array counts = {tally[Outcome::Pass], tally.bad() + tally.excused(),
                               tally[Outcome::NotRun]};
    if (counts == std::array<std::size_t, 3>{}) continue;
    table.rows.push_back(
        {{heading_of(requirement), requirement.is_convention ? "convention" : "promise",
          grouped(counts[0]), grouped(counts[1]), grouped(counts[2])}});
  }
  return table;
}

Table by_outcome(const Summary& summary) {
  Table table{"Other checks", "", {"Check", "Outcome", "Cases"}};
  for (const Record* record : summary.records) {
    if (record->method == "vector") continue;
    table.rows.push_back(
        {{record->check,
          record->is_excused() ? "failed as expected" : std::string(name(record->outcome)),
          grouped(record->cases)}});
  }
  return table;
}

std::string title_of(const Header& header) {
  return fmt::format("{}: {}", header.implementation,
                     header.profile == "effects"
                         ? "effects"
                         : fmt::format("{}", fmt::join(header.components, ", ")));
}

std::string html_of(const Panel& panel) {
  std::string html = "<h3>" + escape_markup(panel.heading) +
                     "</h3>\n<table class=narrow><col style='width: 7rem'><col><col>\n";
  for (const auto& row : panel.rows) {
    html += "<tr><th>" + row[0];
    html += row.size() == 2
                ? fmt::format("<td colspan=2><code>{}</code></tr>\n", escape_markup(row[1]))
                : fmt::format(
                      "<td class=pass><b>Expected</b> <code>{}</code><td class=fail><b>Actual</b> "
                      "<code>{}</code></tr>\n",
                      escape_markup(row[1]), escape_markup(row[2]));
  }
  if (!panel.file.empty()) {
    html += "<tr><th>Saved case<td colspan=2>" + html_link(panel.file, panel.file) + "</tr>\n";
  }
  html += "</table>\n";
  for (const Requirement* one : panel.requirements) {
    html += fmt::format("<details{}>{}<div class=prose>{}</div></details>\n",
                        one == panel.requirements.front() ? " open" : "",
                        element("summary", heading_of(*one)),
                        render_markdown(one->text, [](const std::string&) { return ""; }));
  }
  return html;
}

std::string html_of(const Table& table) {
  std::vector<Cells> rows;
  for (const Table::Row& row : table.rows) {
    std::ranges::transform(row.cells, std::back_inserter(rows.emplace_back()), escape_markup);
  }
  return element("h2", table.title) + html_table(table.heads, rows);
}

}  // namespace

std::string implementation_html(const Summary& summary, const os::Path& folder) {
  std::string html =
      fmt::format("<p class=\"verdict {}\">{}\n<p class=small>{}\n", summary.verdict(),
                  escape_markup(summary.headline()), escape_markup(summary.circumstances()));
  const std::vector<Panel> panels = panels_of(summary, folder);
  if (summary.ledger.header.profile != "effects") html += element("p", kinds_of_failure, "small");
  if (!panels.empty()) html += "<h2>What failed</h2>\n";
  for (const Panel& panel : panels) html += html_of(panel);
  html += "<h2>What was not checked</h2>\n" + html_list(left_out_of(summary));
  for (const Table& table : {by_requirement(summary), by_outcome(summary)}) {
    if (!table.rows.empty()) html += html_of(table);
  }
  return html_page(title_of(summary.ledger.header), "", html);
}

std::string implementation_markdown(const Summary& summary, const os::Path& folder) {
  std::string page =
      fmt::format("# {}\n\n**{}**\n\n{}\n", as_markdown(title_of(summary.ledger.header)),
                  as_markdown(summary.headline()), as_markdown(summary.circumstances()));
  if (summary.ledger.header.profile != "effects") page += fmt::format("\n{}\n", kinds_of_failure);
  for (const Panel& panel : panels_of(summary, folder)) {
    page += "\n## " + as_markdown(panel.heading) + "\n\n";
    for (const auto& row : panel.rows) {
      page += row.size() == 2 ? fmt::format("- {}: {}\n", row[0], as_markdown(row[1], "<br>"))
                              : fmt::format("- {}\n  - Expected: {}\n  - Actual: {}\n", row[0],
                                            as_markdown(row[1]), as_markdown(row[2]));
    }
    if (!panel.file.empty()) page += fmt::format("- Saved case: [{0}]({0})\n", panel.file);
    for (const Requirement* one : panel.requirements) {
      page += fmt::format("- {}: {}\n", as_markdown(heading_of(*one)), as_markdown(one->text, " "));
    }
  }
  page += "\n## What was not checked\n\n";
  for (const std::string& sentence : left_out_of(summary)) {
    page += "- " + as_markdown(sentence) + "\n";
  }
  for (const Table& table : {by_requirement(summary), by_outcome(summary)}) {
    page += markdown_section(table);
  }
  return page;
}

}  // namespace plumbline::evidence
