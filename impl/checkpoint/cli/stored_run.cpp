#include "checkpoint/cli/stored_run.h"

#include <fmt/core.h>

#include "json/json.h"

namespace plumbline::cli {

using console::Command;
using console::Console;

void StoredRun::declare_store(Command& command, Command::Need need) {
  command.name("--store", store, "The file that keeps the runs", need);
}

void StoredRun::declare_id(Command& command, Command::Need need) {
  command.name("--run", id, "The run's id", need);
}

void StoredRun::declare_ceiling_factor(Command& command) {
  command.number("--ceiling-factor", ceiling_factor,
                 "If this creates the run, multiply its ceilings by 1 to 16", 1,
                 checkpoint::max_ceiling_factor);
}

checkpoint::Run StoredRun::fresh() const {
  const auto factor = static_cast<unsigned>(ceiling_factor.value_or(1));
  return {checkpoint::Checkpoint::with_ceiling_factor(factor).value()};
}

void StoredRun::check_factor(const checkpoint::Run& run) const {
  const unsigned kept = run.checkpoint.ceiling_factor();
  if (ceiling_factor.value_or(kept) == kept) return;
  Console::note(
      fmt::format("warning: the run keeps the ceiling factor {} that it was created with", kept));
}

Result<> with_permanence(Result<> outcome, Console& console) {
  if (outcome || outcome.error().code == Code::Usage) return outcome;
  const bool permanent = is_permanent(outcome.error().code);
  console.json()["error"]["permanent"] = permanent;
  std::string& message = outcome.error().message;
  message.insert(std::min(message.find('\n'), message.size()),
                 permanent ? " (permanent: retrying cannot help)" : " (retrying may help)");
  return outcome;
}

std::string describe(const checkpoint::Correction& correction) {
  std::string described = std::string(name(correction.kind)) + ": ";
  for (const char c : correction.text) described += c == '\n' ? "\n    " : std::string(1, c);
  return described;
}

}  // namespace plumbline::cli
