#include "checkpoint/cli/durable_flow.h"

#include <algorithm>

#include <fmt/core.h>

#include "checkpoint/core/rules.h"
#include "checkpoint/host/durable.h"
#include "checkpoint/host/run_lock.h"
#include "json/json.h"

namespace plumbline::cli {
namespace {

using checkpoint::Correction;
using checkpoint::Effect;
using console::Console;

std::string reconciling_command(const StoredRun& stored, const std::string& reference,
                                std::string_view kind) {
  const std::string what = fmt::format("{} {}", os::shell_word(reference), kind);
  const std::string where =
      fmt::format("--store {} --run {}", os::shell_word(*stored.store), os::shell_word(*stored.id));
  return "plumbline checkpoint effect " +
         (reference.starts_with('-') ? where + " -- " + what : what + " " + where);
}

/// Adds what the user must do before the run can go on.
void advise(Error& error, const checkpoint::Run& run, const StoredRun& stored, Console& console) {
  Json& details = console.json()["error"];
  if (details.is_null()) details = Json::object();
  if (error.code == Code::EffectUnknown) {
    const Effect* unknown = checkpoint::internal::first_unknown(run.checkpoint);
    details["reference"] = unknown->reference;
    error.message +=
        "\nFind out whether it happened, run one of these, and then run the flow again:";
    for (const char* kind : {"applied", "not-applied"}) {
      const std::string command = reconciling_command(stored, unknown->reference, kind);
      details["reconcile"][kind] = command;
      error.message += "\n  " + command;
    }
  } else if (error.code == Code::CorrectionPending) {
    for (const Correction& correction : host::pending_corrections(run)) {
      details["corrections"].push_back(
          {{"kind", name(correction.kind)}, {"text", correction.text}});
      error.message += "\n  " + describe(correction);
    }
    error.message += "\nIf the flow should go on as it is, run it again with --acknowledge.";
  }
}

host::DurableOutcome start_and_run(FlowRun& run, const DurableFlow& durable, host::Journal& journal,
                                   Console& console) {
  const FlowOptions& options = run.options;
  const auto acknowledged = journal.start(host::digest_of(run.file.listing, run.memory),
                                          durable.acknowledge, durable.stored.fresh());
  if (!acknowledged) return {{}, acknowledged.error()};
  durable.stored.check_factor(journal.run());
  for (const Correction& correction : *acknowledged) {
    Console::note("acknowledged: " + describe(correction));
  }
  const auto print = [&](std::int64_t value) {
    console.print(std::to_string(value));
    Console::flush();
  };
  const auto output = console.wants_json() ? os::Output::ToErrors : os::Output::Shared;
  return host::run_durably(run.file.listing, run.memory, journal,
                           {options.limits, output, run.trace(), print, options.engine()});
}

Result<> run_in_store(const FlowOptions& options, const DurableFlow& durable, Console& console) {
  const StoredRun& stored = durable.stored;
  if (!stored.store || !stored.id) return refuse(Code::Usage, "--store and --run go together");
  if (options.dialect != "integer") {
    return refuse(Code::Usage, "a durable flow has the integer dialect");
  }
  if (auto idle = host::check_idle(*stored.store, *stored.id); !idle) return idle;
  auto run = FlowRun::prepare(options, host::durable_vocabulary, console);
  if (!run) return std::unexpected(run.error());
  if (auto checked = run->file.check(console); !checked) return checked;

  auto store = host::Store::open(*stored.store);
  if (!store) return std::unexpected(store.error());
  const auto lock = host::lock_run(*stored.store, *stored.id);
  if (!lock) return std::unexpected(lock.error());
  host::Journal journal(*store, *stored.id);
  const host::DurableOutcome outcome = start_and_run(*run, durable, journal, console);

  Result<> reported = run->report(outcome, console, outcome.stop);
  if (!reported) {
    advise(reported.error(), journal.run(), stored, console);
    return reported;
  }
  for (const Correction& correction : host::pending_corrections(journal.run())) {
    Console::note("warning: no command was left to stop for this correction: " +
                  describe(correction));
  }
  return {};
}

}  // namespace

void DurableFlow::declare(console::Command& runner) {
  runner.flag("--acknowledge", acknowledge, "Go on past the run's corrections so far");
  stored.declare_store(runner, console::Command::Need::Optional);
  stored.declare_id(runner, console::Command::Need::Optional);
  stored.declare_ceiling_factor(runner);
}

Result<> DurableFlow::run(const FlowOptions& options, Console& console) const {
  if (stored.store || stored.id)
    return with_permanence(run_in_store(options, *this, console), console);
  return refuse(Code::Usage, "--acknowledge and --ceiling-factor need --store and --run");
}

}  // namespace plumbline::cli
