#include <fmt/format.h>

#include "plumbline/internal/text.h"
#include "tool/report.h"

namespace plumbline::evidence {
namespace {

/// For the middle of a line or a table's cell.
std::string escaped(std::string_view raw) {
  std::string safe;
  for (const char c : text::printable(raw)) {
    if (c == '<') {
      safe += "&lt;";
      continue;
    }
    if (std::string_view("\\`*_[]>|#&~$").contains(c)) safe += '\\';
    safe += c == '\n' ? ' ' : c;
  }
  return safe;
}

std::string matrix(const Summary& summary) {
  std::string table = fmt::format("| Requirement | {} |\n|---|", fmt::join(summary.methods, " | "));
  for (std::size_t i = 0; i < summary.methods.size(); ++i) table += "--:|";
  for (const Requirement& requirement : summary.requirements) {
    std::string title = requirement.title;
    std::erase(title, '`');
    table += fmt::format("\n| {} {} |", requirement.id, escaped(title));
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

std::string figures(const Summary& summary) {
  std::string table = "| Figure | Result | Check |\n|---|---|---|\n";
  std::vector<std::string> workloads;
  for (const Record& record : summary.ledger.records) {
    if (const auto workload = record.measures.find("workload");
        workload != record.measures.end() && workload->is_string()) {
      const std::string item = "\n- " + escaped(workload->get<std::string>());
      if (workloads.empty() || workloads.back() != item) workloads.push_back(item);
    }
    for (const Figure& figure : record.figures()) {
      table += fmt::format("| {} | {} | {} |\n", escaped(figure.name), describe(figure),
                           escaped(record.check));
    }
  }
  return fmt::format("{}{}\n", table, fmt::join(workloads, ""));
}

/// Single examples are too many to list, and the matrix counts them.
std::string larger_checks(const Summary& summary) {
  std::string table = "| Check | Method | Outcome | Cases | Seconds |\n|---|---|---|--:|--:|\n";
  for (const Record& record : summary.ledger.records) {
    if (record.method == "example" || record.method == "bench") continue;
    const Json peer = record.measures.value("peer", Json());
    const std::string with = peer.is_string() ? ", with " + peer.get<std::string>() : "";
    table +=
        fmt::format("| {} | {} | {} | {} | {:.1f} |\n", escaped(record.check + with), record.method,
                    name(record.outcome), grouped(record.cases), record.seconds);
  }
  return table;
}

}  // namespace

std::string markdown_report(const Summary& summary) {
  std::string page = fmt::format("# Plumbline's evidence\n\n**{}**\n\n{}\n\n", summary.headline(),
                                 escaped(summary.circumstances()));
  page += "## What failed or is missing\n\n";
  for (const Record& record : summary.ledger.records) {
    if (record.is_bad()) page += "- " + escaped(describe_trouble(record)) + "\n";
  }
  for (const std::string& gap : summary.gaps()) page += "- " + escaped(gap) + "\n";
  page += fmt::format("\n## Requirements\n\n{}\n\n{}", matrix_legend, matrix(summary));
  page += fmt::format("\n## Figures\n\n{}\n\n{}", figures_legend, figures(summary));
  page += "\n## Checks beyond single examples\n\n" + larger_checks(summary);
  return page + fmt::format("\n## Limits of this evidence\n\n- {}\n",
                            fmt::join(limits_of_the_evidence, "\n- "));
}

}  // namespace plumbline::evidence
