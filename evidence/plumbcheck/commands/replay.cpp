#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/check/drivers.h"
#include "plumbcheck/commands/commands.h"
#include "plumbcheck/conform/implementation.h"
#include "plumbcheck/conform/numbers.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

Result<Contract> contract_of(const cases::CaseFile& file, const Installation& installation,
                             const ReplayOptions& options) {
  const Terms& terms = options.terms;
  if (!terms.model) {
    auto ours = Contract::ours(installation, file.component);
    const bool holds_answers =
        std::ranges::all_of(file.cases, [](const auto& one) { return one.expected.has_value(); });
    if (ours || !holds_answers || options.command.empty()) return ours;
  }
  if (options.command.empty()) {
    return refuse(Code::Usage, "after --, name the implementation to hold to the model");
  }
  return Contract::theirs(file.component, terms.model.value_or(""), terms.contract.value_or(""),
                          options.timeout);
}

/// EVIDENCE-4
Result<> replay_cases(const Installation& installation, const ReplayOptions& options,
                      Console& console) {
  const auto text = os::read_text(options.file, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  const auto file = cases::parse_case_file(with_large_numbers_boxed(*text));
  if (!file) return refuse(file.error().code, options.file + ": " + file.error().message);
  auto contract = contract_of(*file, installation, options);
  if (!contract) return std::unexpected(contract.error());
  Implementation implementation(
      *contract,
      options.command.empty() ? installation.reference(file->component) : options.command,
      options.timeout);
  if (const auto greeting = implementation.greet(split_at_commas(options.terms.without));
      !greeting) {
    return std::unexpected(greeting.error());
  }
  Json failures = Json::array();
  for (const cases::StoredCase& stored : file->cases) {
    const auto verdicts = implementation.judge(stored);
    if (!verdicts) {
      return refuse(verdicts.error().code, fmt::format("{}: case {}: {}", options.file, stored.id,
                                                       verdicts.error().message));
    }
    // A saved case ends with the failure that it was saved for.
    const Verdict* verdict = &verdicts->back();
    if (verdict->agreed()) continue;
    console.print(fmt::format("{}: {} [{}]\n{}", verdict->name(), stored.id,
                              fmt::join(verdict->requirements, " "), verdict->describe()));
    failures.push_back({{"id", stored.id},
                        {"result", verdict->name()},
                        {"requirements", verdict->requirements},
                        {"operation", verdict->operations.back()},
                        {"expected", verdict->expected},
                        {"actual", verdict->actual}});
  }
  const std::size_t count = file->cases.size();
  console.json() = {{"component", file->component}, {"cases", count}, {"failures", failures}};
  console.print(fmt::format("{} passed, {} failed", count - failures.size(), failures.size()));
  if (failures.empty()) return {};
  return refuse(Code::CheckFailed, fmt::format("{} of {} cases failed", failures.size(), count));
}

/// Findings are saved as TARGET.input, and corpora are kept in TARGET/corpus/.
std::string target_named_by(const os::Path& file) {
  if (file.extension() == ".input") return file.stem().native();
  const os::Path folder = std::filesystem::absolute(file).parent_path();
  return folder.filename() == "corpus" ? folder.parent_path().filename().native() : "";
}

/// EVIDENCE-4
Result<> replay_fuzz_input(const Installation& installation, const ReplayOptions& options,
                           const std::string& target, Console& console) {
  const Program* program = installation.program(target);
  if (!program || program->driver != Driver::LibFuzzer) {
    return refuse(Code::UnknownName, "this build has no fuzz target " + text::quote(target) +
                                         "; name one with --target");
  }
  if (!program->lacks.empty()) {
    return refuse(Code::UnknownName, target + " cannot be run: " + program->lacks);
  }
  if (!options.command.empty()) {
    return refuse(Code::Usage, "a fuzz input replays only on its own target, not on a command");
  }
  // Given a folder, libFuzzer would fuzz it for ever.
  if (const auto bytes = os::read_file(options.file, max_json_bytes); !bytes) {
    return std::unexpected(bytes.error());
  }
  const auto scratch = os::TemporaryFolder::create();
  if (!scratch) return std::unexpected(scratch.error());
  CheckRun check_run{installation, *program, {}, scratch->path(), {}};
  const auto finished = check_run.run({std::filesystem::absolute(options.file).native()});
  if (!finished) return std::unexpected(finished.error());
  console.json() = {{"target", target}, {"cases", 1}};
  if (finished->exit.succeeded()) {
    console.print("1 passed, 0 failed");
    return {};
  }
  Console::note(finished->errors);
  const bool explained = check_run.read_account() == Outcome::Fail;
  return refuse(Code::CheckFailed,
                target + ": " + (explained ? check_run.record.reason : diagnosis(*finished)));
}

}  // namespace

Result<> replay(const Installation& installation, const ReplayOptions& options, Console& console) {
  const std::string target =
      options.target.empty() ? target_named_by(options.file) : options.target;
  if (target.empty()) return replay_cases(installation, options, console);
  return replay_fuzz_input(installation, options, target, console);
}

}  // namespace plumbline::evidence
