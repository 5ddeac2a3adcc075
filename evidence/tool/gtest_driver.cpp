#include <sstream>

#include "tool/drivers.h"

namespace plumbline::evidence {

Result<std::vector<std::string>> list_tests(const Trial& trial) {
  const auto finished = trial.run({"--gtest_list_tests", "--gtest_filter=*"});
  if (!finished) return std::unexpected(finished.error());
  if (!finished->exit.succeeded()) return refuse(Code::CommandFailed, diagnosis(*finished));

  // A suite's name ends in a dot, and its tests follow it, indented.
  std::vector<std::string> tests;
  std::string suite;
  std::istringstream lines(finished->output);
  for (std::string line; std::getline(lines, line);) {
    std::string word;
    std::istringstream(line) >> word;
    if (line.starts_with("  ")) {
      tests.push_back(suite + word);
    } else {
      suite = word;
    }
  }
  if (tests.empty()) return refuse(Code::CheckFailed, "it has no test, so it checked nothing");
  return tests;
}

void run_test(Trial& trial, const std::string& test) {
  const std::vector<std::string> arguments = {"--gtest_filter=" + test};
  const auto finished = trial.run(arguments);
  if (!finished) {
    trial.record.conclude(Outcome::Error, finished.error().message);
    return;
  }
  trial.log = finished->output + finished->errors;
  const std::optional<Outcome> claimed = trial.read_account();
  const bool exited_well = finished->exit.succeeded();

  if (claimed && (exited_well || *claimed == Outcome::Fail || *claimed == Outcome::Error)) {
    trial.record.conclude(*claimed, trial.record.reason);
  } else if (exited_well) {
    trial.record.conclude(Outcome::Error, "it ran no test to its end, so it checked nothing");
  } else {
    const bool has_cases = trial.record.method != "example" && trial.record.method != "bench";
    if (!claimed && has_cases && !trial.setting.findings.empty()) {
      std::ignore = trial.run(arguments, Trial::Saving::EachCase);
      trial.read_account();
    }
    trial.conclude_died(*finished);
  }
}

}  // namespace plumbline::evidence
