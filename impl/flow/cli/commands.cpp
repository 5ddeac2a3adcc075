#include "flow/cli/commands.h"

#include "flow/cli/name_warnings.h"
#include "flow/host/durable_vocabulary.h"
#include "flow/wire/reference.h"
#include "plumbline/internal/text.h"
#include "wire/adapter.h"

namespace plumbline::cli {
namespace {

using console::Command;
using console::Console;
using flow::internal::Builtin;

/// FLOW-26
Result<> check(const FlowOptions& options, Console& console) {
  const bool is_integer = options.builtin() == Builtin::Integer;
  const auto file = ListingFile::load(
      options.file, is_integer ? host::durable_vocabulary : vocabulary_of(options.builtin()),
      console);
  if (!file) return std::unexpected(file.error());
  for (const std::string& warning : check_warnings(file->listing)) {
    Console::note("warning: " + warning);
  }
  console.json()["problems"] = Json::array();
  auto checked = file->check(console);
  if (checked) console.print(text::one_line(options.file) + ": no problems");
  return checked;
}

}  // namespace

/// FLOW-25
Result<> run_in_memory(const FlowOptions& options, Console& console) {
  auto run = FlowRun::prepare(options, vocabulary_of(options.builtin()), console);
  if (!run) return std::unexpected(run.error());
  const auto outcome = run_builtin(options.engine(), options.builtin(), run->file.listing.program,
                                   run->memory, options.limits, run->trace());
  for (const std::int64_t value : run->memory.output) console.print(std::to_string(value));
  return run->report(outcome, console);
}

FlowCommands declare_flow(Command& program,
                          const std::function<Result<>(const FlowOptions&, Console&)>& run) {
  const auto options = std::make_shared<FlowOptions>();
  Command flow = program.group("flow", "Run and check control-flow programs");
  const auto on_listing = [&](Command command) {
    return command.text("file", options->file, "The listing", Command::Need::Required)
        .choice("--dialect", options->dialect, {"integer", "mask"}, "What values and calls mean");
  };
  const Command runner =
      on_listing(flow.command("run", "Run a listing and print its output",
                              "plumbline flow run gcd.flow --set a=1071 --set b=462",
                              [=](Console& console) { return run(*options, console); }))
          .choice("--engine", options->engine_name, {"plain", "fast"}, "Both give the same results")
          .texts("--set", options->settings, "Start a variable at a value, as NAME=N")
          .number("--iteration-cap", options->limits.iteration_cap, "The most passes of one loop")
          .number("--max-depth", options->limits.max_depth, "The most nested bodies")
          .number("--max-steps", options->limits.max_steps, "The most calls and entries in all")
          .number("--max-stack", options->limits.max_stack, "The most values on the stack")
          .flag("--trace", options->trace, "Show each call and decision on standard error");
  on_listing(flow.command("check", "List a listing's problems without running it",
                          "plumbline flow check gcd.flow",
                          [options](Console& console) { return check(*options, console); }));
  return {flow, runner};
}

protocol::Adapter flow_adapter() {
  using protocol::FastFlow, protocol::PlainFlow, protocol::session_of;
  return {cases::Flow::name,
          FastFlow::capabilities,
          {{FastFlow::engine, session_of<FastFlow>}, {PlainFlow::engine, session_of<PlainFlow>}}};
}

}  // namespace plumbline::cli
