#include "tool/findings.h"

#include <algorithm>
#include <cctype>

#include "console/wording.h"
#include "plumbline/internal/text.h"
#include "tool/peer.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t excerpt_bytes = 4096;

std::string file_name_for(std::string check) {
  const auto is_odd = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::ranges::replace_if(check, is_odd, '.');
  return check.substr(0, 200);
}

/// Returns false if the reference's adapter does not fail on the saved case.
bool shrink_saved_case(Trial& trial) {
  auto file = cases::parse_case_file(trial.saved_case);
  if (!file) return false;
  const auto oracle = oracles::find_oracle(file->component);
  if (!oracle) return false;
  Peer peer(*oracle, trial.installation.reference(file->component), std::chrono::seconds(2));
  cases::StoredCase& stored = file->cases.front();
  auto verdict = peer.judge(stored);
  if (!verdict || verdict->agreed()) return false;

  // A vector stays as it was written.
  if (!stored.expected) {
    verdict = peer.shrink(*verdict);
    stored.operations = verdict->operations;
    stored.requirements = verdict->requirements;
    trial.saved_case = cases::format_case_file(*file);
  }
  if (trial.record.outcome == Outcome::Error) {
    trial.record.requirements = verdict->requirements;
    trial.record.reason += "\n" + verdict->describe();
  }
  return true;
}

}  // namespace

Result<> keep_findings(Trial& trial) {
  const std::string stem = (trial.setting.findings / file_name_for(trial.record.check)).native();
  if (auto written = os::write_file(stem + ".log", trial.log); !written) return written;

  // A fault that only the sanitizers see replays from its fuzz input, not from its case.
  const bool replays_as_case = shrink_saved_case(trial);
  const bool as_fuzz_input = trial.fuzz_input && !replays_as_case;
  if (!as_fuzz_input && trial.saved_case.empty()) return {};
  const std::string& input = as_fuzz_input ? *trial.fuzz_input : trial.saved_case;
  const os::Path path = stem + (as_fuzz_input ? ".input" : ".json");

  trial.record.input_file = display_path(path);
  trial.record.input_text = text::printable(input.substr(0, excerpt_bytes));
  if (replays_as_case || as_fuzz_input) {
    trial.record.replay = "plumbcheck replay " + os::shell_word(trial.record.input_file);
  }
  return os::write_file(path, input);
}

std::string display_path(const os::Path& path) { return console::from_here(os::real_path(path)); }

}  // namespace plumbline::evidence
