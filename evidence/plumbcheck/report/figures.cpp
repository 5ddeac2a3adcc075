#include "plumbcheck/report/figures.h"

#include <algorithm>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

std::string peer_of(const Figure& figure) {
  if (figure.peer.empty()) return "none: it is a plain amount";
  std::string text = fmt::format("{}: {:g}", figure.peer, figure.level);
  // A small fraction is easier to judge the other way up.
  const double times = figure.level / figure.value;
  if (figure.value > 0 && times >= 10) text += fmt::format(", or {:.0f} times as much", times);
  return text;
}

std::string target_of(const Figure& figure) {
  if (!figure.target) return "none";
  return fmt::format("at most {:g}: {}", *figure.target, figure.is_missed() ? "missed" : "met");
}

}  // namespace

std::vector<std::string> FigureGroup::cells(const Member& member) const {
  const Figure& figure = member.figure;
  std::string mark;
  if (members.front().figure.value < members.back().figure.value) {
    if (&member == &members.front()) mark = " (best case)";
    if (&member == &members.back()) mark = " (worst case)";
  }
  // A ledger of the first release names no peers, though its figures had them.
  const bool is_unsaid = member.record->places.empty() && figure.peer.empty();
  return {figure.name + mark, fmt::format("{:.4g}", figure.value),
          is_unsaid ? "not recorded" : peer_of(figure), target_of(figure)};
}

/// EVIDENCE-8
std::vector<FigureGroup> figure_groups(const std::vector<const Record*>& records) {
  std::vector<FigureGroup> groups;
  std::map<std::string, std::size_t> named;
  for (const Record* record : records) {
    for (Figure& figure : record->figures()) {
      const std::size_t index = figure.group.empty()
                                    ? groups.size()
                                    : named.emplace(figure.group, groups.size()).first->second;
      if (index == groups.size()) groups.push_back({figure.group});
      groups[index].members.push_back({std::move(figure), record});
    }
  }
  for (FigureGroup& group : groups) {
    std::ranges::sort(group.members, {}, [](const FigureGroup::Member& member) {
      return std::pair(member.figure.value, std::string_view(member.figure.name));
    });
  }
  return groups;
}

std::vector<std::string> workloads_of(const std::vector<const Record*>& records) {
  std::vector<std::string> workloads;
  std::set<std::string> seen = {""};
  for (const Record* record : records) {
    const std::string workload = text_at(record->measures, "workload");
    if (seen.insert(workload).second) workloads.push_back(workload);
  }
  return workloads;
}

Table figures_table(const Summary& summary) {
  Table table{
      "Figures", std::string(figures_legend), figure_heads, {}, workloads_of(summary.records)};
  for (const FigureGroup& group : figure_groups(summary.records)) {
    for (const FigureGroup::Member& member : group.members) {
      table.rows.push_back({group.cells(member), member.record});
    }
  }
  return table;
}

}  // namespace plumbline::evidence
