#include "cases/json.h"
#include "cli/commands.h"
#include "cli/flow_run.h"
#include "host/durable/durable.h"

namespace plumbline::cli {
namespace {

using console::Command;
using console::Console;
using flow::internal::Builtin;

Result<> run_plainly(const FlowOptions& options, Console& console) {
  if (options.acknowledge || options.stored.ceiling_factor) {
    return refuse(Code::Usage, "--acknowledge and --ceiling-factor need --store and --run");
  }
  auto run = FlowRun::prepare(options, vocabulary_of(options.builtin()), console);
  if (!run) return std::unexpected(run.error());
  const auto outcome = run_builtin(options.builtin(), run->file.listing.program, run->memory,
                                   options.limits, run->trace());
  for (const std::int64_t value : run->memory.output) console.print(std::to_string(value));
  return run->report(outcome, console);
}

Result<> run(const FlowOptions& options, Console& console) {
  if (!options.stored.store && !options.stored.id) return run_plainly(options, console);
  return with_permanence(run_durable_flow(options, console), console);
}

Result<> check(const FlowOptions& options, Console& console) {
  const bool is_integer = options.builtin() == Builtin::Integer;
  const auto file = ListingFile::load(
      options.file, is_integer ? host::durable_vocabulary : vocabulary_of(options.builtin()),
      console);
  if (!file) return std::unexpected(file.error());
  console.json()["problems"] = Json::array();
  auto checked = file->check(console);
  if (checked) console.print(options.file + ": no problems");
  return checked;
}

}  // namespace

void declare_flow(Command& program) {
  const auto options = std::make_shared<FlowOptions>();
  Command flow = program.group("flow", "Run and check control-flow programs");
  const auto on_listing = [&](Command command) {
    return command.text("file", options->file, "The listing", Command::Need::Required)
        .choice("--dialect", options->dialect, {"integer", "mask"}, "What values and calls mean");
  };
  Command runner =
      on_listing(flow.command("run", "Run a listing and print its output",
                              "plumbline flow run gcd.flow --set a=1071 --set b=462",
                              [options](Console& console) { return run(*options, console); }))
          .texts("--set", options->settings, "Start a variable at a value, as NAME=N")
          .number("--iteration-cap", options->limits.iteration_cap, "The most passes of one loop")
          .number("--max-depth", options->limits.max_depth, "The most nested bodies")
          .number("--max-steps", options->limits.max_steps, "The most calls and entries in all")
          .number("--max-stack", options->limits.max_stack, "The most values on the stack")
          .flag("--trace", options->trace, "Show each call and decision on standard error")
          .flag("--acknowledge", options->acknowledge, "Go on past the run's corrections so far");
  options->stored.declare_store(runner, Command::Need::Optional);
  options->stored.declare_id(runner, Command::Need::Optional);
  options->stored.declare_ceiling_factor(runner);
  on_listing(flow.command("check", "List a listing's problems without running it",
                          "plumbline flow check gcd.flow",
                          [options](Console& console) { return check(*options, console); }));
}

}  // namespace plumbline::cli
