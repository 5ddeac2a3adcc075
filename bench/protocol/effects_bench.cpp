// `plumbcheck effects`: what it costs, and a sample of each fault on our durable flow.

#include "support.h"

namespace plumbline::bench {
namespace {

os::Command effects_command(const support::Folder& folder,
                            const std::vector<std::string>& arguments) {
  const os::Path programs = support::installation() / "bin";
  os::Command command{
      {programs / "plumbcheck", "effects", "--json", "--timeout", "60", "--ledger", folder.path()},
      {{"PATH", programs.native() + ":" + std::getenv("PATH")}}};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

Json counts_of(const std::vector<std::string>& arguments) {
  const support::Folder folder;
  return must(parse_json(output_of(effects_command(folder, arguments))))["counts"];
}

TEST(Effects, CostOfAKill) {
  covers("PROTOCOL-11", "PROTOCOL-15");
  support::describe_workload(
      "Effects: the whole command on a shell script of three effects, less the script's own time, "
      "which is "
      "taken as one run for each kill and for each calm run, with /bin/true as its effect.");
  const support::Folder folder;
  const std::string script = support::spec_path("examples/effects/marks.sh");
  const double own = seconds_of(
      {{"sh", script}, {{"PLUMBCHECK_STATE", folder.path()}, {"PLUMBCHECK_EFFECT", "/bin/true"}}});
  const auto start = os::Clock::now();
  const auto kills = counts_of({"--allow-in-flight", "--faults", "effect", "--jobs", "1", "--",
                                "sh", script})["kills"]
                         .get<double>();
  const double seconds = std::chrono::duration<double>(os::Clock::now() - start).count();
  EXPECT_EQ(kills, 9);
  support::figure("Effects: milliseconds that a kill adds to the program's own time",
                  1'000 * (seconds - ((kills + 2) * own)) / kills, 50);
}

TEST(Example, DurableFlowRepeatsNoEffectAndLosesNone) {
  covers("PROTOCOL-15", "PROTOCOL-17", "CHECKPOINT-22", "CHECKPOINT-23");
  const os::Path examples = support::spec_path("examples/effects");
  const Json counts =
      counts_of({"--faults", "effect,write,recovery,power,reply,freeze", "--budget", "0.1",
                 "--reconcile", "sh " + os::shell_word((examples / "reconcile.sh").native()), "--",
                 "sh", examples / "flow.sh"});
  EXPECT_GE(counts["reconciled"], 6);
  for (const char* fault : {"repeated", "lost", "stopped"}) EXPECT_EQ(counts[fault], 0) << fault;
  support::count_kills(counts["kills"]);
}

}  // namespace
}  // namespace plumbline::bench
