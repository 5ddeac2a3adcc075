#include <fmt/format.h>

#include "plumbcheck/report/report.h"
#include "plumbcheck/report/tables.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

std::string markdown_matrix(const Summary& summary) {
  std::string table = fmt::format("| Requirement | {} |\n|---|", fmt::join(summary.methods, " | "));
  for (std::size_t i = 0; i < summary.methods.size(); ++i) table += "--:|";
  for (const Requirement& requirement : summary.requirements) {
    std::string title = requirement.title;
    std::erase(title, '`');
    table += fmt::format("\n| {} {} |", requirement.id, as_markdown(title));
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

std::string markdown_report(const Summary& summary) {
  std::string page =
      fmt::format("# Plumbline's evidence\n\n**{}**\n\n{}\n{}", summary.headline(),
                  as_markdown(summary.circumstances()), markdown_section(strength_table(summary)));
  page += "\n## What failed or is missing\n\n";
  for (const Record* record : summary.records) {
    if (record->is_bad()) page += "- " + as_markdown(describe_trouble(*record)) + "\n";
  }
  for (const std::string& gap : summary.gaps()) page += "- " + as_markdown(gap) + "\n";
  page += fmt::format("- {}\n\n## Requirements\n\n{}\n\n{}", chief_limit, matrix_legend,
                      markdown_matrix(summary));
  for (const Table& table : detail_tables(summary)) page += markdown_section(table);
  return fmt::format("{}{}\n## Limits of this evidence\n\n- {}\n", page,
                     markdown_section(larger_checks(summary)),
                     fmt::join(limits_of_the_evidence, "\n- "));
}

}  // namespace plumbline::evidence
