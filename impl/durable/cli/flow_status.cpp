// `plumbline flow status` (CHECKPOINT-33).
#include <fmt/format.h>

#include "console/wording.h"
#include "durable/cli/advice.h"
#include "durable/cli/commands.h"
#include "durable/host/run_lock.h"
#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

using console::Console;
using host::History;

std::string command_to_resume(const host::Start& start, const StoredRun& stored) {
  std::string command = "cd " + os::shell_word(start.folder) + " && plumbline flow run";
  for (const std::string& argument : start.arguments) command += " " + os::shell_word(argument);
  return command + " " + stored.as_options();
}

std::string why_it_stopped(const History& history, Json& json) {
  if (const auto end = host::End::of(history)) {
    json["stopped_by"] = {{"code", end->code}, {"message", end->message}};
    return "\nStopped by: " + text::one_line(end->code + ": " + end->message);
  }
  if (host::Start::of(history)) {
    return "\nStopped by: a signal, a loss of power or a failure of the store";
  }
  return "\nIt was stored without its program or how it ended, so it may have finished.";
}

std::string about_unknowns(const History& history, bool even_repeatable, const StoredRun& stored,
                           Json& json) {
  const auto unknown = history.an_unknown(even_repeatable);
  if (!unknown) return {};
  return "\nThe outcome of " + text::quote(*unknown, 400) + " is unknown." +
         advise_reconciling(history, *unknown, stored, json);
}

std::string what_to_do(const History& history, const StoredRun& stored, Json& json) {
  std::string lines = about_unknowns(history, false, stored, json);
  if (!host::pending_corrections(history).empty()) {
    lines += "\nThe run has been corrected:" + advise_acknowledging(history, json);
  }
  const auto start = host::Start::of(history);
  if (!start) return lines + "\nTo go on, run it as it was started. No finished step runs again.";
  const std::string resume = command_to_resume(*start, stored);
  json["folder"] = start->folder;
  json["resume"] = resume;
  return lines + "\nOnce what stopped it is put right, run the flow again:\n  " + resume +
         "\nIf the listing is wrong, correct it and add --amend.";
}

/// CHECKPOINT-33
Result<> status(const StoredRun& stored, Console& console) {
  // Asked on both sides of the read, so that a step under way is never shown as cut off.
  const bool was_locked = !host::check_idle(*stored.store, *stored.id);
  const auto opened = stored.load();
  if (!opened) return std::unexpected(opened.error());
  const History& history = opened->run.history();
  const auto state = state_of(history, was_locked || !host::check_idle(*stored.store, *stored.id));
  if (!state) {
    return refuse(Code::UnknownName, "no flow has used the run " + text::quote(*stored.id));
  }

  const auto [done, total, next] =
      outlook_of(history).value_or(host::Outlook{history.lists().steps.size()});
  Json& json = console.json();
  json = {{"state", *state}, {"done", done}, {"total", total ? Json(*total) : Json()}};
  std::string lines =
      fmt::format("The run {} is {}, with {} done", text::quote(*stored.id), *state,
                  total ? fmt::format("{} of {}", done, console::counted(*total, "step"))
                        : console::counted(done, "step"));
  lines += ".";
  if (next) {
    json.update({{"step", next->path}, {"command", next->command}, {"variables", Json::object()}});
    for (const auto& [name, value] : next->variables) json["variables"][name] = value;
    lines += "\nStep: " + text::one_line(next->path) + describe(*next);
  }
  if (state == "running") lines += "\nWait for it.";
  if (state == "finished") {
    // No run will come to an `ensure` that was amended away.
    const std::string unknowns = about_unknowns(history, true, stored, json);
    lines += unknowns.empty() ? "\nNothing is left to do." : unknowns;
  }
  if (state == "stopped") {
    lines += why_it_stopped(history, json);
    lines += what_to_do(history, stored, json);
  }
  console.print(lines);
  return {};
}

}  // namespace

void declare_flow_status(console::Command& flow) {
  const auto stored = std::make_shared<StoredRun>();
  console::Command command = flow.command(
      "status", "Say where a durable flow stands, and what to do next",
      "plumbline flow status --store runs.db --run demo",
      [stored](Console& console) { return with_permanence(status(*stored, console), console); });
  stored->declare_store(command, console::Command::Need::Required);
  stored->declare_id(command, console::Command::Need::Required);
}

}  // namespace plumbline::cli
