#include "durable/cli/advice.h"

#include <fmt/format.h>

#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

/// Of a command that is shown to people.
constexpr std::size_t longest_excerpt = 1'000;

/// CHECKPOINT-23
std::string reconciling_command(const StoredRun& stored, const std::string& reference,
                                std::string_view kind, std::uint64_t attempt) {
  const std::string what = fmt::format("{} {}", os::shell_word(reference), kind);
  std::string where = stored.as_options() + " --if-unknown";
  // That one attempt did nothing says nothing of the next. That it was applied stays true.
  if (kind != "applied") where += " --attempt " + std::to_string(attempt);
  return "plumbline checkpoint effect " +
         (reference.starts_with('-') ? where + " -- " + what : what + " " + where);
}

}  // namespace

std::optional<std::string_view> state_of(const host::History& history, bool is_locked) {
  if (!history.own.flow) return std::nullopt;
  if (is_locked) return "running";
  return host::is_finished(history) ? "finished" : "stopped";
}

std::optional<host::Outlook> outlook_of(const host::History& history) {
  const auto program = host::DurableProgram::of(history);
  const auto start = host::Start::of(history);
  if (!program || !start) return std::nullopt;
  return host::look_ahead(history, *program, start->limits);
}

std::string describe(const host::Outlook::Next& next) {
  std::string lines = "\nCommand: " + text::one_line(next.command.substr(0, longest_excerpt)) +
                      (next.command.size() > longest_excerpt ? "..." : "");
  if (!next.variables.empty()) lines += "\nVariables:";
  for (const auto& [name, value] : next.variables) {
    lines += fmt::format(" {}={}", text::one_line(name), value);
  }
  return lines;
}

std::string advise_reconciling(const host::History& history, const std::string& reference,
                               const StoredRun& stored, Json& details) {
  details["reference"] = reference;
  std::string lines =
      "\nFind out whether it happened, run one of these, and then run the flow again:";
  for (const char* kind : {"applied", "not-applied"}) {
    const std::string command =
        reconciling_command(stored, reference, kind, history.attempts(reference));
    details["reconcile"][kind] = command;
    lines += "\n  " + command;
  }
  return lines;
}

std::string advise_acknowledging(const host::History& history, Json& details) {
  std::string lines;
  for (const checkpoint::Correction& correction : host::pending_corrections(history)) {
    details["corrections"].push_back({{"kind", name(correction.kind)}, {"text", correction.text}});
    lines += "\n  " + describe(correction);
  }
  return lines + "\nIf the flow should go on as it is, run it again with --acknowledge.";
}

}  // namespace plumbline::cli
