// Keeps what a failed check found, in a form that can be read and replayed.
#include <algorithm>
#include <cctype>

#include "plumbcheck/check/drivers.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t excerpt_bytes = 4096;

std::string file_name_for(std::string check) {
  const auto is_odd = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::ranges::replace_if(check, is_odd, '.');
  return check.substr(0, 200);
}

}  // namespace

/// EVIDENCE-4
Result<> keep_findings(CheckRun& check_run) {
  const std::string stem =
      (check_run.setting.findings / file_name_for(check_run.record.check)).native();
  if (auto written = os::write_file(stem + ".log", check_run.log); !written) return written;

  // A fault that only the sanitizers see replays from its fuzz input, not from its case.
  const bool replays_as_case =
      check_run.setting.shrink != nullptr && check_run.setting.shrink(check_run);
  const bool as_fuzz_input = check_run.fuzz_input && !replays_as_case;
  if (!as_fuzz_input && check_run.saved_case.empty()) return {};
  const std::string& input = as_fuzz_input ? *check_run.fuzz_input : check_run.saved_case;
  const os::Path path = stem + (as_fuzz_input ? ".input" : ".json");

  check_run.record.input_file = display_path(path);
  check_run.record.input_text = text::printable(input.substr(0, excerpt_bytes));
  if (replays_as_case || as_fuzz_input) {
    check_run.record.replay = "plumbcheck replay " + os::shell_word(check_run.record.input_file);
  }
  return os::write_file(path, input);
}

}  // namespace plumbline::evidence
