#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

/// PROTOCOL-17
Table engines_table(const Summary& summary) {
  Table table{
      "Real engines under crashes",
      "What `plumbcheck effects` saw of the recipes in spec/examples/effects. A check passes "
      "if that is what the engine's manual allows. An excused repeat is of a step that was "
      "in flight.",
      {"Check", "Engine", "Its manual says", "Trials", "Trials in which it was", "Outcome"}};
  for (const Record* record : summary.records) {
    if (!record->measures.contains("trials_tried") || !record->stale.empty()) continue;
    const auto counts = [&](const char* measure) {
      const auto read = read_json(record->measures, [&](const Field& all) {
        std::map<std::string, double> numbers;
        for (const auto& [name, count] : all[measure].members()) numbers[name] = count.real();
        return numbers;
      });
      return read.value_or(std::map<std::string, double>());
    };
    auto planned = counts("trials_planned");
    std::vector<std::string> trials;
    std::vector<std::string> seen;
    for (const auto& [fault, tried] : counts("trials_tried")) {
      trials.push_back(fmt::format("{}: {} of {}", fault, tried, planned[fault]));
    }
    for (const auto& [outcome, count] : counts("trials_by_outcome")) {
      if (count > 0 && outcome != "kills") seen.push_back(fmt::format("{}: {}", outcome, count));
    }
    const std::string peer = text_at(record->measures, "peer");
    table.rows.push_back(
        {{record->check.substr(record->check.find('.') + 1), peer.empty() ? "Ours" : peer,
          text_at(record->measures, "workload"), fmt::format("{}", fmt::join(trials, "\n")),
          seen.empty() ? "harmed: 0" : fmt::format("{}", fmt::join(seen, "\n")),
          std::string(record->standing())},
         record});
  }
  return table;
}

}  // namespace plumbline::evidence
