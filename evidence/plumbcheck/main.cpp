#include "common/registry.h"
#include "os/interrupt.h"
#include "plumbcheck/commands/commands.h"

namespace plumbline::evidence {
namespace {

using console::Command;

struct Options {
  VerifyOptions verify;
  FuzzOptions fuzz;
  ReplayOptions replay;
  ConformOptions conform;
  EffectsOptions effects;
  RunChoice run;
  std::string requirement;
  std::string out;
  std::string old_file;
  std::vector<std::string> shards;
};

/// Every command starts by finding what was built.
template <class Act, class... Arguments>
console::Action action(Act act, const Arguments&... arguments) {
  return [act, &arguments...](Console& console) -> Result<> {
    const auto installation = Installation::find();
    if (!installation) return std::unexpected(installation.error());
    return act(*installation, arguments..., console);
  };
}

constexpr auto required = Command::Need::Required;

void declare_checking(Command& program, Options& o) {
  program
      .command("verify", "Run the checks, and record them in a new ledger",
               "plumbcheck verify flow --profile smoke", action(verify, o.verify))
      .texts("component", o.verify.components, "The components to verify; by default, all")
      .choice("--profile", o.verify.profile, {"smoke", "core", "standard", "full"},
              "What to check, and how hard; by default standard, if that is built")
      .number("--seed", o.verify.seed, "By default, a fresh one", 0, UINT32_MAX)
      .text("--ledger", o.verify.ledger_folder, "The folder to add the run to")
      .text("--check", o.verify.only, "Run only this program, or PROGRAM/TEST")
      .text("--shard", o.verify.shard, "Run only part I of N, given as I/N")
      .name("--reuse", o.verify.reuse,
            "A ledger whose passes need not be run again, if still current",
            Command::Need::Optional)
      .flag("--refresh", o.verify.refreshes,
            "Run the checks of full too, but at this profile's effort")
      .number("--mutants", o.verify.mutants, "Try this many mutants; full tries all", 0, 100'000)
      .number("--jobs", o.verify.jobs, "How many checks to run at once", 1, most_jobs);
  program
      .command("fuzz", "Fuzz for longer, and keep what is learnt for next time",
               "plumbcheck fuzz flow_model --minutes 10", action(fuzz, o.fuzz))
      .texts("target", o.fuzz.targets, "The fuzz targets; by default, all")
      .number("--minutes", o.fuzz.minutes, "For all the targets together", 1, 100'000)
      .number("--seed", o.fuzz.seed, "By default, a fresh one", 0, UINT32_MAX)
      .text("--folder", o.fuzz.folder, "Where corpora, findings and histories are kept")
      .text("--add", o.fuzz.run_to_add,
            "Only add this ledger, of a run made elsewhere, to the totals")
      .number("--jobs", o.fuzz.jobs, "How many fuzzers to run at once", 1, most_jobs);
}

Command with_terms(Command command, Terms& terms) {
  return command.texts("--without", terms.without, "Features to leave out, with commas between")
      .name("--model", terms.model, "For a contract of your own, the shell command of its model",
            Command::Need::Optional)
      .name("--contract", terms.contract, "The folder of its page and its vectors",
            Command::Need::Optional);
}

void declare_conforming(Command& program, Options& o) {
  with_terms(
      program.command("replay", "Run a file of cases, or a fuzz input, again",
                      "plumbcheck replay case.json -- node my-engine.js", action(replay, o.replay)),
      o.replay.terms)
      .text("file", o.replay.file, "A saved case, a file of vectors, or a fuzz input", required)
      .texts("command", o.replay.command, "After --, an implementation to use instead of ours")
      .text("--target", o.replay.target, "The fuzz target, if the file's path does not name it")
      .seconds("--timeout", o.replay.timeout, "How long to wait for each answer");
  with_terms(
      program.command("conform", "Hold another implementation to the vectors and the model",
                      "plumbcheck conform flow -- node my-engine.js", action(conform, o.conform)),
      o.conform.terms)
      .text("component", o.conform.component,
            oracles::component_names() + ", or with --model any name", required)
      .texts("command", o.conform.command, "After --, the adapter and its arguments", required)
      .number("--seed", o.conform.seed, "By default, a fresh one", 0, UINT32_MAX)
      .number("--cases", o.conform.cases, "How many to generate, after the vectors", 0, UINT32_MAX)
      .seconds("--timeout", o.conform.timeout, "How long to wait for each answer")
      .seconds("--shrink", o.conform.shrink, "How long to spend on making failures small")
      .text("--ledger", o.conform.ledger_folder, "The folder to add the run to")
      .name("--expected-failures", o.conform.expected_failures, "A file of the failures to excuse",
            Command::Need::Optional)
      .texts("--only", o.conform.only, "Count only what bears on these requirements");
  program
      .command("schema", "Print the JSON Schema of a component's operations and answers",
               "plumbcheck schema flow",
               [&](Console& console) { return schema(o.conform.component, console); })
      .text("component", o.conform.component, oracles::component_names(), required);
}

void declare_effects(Command& program, EffectsOptions& o) {
  constexpr auto optional = Command::Need::Optional;
  program
      .command("effects", "Crash a program, and see if it repeats or loses an effect, or its state",
               "plumbcheck effects -- node my-workflow.js", action(effects, o))
      .texts("command", o.command, "After --, the program and its arguments", required)
      .texts("--faults", o.faults,
             "Some of effect, write, recovery, power, reply and freeze; by default the first three")
      .name("--check", o.check, "A shell command that judges the state after each crash", optional)
      .name("--setup", o.setup, "A shell command to run before each trial", optional)
      .name("--teardown", o.teardown, "A shell command to run after each trial", optional)
      .name("--reconcile", o.reconcile,
            "A shell command that tells a stopped program what happened", optional)
      .flag("--allow-in-flight", o.allows_in_flight,
            "Excuse repeating the effects that were under way")
      .flag("--allow-stop", o.allows_stop, "Excuse a program that stops after a fault")
      .seconds("--timeout", o.timeout,
               "How long to wait for each effect, and for the end; by default, as the runs suggest")
      .seconds("--budget", o.budget, "How long to spend on each fault")
      .number("--seed", o.seed, "Of a sample; by default, a fresh one", 0, UINT32_MAX)
      .number("--jobs", o.jobs,
              "How many trials to run at once; by default one for each core, if "
              "they share nothing",
              1, most_jobs / 2)
      .texts("--at", o.at, "Make only one trial, with a fault at this point, as a failure gives it")
      .text("--ledger", o.ledger_folder, "The folder to add the run to");
}

void declare_reviewing(Command& program, Options& o) {
  program
      .command("show", "Show the latest run, or one requirement and its evidence",
               "plumbcheck show FLOW-14", action(show, o.run, o.requirement))
      .text("requirement", o.requirement, "A requirement's id")
      .text("--ledger", o.run.ledger_folder, "A folder of runs, or one run");
  program
      .command("audit", "Check that a run is whole, unaltered and current",
               "plumbcheck audit evidence/ledger.jsonl", action(audit, o.run))
      .text("file", o.run.file, "A run; by default, the latest")
      .text("--ledger", o.run.ledger_folder, "The folder to find the latest run in");
  program
      .command("report", "Write a run's index.html and its pages, REPORT.md and junit.xml",
               "plumbcheck report evidence/ledger.jsonl --out report",
               action(report, o.run.file, o.out))
      .text("file", o.run.file, "A run", required)
      .text("--out", o.out, "The folder to write in", required);
  program
      .command("diff", "Say what evidence was lost or gained, or is weaker or slower",
               "plumbcheck diff evidence/ledger.jsonl run.jsonl",
               [&](Console& console) { return diff(o.old_file, o.run.file, console); })
      .text("old", o.old_file, "A run", required)
      .text("new", o.run.file, "A later run", required);
  program
      .command("merge", "Join the shards of one commit into one run",
               "plumbcheck merge shards/*.jsonl --out run.jsonl", action(merge, o.shards, o.out))
      .texts("file", o.shards, "Every shard", required)
      .text("--out", o.out, "The file to create", required);
  program
      .command("accept", "Make a run the checkout's evidence/ledger.jsonl and REPORT.md",
               "plumbcheck accept run.jsonl", action(accept, o.run.file))
      .text("file", o.run.file, "A passing standard or full run of a clean commit", required);
}

}  // namespace
}  // namespace plumbline::evidence

int main(int argc, char** argv) {
  using namespace plumbline;
  os::clean_up_on_interrupt();
  evidence::Options options;
  return console::run_program("plumbcheck", "Runs Plumbline's checks, and keeps the evidence.",
                              {argv, argv + argc}, [&](console::Command& program) {
                                evidence::declare_checking(program, options);
                                evidence::declare_conforming(program, options);
                                evidence::declare_effects(program, options.effects);
                                evidence::declare_reviewing(program, options);
                              });
}
