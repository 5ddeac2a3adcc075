#include "plumbcheck/conform/saved_case.h"

#include "plumbcheck/conform/triage.h"

namespace plumbline::evidence {

bool shrink_saved_case(CheckRun& check_run) {
  // Shrinking holds many copies of a case, as JSON, in the process that runs every check.
  if (check_run.saved_case.size() > std::size_t{256} << 10U) return false;
  auto file = cases::parse_case_file(check_run.saved_case);
  if (!file) return false;
  auto contract = Contract::ours(check_run.installation, file->component);
  if (!contract) return false;
  Implementation implementation(*contract, check_run.installation.reference(file->component),
                                std::chrono::seconds(2));
  cases::StoredCase& stored = file->cases.front();
  const auto verdicts = implementation.judge(stored);
  if (!verdicts || verdicts->front().agreed()) return false;
  Verdict verdict = verdicts->front();

  // A vector stays as it was written.
  if (!stored.expected) {
    verdict = shrunk(std::move(verdict), implementation);
    stored.operations = verdict.operations;
    stored.requirements = verdict.requirements;
    check_run.saved_case = cases::format_case_file(*file);
  }
  if (check_run.record.outcome == Outcome::Error) {
    check_run.record.requirements = verdict.requirements;
    check_run.record.reason += "\n" + verdict.describe();
  }
  return true;
}

}  // namespace plumbline::evidence
