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
using durable::History;
using durable::State;

std::string command_to_resume(const durable::Start& start, const StoredRun& stored) {
  std::string command = "cd " + os::shell_word(start.folder) + " && plumbline flow run";
  for (const std::string& argument : start.arguments) command += " " + os::shell_word(argument);
  return command + " " + stored.as_options();
}

std::string why_it_stopped(const History& history, Json& json) {
  if (const auto end = durable::End::of(history)) {
    json["stopped_by"] = {{"code", end->code}, {"message", end->message}};
    return "\nStopped by: " + text::one_line(end->code + ": " + end->message);
  }
  if (durable::Start::of(history)) {
    return "\nStopped by: a signal, a loss of power or a failure of the store";
  }
  return "\nIt was stored without its program or how it ended, so it may have finished.";
}

std::string how_to_resume(const History& history, const StoredRun& stored, Json& json) {
  const auto start = durable::Start::of(history);
  if (!start) return "\nTo go on, run it as it was started. No finished step runs again.";
  const std::string resume = command_to_resume(*start, stored);
  json["folder"] = start->folder;
  json["resume"] = resume;
  return "\nOnce what stopped it is put right, run the flow again:\n  " + resume +
         "\nIf the listing is wrong, correct it and add --amend.";
}

/// Of unknown effects and pending corrections. Empty if there are none to speak of.
std::string what_is_open(const History& history, State state, const StoredRun& stored, Json& json) {
  std::string lines;
  if (const durable::Effect* unknown = to_reconcile(history, state)) {
    lines = "\nThe outcome of " + text::quote(unknown->reference, 400) + " is unknown." +
            advise_reconciling(history, unknown->reference, stored, json);
  }
  if (pending_corrections(history).empty()) return lines;
  return lines + "\nThe run has been corrected:" + list_corrections(history, json) +
         advice_to_acknowledge;
}

/// CHECKPOINT-33
Result<> status(const StoredRun& stored, Console& console) {
  // Asked on both sides of the read, so that a step under way is never shown as cut off.
  const bool was_locked = !host::check_no_runner(*stored.store, *stored.id);
  const auto opened = stored.load();
  if (!opened) return std::unexpected(opened.error());
  const History& history = opened->run.history();
  const Result<> idle = host::check_idle(*stored.store, *stored.id, history);
  const auto state = state_of(history, was_locked || !idle);
  if (!state) {
    return refuse(Code::UnknownName, "no flow has used the run " + text::quote(*stored.id));
  }

  const auto [done, total, next] = look_ahead(history, durable::Look::ToTheEnd);
  Json& json = console.json();
  json = {{"state", name(*state)}, {"done", done}, {"total", total ? Json(*total) : Json()}};
  std::string lines =
      fmt::format("The run {} is {}, with {} done", text::quote(*stored.id), name(*state),
                  total ? fmt::format("{} of {}", done, console::counted(*total, "step"))
                        : console::counted(done, "step"));
  lines += ".";
  if (next) lines += "\nStep: " + text::one_line(next->path) + describe(*next, json);
  if (state == State::Running) {
    const bool is_orphaned = !idle && host::check_no_runner(*stored.store, *stored.id);
    lines += is_orphaned ? "\nIts runner has gone, but " + idle.error().message : "\nWait for it.";
  }
  if (state == State::Stopped) lines += why_it_stopped(history, json);
  const std::string open = what_is_open(history, *state, stored, json);
  lines += open.empty() && state == State::Finished ? "\nNothing is left to do." : open;
  if (state == State::Stopped) lines += how_to_resume(history, stored, json);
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
