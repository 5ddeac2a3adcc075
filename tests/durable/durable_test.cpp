#include <csignal>

#include "store/schema.h"
#include "support.h"

namespace plumbline::checkpoint {
namespace {

TEST(Durable, CommandGetsItsStepAndVariablesAndNothingIsSpliced) {
  covers("CHECKPOINT-19");
  const Workplace here = with_flow(R"(main: number 1; print; number -5; var_set n
    exec "printf '%s\\n' \"$PLUMBLINE_STEP $PLUMBLINE_VAR_n $PLUMBLINE_VAR_extra\" '$n'"; number 2; print)");
  EXPECT_EQ(here.flow({"--set", "extra=7"}).output, "1\nmain:4 -5 7\n$n\n2\n");
  const auto ran =
      support::run(here.command({"flow", "run", "a.flow", "--json", "--set=extra=0"}, "other"));
  EXPECT_EQ(ran.json()["output"], Json({1, 2}));
  EXPECT_THAT(ran.errors, "created the run 'other' in 'runs.db'\nmain:4 -5 0\n$n\n");
}

TEST(Durable, BadProgramRunsNoCommandAndCreatesNoFile) {
  covers("CHECKPOINT-19");
  for (const auto& [call, code] : {std::pair("false; if 9", Code::UnresolvedBody),
                                   {R"(exec "rm -r a/${PLUMBLINE_VAR_n}")", Code::UnknownName},
                                   {R"(exec "rm -r a/$PLUMBLINE_ITEM")", Code::UnknownName}}) {
    const Workplace here = with_flow(std::string("main: APPEND; ") + call);
    EXPECT_THAT(here.flow(), ExitsWith(code));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(here.path()), {}), 1);
  }
}

TEST(Durable, VerbsNeedAStoreButCheckKnowsThem) {
  covers("CHECKPOINT-19");
  const Workplace here = with_flow("main: APPEND");
  EXPECT_THAT(support::run_plumbline({"flow", "check", here / "a.flow"}), Succeeds());
  const auto plain = support::run_plumbline({"flow", "run", here / "a.flow"});
  EXPECT_THAT(plain, ExitsWith(Code::Syntax));
  EXPECT_THAT(plain.errors, HasSubstr("--store"));
  for (const char* half :
       {"--store=x", "--run=x", "--acknowledge", "--amend", "--ceiling-factor=2"}) {
    EXPECT_THAT(support::run_plumbline({"flow", "run", here / "a.flow", half}),
                ExitsWith(Code::Usage));
  }
  EXPECT_THAT(here.flow({"--dialect", "mask"}), ExitsWith(Code::Usage));
}

TEST(Exec, UnknownIsStoredBeforeTheCommandStarts) {
  covers("CHECKPOINT-20");
  const Workplace here =
      with_flow(R"(main: exec "plumbline checkpoint show --store runs.db --run demo")");
  EXPECT_THAT(here.flow().output, HasSubstr("Unknown: main:0"));
  EXPECT_EQ(to_text(here.shown()["effects"]), R"([{"reference":"main:0","kind":"Applied"}])");
  EXPECT_EQ(to_text(here.shown()["steps"]), R"(["main:0"])");
}

TEST(Exec, Status75IsTriedAgainAndNothingBeforeItIs) {
  covers("CHECKPOINT-20", "CHECKPOINT-22");
  Workplace here = with_flow(R"flow(main: number 3; repeat pass
    pass: true; if body
    body: exec "test $PLUMBLINE_STEP != main:1@3/pass:1/body:0 || test -e ready || exit 75"; APPEND)flow");
  const auto stopped = here.flow({"--json"});
  EXPECT_THAT(stopped, ExitsWith(Code::EffectNotApplied));
  EXPECT_EQ(stopped.json()["error"]["line"], 3);
  EXPECT_EQ(here.shown()["effects"].back()["kind"], "NotApplied");
  ASSERT_EQ(here.log().size(), 2U);
  here.write("ready", "");
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1@1/pass:1/body:1", "main:1@2/pass:1/body:1",
                                      "main:1@3/pass:1/body:1"));
}

TEST(Exec, ShellThatCannotStartHadNoEffectAndGivesNoAnswer) {
  covers("CHECKPOINT-20", "CHECKPOINT-21");
  for (const auto& [listing, code] :
       {std::pair("main: APPEND", Code::EffectNotApplied),
        {R"(main: probe "true"; if yes; yes: APPEND)", Code::CommandFailed}}) {
    const Workplace here = with_flow(listing);
    os::Command without_sh = here.command({"flow", "run", "a.flow"});
    without_sh.environment["PATH"] = here.path();
    EXPECT_THAT(support::run(without_sh), ExitsWith(code));
    EXPECT_THAT(here.flow(), Succeeds());
    EXPECT_EQ(here.log().size(), 1U);
  }
}

TEST(Exec, StepsAreTheSameOnEitherEngineSoOneResumesTheOthersRun) {
  covers("CHECKPOINT-22", "FLOW-25");
  for (const auto& [first, second] : {std::pair("plain", "fast"), {"fast", "plain"}}) {
    const Workplace here = with_flow("main: number 2; repeat a; APPEND\na: APPEND");
    EXPECT_THAT(here.flow({"--engine", first, "--max-steps", "6"}), ExitsWith(Code::StepBudget));
    EXPECT_THAT(here.log(), ElementsAre("main:1@1/a:0"));
    EXPECT_THAT(here.flow({"--engine", second}), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("main:1@1/a:0", "main:1@2/a:0", "main:2"));
  }
}

TEST(Exec, AnyOtherEndStaysUnknownUntilThePrintedCommandIsRun) {
  covers("CHECKPOINT-20", "CHECKPOINT-23");
  for (const std::string ending : {"exit 1", "no-such-program", "kill -9 $$"}) {
    const Workplace here = with_flow(R"(main: exec "echo tried >>log; )" + ending + "\"; APPEND");
    const os::Command run = here.command({"flow", "run", "a.flow", "--json"}, "-it's $odd");
    ASSERT_THAT(support::run(run), ExitsWith(Code::EffectUnknown));
    const Json error = support::run(run).json()["error"];
    EXPECT_EQ(error["reference"], "main:0");
    EXPECT_THAT(here.log(), ElementsAre("tried"));

    ASSERT_THAT(here.shell(error["reconcile"]["not-applied"]), Succeeds());
    EXPECT_THAT(support::run(run), ExitsWith(Code::EffectUnknown));
    ASSERT_THAT(here.shell(error["reconcile"]["applied"]), Succeeds());
    EXPECT_THAT(support::run(run), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("tried", "tried", "main:1"));
  }
}

TEST(Exec, UnknownNotedByAnyoneStopsTheNextCommand) {
  covers("CHECKPOINT-23");
  const Workplace here = with_flow(
      R"(main: exec "plumbline checkpoint effect --store runs.db --run demo -- '-a b' unknown"; APPEND)");
  const auto ran = here.flow({"--json"});
  EXPECT_THAT(ran, ExitsWith(Code::EffectUnknown));
  EXPECT_THAT(here.log(), IsEmpty());
  ASSERT_THAT(here.shell(ran.json()["error"]["reconcile"]["applied"]), Succeeds());
  EXPECT_THAT(here.flow(), Succeeds());
}

TEST(Exec, CommandTooLongToStartIsPermanentAndOneByteLessRuns) {
  covers("CHECKPOINT-9", "CHECKPOINT-20", "CHECKPOINT-21");
  for (const std::string verb : {"exec", "probe"}) {
    const auto listing = [&](std::size_t bytes) {
      return "main: " + verb + " \"#" + std::string(bytes - 1, 'a') + '"';
    };
    Workplace here = with_flow(listing(131'072));
    const auto ran = here.flow({"--json"});
    EXPECT_THAT(ran, ExitsWith(Code::Limit));
    EXPECT_EQ(ran.json()["error"]["permanent"], true);
    EXPECT_EQ(here.shown()["unknowns"], 0);
    here.write_flow(listing(131'071));
    EXPECT_THAT(here.flow({"--amend"}), Succeeds());
  }
}

TEST(Probe, ThatDiesOrCannotBeRunHasNoAnswerAndIsAskedAgain) {
  covers("CHECKPOINT-21");
  for (const std::string ending :
       {"kill -9 $$", "grep -q a missing", "no-such-program", "exit 255"}) {
    Workplace here =
        with_flow("main: probe \"test -e up && exit; " + ending + "\"; not; if pay\npay: APPEND");
    const auto ran = here.flow({"--json"});
    EXPECT_THAT(ran, ExitsWith(Code::CommandFailed)) << ending;
    EXPECT_EQ(ran.json()["error"]["permanent"], false);
    here.write("up", "");
    EXPECT_THAT(here.flow(), Succeeds());
    EXPECT_THAT(here.log(), IsEmpty()) << ending;
  }
  const Workplace here = with_flow("main: probe \"exit 1\"; not; if pay\npay: APPEND");
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:2/pay:0"));
}

TEST(Ensure, IsTriedAgainAfterAFailureOrAKillWithNoReconciling) {
  covers("CHECKPOINT-32");
  for (const std::string ending : {"exit 1", "exit 75", "kill -9 $$", "kill -9 $PPID"}) {
    Workplace here = with_flow("main: APPEND; ensure \"echo tried >>log; test -e up || " + ending +
                               "\"; APPEND");
    const auto ran = here.flow({"--json"});
    if (ran.exit.signal == 0) EXPECT_EQ(ran.json()["error"]["permanent"], false) << ending;
    EXPECT_FALSE(here.status().contains("reconcile"));
    here.write("up", "");
    EXPECT_THAT(here.flow(), Succeeds());
    EXPECT_THAT(here.flow(), Succeeds());
    EXPECT_THAT(here.log(), ElementsAre("main:0", "tried", "tried", "main:2")) << ending;
    EXPECT_EQ(here.shown()["unknowns"], 0);
  }
}

TEST(Ensure, ThatFailedAndBecameAnExecMustBeReconciled) {
  covers("CHECKPOINT-32", "CHECKPOINT-31");
  Workplace here = with_flow(R"(main: ensure "echo tried >>log; exit 1")");
  ASSERT_THAT(here.flow(), ExitsWith(Code::CommandFailed));
  ASSERT_THAT(here.checkpoint({"evidence", "e"}), Succeeds());
  EXPECT_THAT(here.checkpoint({"claim", "e"}), ExitsWith(Code::EffectUnknown));
  here.write_flow("main: APPEND");
  const auto ran = here.flow({"--amend", "--json"});
  ASSERT_THAT(ran, ExitsWith(Code::EffectUnknown));
  ASSERT_THAT(here.shell(ran.json()["error"]["reconcile"]["not-applied"]), Succeeds());
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("tried", "main:0"));
}

TEST(Resume, OnlyARealChangeIsProgramChanged) {
  covers("CHECKPOINT-24");
  Workplace here = with_flow(R"(main: var_get n; number -1; exec "echo a >>log")");
  ASSERT_THAT(here.flow({"--set", "x=1", "--set", "y=2"}), Succeeds());
  const std::vector<std::string> same = {"--set", "y=2", "--set",       "n=0",
                                         "--set", "x=1", "--max-steps", "9"};
  EXPECT_THAT(here.flow({"--set", "x=1", "--set", "y=3"}), ExitsWith(Code::ProgramChanged));
  for (const char* changed : {R"(main: var_get n; number -1; exec "echo b >>log")",
                              R"(main: var_get n; number -2; exec "echo a >>log")",
                              R"(main: var_get n; number -1; probe "echo a >>log")",
                              R"(start: var_get n; number -1; exec "echo a >>log")"}) {
    here.write("a.flow", changed);
    EXPECT_THAT(here.flow(same), ExitsWith(Code::ProgramChanged)) << changed;
  }
  here.write("a.flow", "# note\r\nmain:\r\n  VAR_GET n\r\n  number -1 ;  exec \"echo a >>log\"");
  EXPECT_THAT(here.flow(same), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("a"));
}

TEST(Resume, FlowThatTheFirstFormatStoredGoesOnWhereItStopped) {
  covers("CHECKPOINT-13", "CHECKPOINT-22", "CHECKPOINT-24");
  Workplace here;
  here.write("a.flow", golden("demo.flow"));
  here.write("runs.db", golden("runs.db"));
  here.write("ready", "");
  EXPECT_THAT(here.flow({"--set", "n=3"}), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1@2/pass:1/early:1", "main:1@3/pass:1/late:0"));
}

TEST(Correction, StopsEveryRunBeforeItsNextCommandUntilItIsAcknowledged) {
  covers("CHECKPOINT-25");
  const std::string correct =
      R"(exec "plumbline checkpoint correct refusal 'No e-mail' --store runs.db --run demo"; )";
  const Workplace here = with_flow("main: " + correct + "APPEND; " + correct +
                                   R"(probe "echo asked >>log"; )" + correct);
  EXPECT_THAT(here.flow().errors, HasSubstr("Refusal: No e-mail"));
  const auto again = here.flow({"--json"});
  EXPECT_THAT(again, ExitsWith(Code::CorrectionPending));
  EXPECT_EQ(to_text(again.json()["error"]["corrections"]),
            R"([{"kind":"Refusal","text":"No e-mail"}])");
  EXPECT_THAT(here.log(), IsEmpty());

  EXPECT_THAT(here.flow({"--acknowledge"}), ExitsWith(Code::CorrectionPending));
  EXPECT_THAT(here.log(), ElementsAre("main:1"));
  const auto last = here.flow({"--acknowledge"});
  EXPECT_THAT(last, Succeeds());
  EXPECT_THAT(last.errors,
              testing::AllOf(HasSubstr("acknowledged: Refusal"), HasSubstr("warning: ")));
  EXPECT_THAT(here.log(), ElementsAre("main:1", "asked"));
}

TEST(Runners, SecondOfOneRunIsBusyBeforeAnyOtherCheck) {
  covers("CHECKPOINT-26", "CHECKPOINT-18", "CHECKPOINT-9");
  Workplace here = with_flow(R"(main: exec "echo started; read _; echo $PLUMBLINE_STEP >>log")");
  os::Child first = must(os::Child::start(here.command({"flow", "run", "a.flow"})));
  const auto deadline = in_half_a_minute();
  ASSERT_EQ(must(first.read_line(deadline)), "started");

  const auto second = here.flow({"--json"});
  EXPECT_THAT(second, ExitsWith(Code::RunBusy));
  EXPECT_EQ(second.json()["error"]["permanent"], false);
  std::filesystem::create_symlink("runs.db", here / "alias.db");
  EXPECT_THAT(support::run_plumbline(
                  {"flow", "run", "absent.flow", "--store", here / "alias.db", "--run", "demo"}),
              ExitsWith(Code::RunBusy));
  EXPECT_THAT(here.checkpoint({"import", here.write("x.run", golden("empty.run")), "--force"}),
              ExitsWith(Code::RunBusy));
  EXPECT_THAT(here.checkpoint({"evidence", "meanwhile"}), Succeeds());
  EXPECT_THAT(support::run(here.command({"flow", "run", "a.flow"}, "another")), Succeeds());

  EXPECT_TRUE(first.finish(deadline).exit.succeeded());
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_EQ(here.log().size(), 2U);
  EXPECT_EQ(here.shown()["evidence"].size(), 1U);
}

TEST(Runners, RunThatIsDeletedUnderItsRunnerIsNotStartedAfresh) {
  covers("CHECKPOINT-16");
  const Workplace here = with_flow(R"(main: exec "echo started; read _; true"; APPEND)");
  os::Child runner = must(os::Child::start(here.command({"flow", "run", "a.flow"})));
  const auto deadline = in_half_a_minute();
  ASSERT_EQ(must(runner.read_line(deadline)), "started");
  run_sql(here / "runs.db", "DELETE FROM runs");
  EXPECT_THAT(runner.finish(deadline), ExitsWith(Code::StoreDamaged));
  EXPECT_THAT(here.log(), IsEmpty());
}

TEST(Runners, ProbeOfARunThatWasDeletedIsNotAsked) {
  covers("CHECKPOINT-16");
  const Workplace here;
  const auto database = must(host::open_store(here / "runs.db", host::Access::Create));
  StoredRunner journal(*database);
  must(journal.start(program_of("main:"), {}));
  run_sql(here / "runs.db", "DELETE FROM runs; DELETE FROM journal");
  const auto ask = [] {
    ADD_FAILURE() << "it was asked";
    return durable::Ending{};
  };
  EXPECT_THAT(journal.take({durable::Step::Verb::Probe, "main:0"}, ask),
              IsRefused(Code::StoreDamaged));
}

TEST(Readme, ExampleIsKilledReconciledAndResumed) {
  covers("CHECKPOINT-22", "CHECKPOINT-23");
  Workplace here;
  here.write("a.flow", support::contents(support::spec_path("examples/checkpoint/invoices.flow")));
  os::Command crashing = here.command({"flow", "run", "a.flow"});
  crashing.environment["CRASH_AT"] = "2";
  const auto first = support::run(crashing);
  EXPECT_EQ(first.exit.signal, SIGKILL);
  EXPECT_EQ(first.output, "sent invoice 1\nsent invoice 2\n");
  EXPECT_THAT(here.flow().errors,
              HasSubstr("plumbline checkpoint effect main:1@2/send:2 applied --store " +
                        here / "runs.db" + " --run demo --if-unknown\n"));
  EXPECT_THAT(here.checkpoint({"effect", "main:1@2/send:2", "applied"}), Succeeds());
  EXPECT_EQ(here.flow().output, "sent invoice 3\n");
}

}  // namespace
}  // namespace plumbline::checkpoint
