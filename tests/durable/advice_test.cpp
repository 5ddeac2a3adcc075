// What a flow tells its user, and that following it is safe.
#include "support.h"

namespace plumbline::checkpoint {
namespace {

constexpr const char* second_of_three_fails = R"(main: var_get count; repeat body
    body: number 1; var_change n; exec "echo $PLUMBLINE_VAR_n >>log; test $PLUMBLINE_VAR_n != 2")";

std::string listed(const Workplace& here, const std::string& option = "--") {
  return support::run_plumbline({"checkpoint", "list", "--store", here / "runs.db", option}).output;
}

TEST(Status, OfAStoppedRunGivesCommandsThatCarryItToItsEndFromAnyFolder) {
  covers("CHECKPOINT-33", "CHECKPOINT-23", "CHECKPOINT-17");
  const Workplace here = with_flow(second_of_three_fails);
  ASSERT_THAT(here.flow({"--set", "count=3", "--max-steps", "99"}), ExitsWith(Code::EffectUnknown));
  const Json status = here.status();
  EXPECT_EQ(status["state"], "stopped");
  EXPECT_EQ(status["done"], 1);
  EXPECT_EQ(status["total"], 3);
  EXPECT_EQ(status["step"], "main:1@2/body:2");
  EXPECT_EQ(status["variables"], Json({{"n", 2}}));
  EXPECT_EQ(status["stopped_by"]["code"], "EffectUnknown");
  EXPECT_THAT(status["resume"], HasSubstr("--max-steps 99"));
  EXPECT_THAT(support::run(here.command({"flow", "status"})).output,
              testing::AllOf(HasSubstr("is stopped, with 1 of 3 steps done."),
                             HasSubstr("\nCommand: echo $PLUMBLINE_VAR_n"),
                             HasSubstr("\n  " + status["resume"].get<std::string>() + "\n")));
  EXPECT_THAT(listed(here), HasSubstr("demo: stopped, steps 1,"));

  const Workplace elsewhere;
  ASSERT_THAT(elsewhere.shell(status["reconcile"]["applied"]), Succeeds());
  const auto resumed = elsewhere.shell(status["resume"]);
  EXPECT_THAT(resumed, Succeeds());
  EXPECT_THAT(resumed.errors, IsEmpty());
  EXPECT_THAT(here.log(), ElementsAre("1", "2", "3"));
  EXPECT_EQ(to_text(here.status()), R"({"state":"finished","done":3,"total":3})");
  EXPECT_THAT(listed(here, "--json"), HasSubstr(R"("state":"finished")"));
}

TEST(Status, OfALiveRunNamesItsCommandAndOffersNoReconciling) {
  covers("CHECKPOINT-33", "CHECKPOINT-23");
  for (const std::string verb : {"exec", "probe"}) {
    const Workplace here = with_flow("main: APPEND; " + verb + " \"echo started; read _\"");
    os::Child runner = must(os::Child::start(here.command({"flow", "run", "a.flow"})));
    ASSERT_EQ(must(runner.read_line(in_half_a_minute())), "started");
    const Json running = here.status();
    EXPECT_EQ(running["state"], "running");
    EXPECT_EQ(running["command"], "echo started; read _");
    EXPECT_FALSE(running.contains("reconcile"));
    EXPECT_THAT(listed(here), HasSubstr("demo: running,"));
    EXPECT_THAT(here.checkpoint({"effect", "main:1", "not-applied", "--if-unknown"}),
                ExitsWith(verb == "exec" ? Code::RunBusy : Code::UnknownName));

    runner.kill();
    const Json killed = here.status();
    EXPECT_EQ(killed["state"], "stopped");
    EXPECT_EQ(killed["step"], "main:1");
    EXPECT_EQ(killed.contains("reconcile"), verb == "exec");
  }
}

TEST(Status, OfWhatIsNoFlowsRunIsRefusedAndAPendingCorrectionIsShown) {
  covers("CHECKPOINT-33");
  const Workplace here = with_flow("main: APPEND");
  EXPECT_EQ(here.status()["error"]["code"], "UnknownName");
  ASSERT_THAT(here.checkpoint({"correct", "refusal", "Not yet"}), Succeeds());
  EXPECT_EQ(here.status()["error"]["code"], "UnknownName");
  ASSERT_THAT(here.flow(), ExitsWith(Code::CorrectionPending));
  EXPECT_EQ(here.status()["corrections"][0]["text"], "Not yet");
}

TEST(Progress, OfALongRunIsShownOnlyOnATerminal) {
  covers("CHECKPOINT-33");
  const Workplace here = with_flow(R"(main: exec "sleep 1"; APPEND; APPEND)");
  const std::string run = "plumbline flow run a.flow --store runs.db --run ";
  const auto ran = here.shell(run + "piped & script -qec '" + run + "seen' /dev/null; wait");
  EXPECT_THAT(ran.output, testing::ContainsRegex("plumbline: [01] of 3 done, now at main:[01]"));
  EXPECT_EQ(ran.errors, "created the run 'piped' in 'runs.db'\n");
}

TEST(Reconcile, PrintedCommandNamesItsRunAndStoreWhateverTheirBytes) {
  covers("CHECKPOINT-23", "CLI-3");
  for (const auto& [id, store] : std::vector<std::array<std::string, 2>>{
           {"job\r", "a\xff b.db"}, {"two\nlines\n", "\x1b[2J\t'.db"}, {"--json", "-\n/$(x).db"}}) {
    const Workplace here = with_flow(R"(main: exec "echo once >>log; exit 1")");
    os::Command run = here.command({"", ""});
    run.arguments = {run.arguments[0], "flow", "run", "a.flow", "--store=" + store, "--run=" + id};
    const std::string errors = support::run(run).errors;
    const std::size_t line = errors.find("\n  plumbline ") + 1;
    const Workplace elsewhere;
    EXPECT_THAT(elsewhere.shell(errors.substr(line, errors.find('\n', line) - line)), Succeeds());
    EXPECT_THAT(support::run(run), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("once"));
  }
}

TEST(Reconcile, PrintedCommandIsRefusedWhereItsEffectIsNotUnknown) {
  covers("CHECKPOINT-23");
  const Workplace here = with_flow(R"(main: exec "echo once >>log; exit 1")");
  const std::vector<std::string> reconcile = {"effect", "main:0", "applied", "--if-unknown"};
  EXPECT_THAT(here.checkpoint(reconcile), ExitsWith(Code::UnknownName));
  EXPECT_FALSE(std::filesystem::exists(here / "runs.db"));
  ASSERT_THAT(support::run(here.command({"checkpoint", "complete", "a"}, "other")), Succeeds());
  EXPECT_THAT(here.checkpoint(reconcile), ExitsWith(Code::UnknownName));
  EXPECT_THAT(listed(here), Not(HasSubstr("demo")));

  const Json commands = here.flow({"--json"}).json()["error"]["reconcile"];
  EXPECT_THAT(here.shell(commands["applied"]), Succeeds());
  EXPECT_THAT(here.shell(commands["applied"]), Succeeds());
  EXPECT_THAT(here.shell(commands["not-applied"]), ExitsWith(Code::UnknownName));
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("once"));
}

TEST(Reconcile, NotAppliedOfAnEarlierAttemptIsRefused) {
  covers("CHECKPOINT-23");
  const Workplace here = with_flow(R"(main: exec "exit 1")");
  const auto not_applied = [&] {
    return here.flow({"--json"}).json()["error"]["reconcile"]["not-applied"];
  };
  const std::string first = not_applied();
  ASSERT_THAT(here.shell(first), Succeeds());
  const std::string second = not_applied();
  EXPECT_THAT(here.shell(first), ExitsWith(Code::UnknownName));
  EXPECT_THAT(here.shell(second), Succeeds());
}

TEST(Status, OfAFinishedRunShowsAnEnsureThatWasAmendedAway) {
  covers("CHECKPOINT-33", "CHECKPOINT-31");
  Workplace here = with_flow(R"(main: ensure "false"; var_get k)");
  ASSERT_THAT(here.flow({"--set", "k=7"}), ExitsWith(Code::CommandFailed));
  here.write_flow("main: var_get k");
  EXPECT_THAT(here.flow().errors, HasSubstr("start with no k in place of k=7"));
  EXPECT_THAT(here.flow({"--amend"}), ExitsWith(Code::ProgramChanged));
  EXPECT_THAT(here.flow({"--amend", "--set", "k=0"}), Succeeds());
  EXPECT_EQ(here.status()["state"], "finished");
  EXPECT_THAT(here.shell(here.status()["reconcile"]["not-applied"]), Succeeds());
  EXPECT_EQ(here.shown()["unknowns"], 0);
}

TEST(Warning, EachCommandThatCreatesARunSaysSoAndNoOtherDoes) {
  covers("CHECKPOINT-17");
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"checkpoint", "effect", "a", "applied"},
                                             {"checkpoint", "import", "sample.run", "--force"},
                                             {"flow", "run", "a.flow"}}) {
    Workplace here = with_flow("main: APPEND");
    here.write("sample.run", golden("sample.run"));
    EXPECT_EQ(support::run(here.command(words)).errors, "created the run 'demo' in 'runs.db'\n");
    EXPECT_THAT(support::run(here.command(words)).errors, IsEmpty());
  }
}

TEST(Folder, OtherThanTheRunsIsRefusedUntilAnAmendmentMovesIt) {
  covers("CHECKPOINT-22");
  Workplace here = with_flow(R"(main: exec "echo $PWD >>../log; exit 75")");
  const auto run_in = [&](const std::string& folder, const std::string& more = {}) {
    return here.shell("mkdir -p " + folder + "; cd " + folder +
                      "; plumbline flow run ../a.flow --store ../runs.db --run demo" + more);
  };
  ASSERT_THAT(run_in("a"), ExitsWith(Code::EffectNotApplied));
  EXPECT_THAT(run_in("b").errors, HasSubstr("run in '" + here / "a" + "', not in '" + here / "b'"));
  EXPECT_THAT(run_in("b", " --amend").errors, HasSubstr("moved the run from '" + here / "a'"));
  EXPECT_THAT(run_in("b"), ExitsWith(Code::EffectNotApplied));
  EXPECT_THAT(run_in("a"), ExitsWith(Code::ProgramChanged));
  EXPECT_THAT(here.log(), ElementsAre(here / "a", here / "b", here / "b"));
}

TEST(Status, ShowsAPendingCorrectionWhileTheRunRunsAndOnceItHasFinished) {
  covers("CHECKPOINT-33");
  const Workplace here =
      with_flow(R"(main: exec "p() { plumbline $* --store runs.db --run demo; }; )"
                R"(p checkpoint correct refusal Stop; p flow status")");
  EXPECT_THAT(here.flow().output, testing::ContainsRegex("is running.*Refusal: Stop"));
  EXPECT_EQ(here.status()["corrections"][0]["text"], "Stop");
}

TEST(Warning, VariableThatTheShellCannotNameIsPointedOut) {
  covers("CHECKPOINT-19");
  const Workplace here = with_flow("main: var_get größe; var_get size; APPEND");
  EXPECT_THAT(
      here.flow({"--set", "数=1"}).errors,
      testing::AllOf(HasSubstr("read the variable 'größe'"), HasSubstr("read the variable '数'"),
                     Not(HasSubstr("read the variable 'size'"))));
  EXPECT_THAT(support::run_plumbline({"flow", "check", here / "a.flow"}).errors,
              HasSubstr("größe"));
}

TEST(Output, NoNameForgesALine) {
  covers("CLI-3", "CHECKPOINT-17");
  Workplace here;
  const std::string name = "x\n  forged\r\xE2\x80\xA8";
  here.write(name, R"(main: exec "exit 1")");
  std::string said;
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"flow", "run", name},
                                             {"checkpoint", "complete", name},
                                             {"checkpoint", "evidence", name},
                                             {"checkpoint", "effect", name, "unknown"},
                                             {"checkpoint", "correct", "refusal", "x\n  forged"},
                                             {"checkpoint", "import", name},
                                             {"checkpoint", "show"},
                                             {"flow", "status"}}) {
    const auto ran = support::run(here.command(words, name));
    said += ran.output + ran.errors;
  }
  said += listed(here);
  EXPECT_THAT(said, HasSubstr(R"(  Unknown: x\x0a  forged\x0d\xe2\x80\xa8)"));
  EXPECT_THAT(said, Not(testing::ContainsRegex("\n *forged|\r")));
}

}  // namespace
}  // namespace plumbline::checkpoint
