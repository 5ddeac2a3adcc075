#include "plumbcheck/strength/host_coverage.h"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/strength/reasons.h"

namespace plumbline::evidence {
namespace {

/// In the form of a mutant, so that one kind of file explains both.
Json entry_for(const Untaken& branch, const std::string& text) {
  std::istringstream lines(text);
  std::map<std::string, std::size_t> seen;
  std::string line;
  std::size_t indentation = 0;
  for (unsigned number = 0; number < branch.line && std::getline(lines, line); ++number) {
    indentation = std::min(line.find_first_not_of(' '), line.size());
    ++seen[line.erase(0, indentation)];
  }
  return {{"file", branch.file},
          {"line", branch.line},
          {"from", line},
          {"to", fmt::format("character {} is never {}", branch.column - indentation, branch.way)},
          {"occurrence", seen[line]}};
}

}  // namespace

/// EVIDENCE-10
void judge_hosts(const os::Path& source, const std::string& reasons_file, const Covered& covered,
                 Record& record) {
  auto reasons = Reasons::read(source / reasons_file);
  if (!reasons) return record.conclude(Outcome::Error, reasons.error().message);
  Json unreached = Json::array();
  for (const Untaken& branch : covered.untaken) {
    unreached.push_back(reasons->explained(
        entry_for(branch, os::read_file(source / branch.file, max_json_bytes).value_or(""))));
  }
  record.cases = covered.branches.total;
  record.measures = {{"branches", to_json(covered.branches)},
                     {"mcdc", to_json(covered.mcdc)},
                     {"lines", to_json(covered.lines)},
                     {"unreached", unreached}};
  const auto& unexplained = reasons->unexplained();
  if (unexplained.empty()) return record.conclude(Outcome::Pass);
  record.conclude(Outcome::Fail,
                  fmt::format("Branches that no test takes, and that {} does not explain: {}{}",
                              reasons_file, unexplained.size(), fmt::join(unexplained, "")));
}

}  // namespace plumbline::evidence
