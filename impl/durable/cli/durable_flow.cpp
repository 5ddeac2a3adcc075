// What a store adds to `flow run`.
#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "durable/cli/advice.h"
#include "durable/cli/commands.h"
#include "durable/host/fast_engine.h"
#include "durable/host/run_lock.h"
#include "durable/host/shell.h"
#include "durable/wire/reference.h"
#include "flow/cli/commands.h"
#include "json/json.h"
#include "plumbline/internal/text.h"
#include "wire/adapter.h"

namespace plumbline::cli {
namespace {

using checkpoint::Correction;
using console::Console;
using durable::History;
using durable::Step;

struct DurableFlow {
  StoredRun stored;
  bool acknowledge = false;
  bool amend = false;
};

/// Says on a terminal how far a long run is. The commands write there too, so it prints whole
/// lines.
class FlowProgress {
 public:
  void pass(const Step& step) { done_ += step.has_an_effect() ? 1 : 0; }

  /// CHECKPOINT-33
  void show(const Step& step, const History& history) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_terminal_ || now < due_) return;
    due_ = now + std::chrono::seconds(5);
    // A list's answer may bring the end in sight.
    if (!outlook_ || (!outlook_->total && history.lists().size() != lists_)) {
      outlook_ = look_ahead(history, durable::Look::ToTheEnd);
    }
    lists_ = history.lists().size();
    const std::string of = outlook_->total ? fmt::format(" of {}", *outlook_->total) : "";
    Console::note(fmt::format("plumbline: {}{} done, now at {}", done_, of, step.path));
  }

 private:
  bool is_terminal_ = ::isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point due_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  std::uint64_t done_ = 0;
  std::size_t lists_ = 0;
  std::optional<durable::Outlook> outlook_;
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

void announce(const durable::Started& started) {
  if (started.amended) Console::note("amended the run: its finished steps are unchanged");
  if (started.moved_from) {
    Console::note("moved the run from " + text::quote_path(*started.moved_from) + " to " +
                  text::quote_path(os::real_path(".").native()));
  }
  for (const Correction& correction : started.acknowledged) {
    Console::note("acknowledged: " + describe(correction));
  }
}

durable::Walked start_and_walk(const FlowRun& run, const DurableFlow& given,
                               const host::OpenRun& journal, durable::Runner& runner,
                               Console& console) {
  const FlowOptions& options = run.options;
  const StoredRun& stored = given.stored;
  const durable::Program program{run.file.text, run.file.listing, run.memory};
  const auto started =
      runner.start(program, {given.amend, given.acknowledge, run.given, os::real_path("."),
                             options.limits, arguments_of(options), [&](const History& history) {
                               return host::check_no_command(*stored.store, *stored.id, history);
                             }});
  if (!started) return {{}, started.error(), run.memory};
  if (!journal.was_stored()) stored.say_created();
  announce(*started);
  stored.check_factor(journal.history().own);
  runner.on_wait = [] {
    Console::note("warning: another process holds the store; waiting to store a command's outcome");
  };
  const auto print = [&](std::int64_t value) {
    console.print(std::to_string(value));
    Console::flush();
  };
  const auto output = console.wants_json() ? host::Output::ToErrors : host::Output::Shared;
  FlowProgress progress;
  const auto take = [&](const Step& step) -> Result<durable::Answer> {
    auto answer = runner.skip(step);
    if (!answer) progress.show(step, journal.history());
    progress.pass(step);
    if (answer) return *answer;
    const host::Shell shell;
    return runner.take(step, [&] {
      return shell.run(step, host::mark_of(*stored.store, *stored.id, journal.history()), output);
    });
  };
  const bool is_plain = options.engine() == flow::internal::Engine::Plain;
  return walk(
      program, take,
      {options.limits, run.trace(), print, is_plain ? durable::plain_engine : host::fast_engine});
}

/// Adds what the user must do before the run can go on.
void advise(Error& error, const History& history, const DurableFlow& given, bool has_started,
            Console& console) {
  Json& details = console.json()["error"];
  if (details.is_null()) details = Json::object();
  if (error.code == Code::CorrectionPending) {
    error.message += list_corrections(history, details) + advice_to_acknowledge;
  }
  constexpr std::array of_a_command = {Code::EffectUnknown, Code::EffectNotApplied,
                                       Code::CommandFailed, Code::Limit, Code::Encoding};
  if (std::ranges::count(of_a_command, error.code) == 0) return;
  const durable::Effect* unknown =
      error.code == Code::EffectUnknown ? history.first_unknown(false) : nullptr;
  const auto next = look_ahead(history, durable::Look::ToTheNextStep).next;
  const bool is_at_fault = next && (unknown == nullptr || next->path == unknown->reference);
  if (is_at_fault) error.message += describe(*next, details);
  // CHECKPOINT-26
  if (auto quiet = host::check_no_command(*given.stored.store, *given.stored.id, history); !quiet) {
    error.message += "\nBut " + quiet.error().message;
    return;
  }
  if (unknown) {
    error.message += advise_reconciling(history, unknown->reference, given.stored, details);
  }
  if (unknown && given.amend && !has_started) {
    error.message += "\nThe run is not amended until then, so give --amend again.";
  } else if (is_at_fault) {
    error.message += "\nIf the command is wrong, correct the listing and add --amend.";
  }
}

/// CHECKPOINT-19 and CHECKPOINT-37. A run that is refused creates no store.
Result<StoredRun::Opened> open_for(const FlowRun& run, const StoredRun& stored) {
  const flow::Listing& listing = run.file.listing;
  if (std::error_code absent; !std::filesystem::exists(*stored.store, absent)) {
    const auto set = durable::check_mentions({}, {{}, listing, run.memory}, run.given, {});
    if (!set) return std::unexpected(set.error());
  }
  const bool has_a_list = std::ranges::any_of(listing.program, [](const flow::Body& body) {
    return std::ranges::count(body, host::list_opcode, &flow::Call::opcode) > 0;
  });
  return stored.create_from(run.options.file, has_a_list ? os::owner_only : os::any_mode);
}

/// CHECKPOINT-19
Result<> run_in_store(const FlowOptions& options, const DurableFlow& given, Console& console) {
  const StoredRun& stored = given.stored;
  if (!stored.store || !stored.id) return refuse(Code::Usage, "--store and --run go together");
  if (options.dialect != "integer") {
    return refuse(Code::Usage, "a durable flow has the integer dialect");
  }
  if (auto alone = host::check_no_runner(*stored.store, *stored.id); !alone) return alone;
  auto run = FlowRun::prepare(options, host::durable_vocabulary, console);
  if (!run) return std::unexpected(run.error());
  if (auto checked = run->file.check(console); !checked) return checked;

  auto opened = open_for(*run, stored);
  if (!opened) return std::unexpected(opened.error());
  const auto lock = host::lock_run(*stored.store, *stored.id);
  if (!lock) return std::unexpected(lock.error());
  durable::Runner runner(opened->run);
  durable::Walked walked = start_and_walk(*run, given, opened->run, runner, console);
  run->memory = std::move(walked.memory);

  Result<> reported = runner.end(run->report(walked, console, walked.stop));
  const History& history = opened->run.history();
  if (!reported) {
    advise(reported.error(), history, given, walked.steps > 0, console);
    return reported;
  }
  for (const Correction& correction : pending_corrections(history)) {
    Console::note("warning: no command was left to stop for this correction: " +
                  describe(correction));
  }
  return {};
}

Result<> run_flow(const FlowOptions& options, const DurableFlow& given, Console& console) {
  if (given.stored.store || given.stored.id) {
    return with_permanence(run_in_store(options, given, console), console);
  }
  if (given.stored.ceiling_factor || given.acknowledge || given.amend) {
    return refuse(Code::Usage,
                  "--acknowledge, --amend and --ceiling-factor need --store and --run");
  }
  return run_in_memory(options, console);
}

}  // namespace

void declare_durable_flow(console::Command& program) {
  const auto given = std::make_shared<DurableFlow>();
  auto [group, runner] =
      declare_flow(program, [given](const FlowOptions& options, Console& console) {
        return run_flow(options, *given, console);
      });
  runner.flag("--acknowledge", given->acknowledge, "Go on past the run's corrections so far");
  runner.flag("--amend", given->amend, "Take a changed program, if no finished step changes");
  given->stored.declare_store(runner, console::Command::Need::Optional);
  given->stored.declare_id(runner, console::Command::Need::Optional);
  given->stored.declare_ceiling_factor(runner);
  declare_flow_status(group);
}

protocol::Adapter durable_adapter() { return protocol::adapter_for<protocol::Durable>(); }

}  // namespace plumbline::cli
