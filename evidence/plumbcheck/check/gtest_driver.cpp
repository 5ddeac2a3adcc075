#include <sstream>

#include "plumbcheck/check/drivers.h"

namespace plumbline::evidence {

/// EVIDENCE-3
Result<std::vector<std::string>> list_tests(const CheckRun& check_run) {
  const auto finished = check_run.run({"--gtest_list_tests", "--gtest_filter=*"});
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

/// EVIDENCE-2 and EVIDENCE-3
void run_test(CheckRun& check_run, const std::string& test) {
  const std::vector<std::string> arguments = {"--gtest_filter=" + test};
  const auto finished = check_run.run(arguments);
  if (!finished) {
    check_run.record.conclude(Outcome::Error, finished.error().message);
    return;
  }
  check_run.log = finished->output + finished->errors;
  const std::optional<Outcome> claimed = check_run.read_account();
  const bool exited_well = finished->exit.succeeded();

  if (claimed && (exited_well || *claimed == Outcome::Fail || *claimed == Outcome::Error)) {
    check_run.record.conclude(*claimed, check_run.record.reason);
  } else if (exited_well) {
    check_run.record.conclude(Outcome::Error, "it ran no test to its end, so it checked nothing");
  } else {
    const bool has_cases =
        check_run.record.method != "example" && check_run.record.method != "bench";
    if (!claimed && has_cases && !check_run.setting.findings.empty()) {
      std::ignore = check_run.run(arguments, CheckRun::Saving::EachCase);
      check_run.read_account();
    }
    check_run.conclude_died(*finished);
  }
}

}  // namespace plumbline::evidence
