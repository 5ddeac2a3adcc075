#include "plumbcheck/report/markdown.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/report/figures.h"
#include "plumbcheck/report/overview.h"
#include "plumbcheck/report/report.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view matrix_legend =
    "Each cell gives the cases that are known to have reached the requirement, in the checks that "
    "back it. An empty cell means that no check of that method backs it. A check that cites "
    "several and does not say which each case reached counts as one. Under fault, it gives the "
    "defects caught. `plumbcheck show ID` gives a requirement's code, model and checks.";

std::string markdown_matrix(const Summary& summary) {
  std::string table = fmt::format("| Requirement | {} |\n|---|", fmt::join(summary.methods, " | "));
  for (std::size_t i = 0; i < summary.methods.size(); ++i) table += "--:|";
  for (const Requirement& requirement : summary.requirements) {
    table += fmt::format("\n| {} |", as_markdown(heading_of(requirement)));
    for (const std::string& method : summary.methods) {
      const Evidence evidence = summary.evidence_for(requirement.id, method);
      if (evidence.tally.bad() > 0) {
        table += " **failed** |";
      } else {
        table += evidence.cases == 0 ? " |" : " " + grouped(evidence.cases) + " |";
      }
    }
  }
  return table + "\n";
}

}  // namespace

std::string markdown_section(const Table& table) {
  if (table.rows.empty()) return {};
  std::string text =
      fmt::format("\n## {}\n\n| {} |\n|", table.title, fmt::join(table.heads, " | "));
  for (std::size_t i = 0; i < table.heads.size(); ++i) text += "---|";
  for (const Table::Row& row : table.rows) {
    text += "\n|";
    for (const std::string& cell : row.cells) text += " " + as_markdown(cell, "<br>") + " |";
  }
  text += table.legend.empty() ? "\n" : "\n\n" + table.legend + "\n";
  if (!table.notes.empty()) text += "\n";
  for (const std::string& note : table.notes) text += "- " + as_markdown(note) + "\n";
  return text;
}

std::string as_markdown(std::string_view raw, std::string_view line_break) {
  std::string safe;
  for (const char c : text::printable(raw)) {
    if (c == '<') {
      safe += "&lt;";
      continue;
    }
    if (std::string_view("\\`*_[]>|#&~$").contains(c)) safe += '\\';
    safe += c == '\n' ? line_break : std::string_view(&c, 1);
  }
  return safe;
}

std::string markdown_report(const Summary& summary, const Sources& sources) {
  std::string page = fmt::format("# Plumbline's evidence\n\n{}\n\n**{}**\n\n{}\n\n", what_it_is,
                                 summary.headline(), as_markdown(summary.circumstances()));
  for (const auto& [label, phrases] : overview(summary, sources)) {
    page += fmt::format("- **{}.** ", label);
    for (const Phrase& phrase : phrases) page += as_markdown(phrase.text);
    page += '\n';
  }
  page += markdown_section(strength_table(summary, sources)) +
          markdown_section(limits_table(summary, sources)) + "\n## What failed or is missing\n\n";
  std::string missing;
  for (const Record* record : summary.records) {
    if (record->is_bad()) missing += "- " + as_markdown(describe_trouble(*record)) + "\n";
  }
  for (const std::string& gap : summary.gaps()) missing += "- " + as_markdown(gap) + "\n";
  page += (missing.empty() ? "Nothing.\n" : missing) + markdown_section(proofs_table(summary));
  page += fmt::format("\n## Requirements\n\n{}\n\n{}", matrix_legend, markdown_matrix(summary));
  for (const Table& table :
       {figures_table(summary), fuzzing_table(summary), engines_table(summary),
        coverage_table(summary), defects_table(summary), survivors_table(summary),
        unreached_table(summary), stale_table(summary, sources), larger_checks(summary)}) {
    page += markdown_section(table);
  }
  return fmt::format("{}\n## Limits of this evidence\n\n- {}\n", page,
                     fmt::join(limits_of_the_evidence, "\n- "));
}

}  // namespace plumbline::evidence
