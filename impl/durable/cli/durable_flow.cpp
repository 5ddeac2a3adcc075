// What a store adds to `flow run`.
#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "durable/cli/advice.h"
#include "durable/cli/commands.h"
#include "durable/host/journal.h"
#include "durable/host/run_lock.h"
#include "flow/cli/commands.h"
#include "json/json.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::cli {
namespace {

using checkpoint::Correction;
using console::Console;
using host::Step;

struct DurableFlow {
  StoredRun stored;
  bool acknowledge = false;
  bool amend = false;
};

/// Says on a terminal how far a long run is. The commands write there too, so it prints whole
/// lines.
class FlowProgress {
 public:
  FlowProgress(const host::DurableProgram& program, const flow::Limits& limits)
      : program_(program), limits_(limits) {}

  void pass(const Step& step) { done_ += step.verb == Step::Verb::Probe ? 0 : 1; }

  /// CHECKPOINT-33
  void show(const Step& step, const host::History& history) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_terminal_ || now < due_) return;
    due_ = now + std::chrono::seconds(5);
    if (!outlook_) outlook_ = host::look_ahead(history, program_, limits_);
    const std::string of = outlook_->total ? fmt::format(" of {}", *outlook_->total) : "";
    Console::note(fmt::format("plumbline: {}{} done, now at {}", done_, of, step.path));
  }

 private:
  const host::DurableProgram& program_;
  flow::Limits limits_;
  bool is_terminal_ = ::isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point due_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  std::uint64_t done_ = 0;
  std::optional<host::Outlook> outlook_;
};

/// What `flow status` needs to print the same command again.
std::vector<std::string> arguments_of(const FlowOptions& options) {
  std::vector arguments = {options.file.starts_with('-') ? "./" + options.file : options.file};
  for (const std::string& setting : options.settings) {
    arguments.insert(arguments.end(), {"--set", setting});
  }
  for (const auto& [option, limit] : {std::pair("--iteration-cap", &flow::Limits::iteration_cap),
                                      {"--max-depth", &flow::Limits::max_depth},
                                      {"--max-steps", &flow::Limits::max_steps},
                                      {"--max-stack", &flow::Limits::max_stack}}) {
    if (options.limits.*limit == flow::Limits().*limit) continue;
    arguments.insert(arguments.end(), {option, std::to_string(options.limits.*limit)});
  }
  return arguments;
}

/// A `--set` that was forgotten would otherwise be amended away in silence.
void note_other_starts(const host::DurableProgram& before, const host::DurableProgram& after) {
  const std::vector<std::string>& names = after.listing.variables;
  for (std::size_t i = 0; i < before.listing.variables.size(); ++i) {
    const auto kept = std::ranges::find(names, before.listing.variables[i]);
    const std::int64_t was = before.start.variables.at(i);
    const std::int64_t is =
        kept == names.end()
            ? 0
            : after.start.variables.at(static_cast<std::size_t>(kept - names.begin()));
    if (is == was) continue;
    Console::note(fmt::format("warning: {} started at {}, and now starts at {}",
                              text::quote(before.listing.variables[i]), was, is));
  }
}

void announce(const host::Started& started, const host::DurableProgram& program,
              const StoredRun& stored) {
  if (started.created) stored.say_created();
  if (started.amended) Console::note("amended the run: its finished steps are unchanged");
  if (started.before) note_other_starts(*started.before, program);
  if (started.other_folder) {
    Console::note("warning: this run's commands have run in " +
                  text::quote_path(*started.other_folder) + ", and now run in " +
                  text::quote_path(os::real_path(".").native()));
  }
  for (const Correction& correction : started.acknowledged) {
    Console::note("acknowledged: " + describe(correction));
  }
}

host::Walked start_and_walk(const FlowRun& run, const DurableFlow& durable, host::Journal& journal,
                            Console& console) {
  const FlowOptions& options = run.options;
  const host::DurableProgram program{run.file.text, run.file.listing, run.memory};
  const auto started =
      journal.start(program, {durable.amend, durable.acknowledge, durable.stored.fresh(),
                              os::real_path("."), options.limits, arguments_of(options)});
  if (!started) return {{}, started.error(), run.memory};
  announce(*started, program, durable.stored);
  durable.stored.check_factor(journal.history().own);
  journal.on_wait = [] {
    Console::note("warning: another process holds the store; waiting to store a command's outcome");
  };
  const auto print = [&](std::int64_t value) {
    console.print(std::to_string(value));
    Console::flush();
  };
  const auto output = console.wants_json() ? os::Output::ToErrors : os::Output::Shared;
  FlowProgress progress(program, options.limits);
  const auto take = [&](const Step& step) {
    auto answer = journal.take(step.verb, step.path, [&] {
      progress.show(step, journal.history());
      return os::run_attached(step.in_shell(), output);
    });
    progress.pass(step);
    return answer;
  };
  return host::walk(program, take, {options.limits, run.trace(), print, options.engine()});
}

/// Adds what the user must do before the run can go on.
void advise(Error& error, const host::History& history, const DurableFlow& durable,
            bool has_started, Console& console) {
  Json& details = console.json()["error"];
  if (details.is_null()) details = Json::object();
  if (error.code == Code::CorrectionPending) {
    error.message += advise_acknowledging(history, details);
  }
  constexpr std::array of_a_command = {Code::EffectUnknown, Code::EffectNotApplied,
                                       Code::CommandFailed, Code::Limit};
  if (std::ranges::count(of_a_command, error.code) == 0) return;
  const auto unknown = error.code == Code::EffectUnknown ? history.an_unknown(false) : std::nullopt;
  const auto next = outlook_of(history).value_or(host::Outlook()).next;
  const bool is_at_fault = next && next->path == unknown.value_or(next->path);
  if (is_at_fault) error.message += describe(*next);
  if (unknown) error.message += advise_reconciling(history, *unknown, durable.stored, details);
  if (unknown && durable.amend && !has_started) {
    error.message += "\nThe run is not amended until then, so give --amend again.";
  } else if (is_at_fault) {
    error.message += "\nIf the command is wrong, correct the listing and add --amend.";
  }
}

/// CHECKPOINT-19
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

  const auto database = host::open_store(*stored.store, host::Access::Create);
  if (!database) return std::unexpected(database.error());
  const auto lock = host::lock_run(*stored.store, *stored.id);
  if (!lock) return std::unexpected(lock.error());
  host::Journal journal(**database, *stored.id);
  host::Walked walked = start_and_walk(*run, durable, journal, console);
  run->memory = std::move(walked.memory);

  Result<> reported = journal.end(run->report(walked, console, walked.stop));
  if (!reported) {
    advise(reported.error(), journal.history(), durable, walked.steps > 0, console);
    return reported;
  }
  for (const Correction& correction : host::pending_corrections(journal.history())) {
    Console::note("warning: no command was left to stop for this correction: " +
                  describe(correction));
  }
  return {};
}

Result<> run_flow(const FlowOptions& options, const DurableFlow& durable, Console& console) {
  if (durable.stored.store || durable.stored.id) {
    return with_permanence(run_in_store(options, durable, console), console);
  }
  if (durable.stored.ceiling_factor || durable.acknowledge || durable.amend) {
    return refuse(Code::Usage,
                  "--acknowledge, --amend and --ceiling-factor need --store and --run");
  }
  return run_in_memory(options, console);
}

}  // namespace

void declare_durable_flow(console::Command& program) {
  const auto durable = std::make_shared<DurableFlow>();
  auto [group, runner] =
      declare_flow(program, [durable](const FlowOptions& options, Console& console) {
        return run_flow(options, *durable, console);
      });
  runner.flag("--acknowledge", durable->acknowledge, "Go on past the run's corrections so far");
  runner.flag("--amend", durable->amend, "Take a changed program, if no finished step changes");
  durable->stored.declare_store(runner, console::Command::Need::Optional);
  durable->stored.declare_id(runner, console::Command::Need::Optional);
  durable->stored.declare_ceiling_factor(runner);
  declare_flow_status(group);
}

}  // namespace plumbline::cli
