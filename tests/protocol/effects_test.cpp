// The verdicts of `plumbcheck effects`, and what it says of them.
#include "effects.h"

#include <thread>

namespace plumbline {
namespace {

const std::string marks_before = "for n in a b; do [ -e $n ] || { : >$n; send $n; }; done";
const std::string stops_in_doubt =
    "for n in a b; do [ -e $n ] && continue; [ -e $n.begun ] && exit 7; : >$n.begun; send $n; : "
    ">$n; done";

TEST(Effects, MarkingAfterRepeatsAndItsReplayDoesSoAgain) {
  covers("PROTOCOL-15", "PROTOCOL-19");
  const Runner runner;
  const auto ran = try_effects(runner, marks_after, {});
  ASSERT_THAT(ran, ExitsWith(Code::CheckFailed));
  const Json result = ran.json();
  EXPECT_EQ(result["faults"]["effect"]["tried"], 6);
  EXPECT_EQ(result["faults"]["write"]["tried"], 4);
  EXPECT_GT(result["faults"]["recovery"]["failed"], 0);
  EXPECT_EQ(outcome_of(result), "repeated ");
  const Json timeline = {"started",
                         "made a",
                         "killed just after 'a', before its call returned",
                         "started again",
                         "made a",
                         "called: create a",
                         "made b",
                         "called: create b",
                         "exited with status 0",
                         "in all: a a b; repeated: a"};
  EXPECT_EQ(result["shortest"]["timeline"], timeline);
  EXPECT_THAT(support::contents(result["report"].get<std::string>()),
              testing::AllOf(HasSubstr("in all: a a b"), HasSubstr("Use a key")));
  EXPECT_THAT(runner.plumbcheck({"audit", result["ledger"]}), Succeeds());
  const auto again = support::run(
      {{"sh", "-c", "bin/" + result["shortest"]["replay"].get<std::string>()}, {}, runner.path()});
  EXPECT_THAT(again.errors, HasSubstr("1 trial: 1 repeated"));
  EXPECT_TRUE(runner.has_left_no_temporary_folder());
}

TEST(Effects, KillReachesAProcessThatLeftTheGroupAndItsParent) {
  covers("PROTOCOL-15");
  const std::string job =
      R"(sh -c 'echo $$ >>"$0/pids"; [ -e a ] || "$PLUMBCHECK_EFFECT" a; : >a' "$top")";
  for (const std::string& script : {"timeout 60 " + job + "; exit", "exec setsid " + job,
                                    "(setsid " + job + " &); until [ -e a ]; do sleep .01; done"}) {
    for (const char* faults : {"effect", "effect,write"}) {
      const Runner runner;
      const auto ran = try_effects(runner, script, {"--faults", faults});
      EXPECT_EQ(outcome_of(ran.json()), "repeated ") << script;
      EXPECT_EQ(ran.json()["shortest"]["moment"], "after") << script;
      EXPECT_TRUE(runner.has_left_no_child()) << script;
    }
  }
}

TEST(Effects, InFlightExcusesOnlyARepeatOfTheEffectThatWasUnderWay) {
  covers("PROTOCOL-15");
  EXPECT_EQ(outcome_of(under("effect,write", marks_after, {"--allow-in-flight"})), "pass");
  EXPECT_EQ(outcome_of(under("effect", "send a; send b", {"--allow-in-flight"})), "repeated ");
  EXPECT_EQ(outcome_of(under("effect", "send a; send a", {"--allow-in-flight"})), "repeated ");
  EXPECT_EQ(outcome_of(under("effect", marks_before, {"--allow-in-flight"})), "lost ");
}

TEST(Effects, StepsSideBySideAreAllInFlightButNoMoreThanCanBeOpen) {
  covers("PROTOCOL-15");
  const std::string step = "step() { [ -e $1 ] || { send $1; sleep .05; : >$1; }; }; ";
  const Json both = under("effect", step + "step a & step b; wait", {"--allow-in-flight"});
  EXPECT_EQ(outcome_of(both), "pass");
  // One of them is first, and is still asleep when the other has happened.
  EXPECT_GE(both["counts"]["excused"], 3);
  for (const char* batch : {"[ -e d ] || { send a & send b; wait; send c; : >d; }",
                            "[ -e d ] || { { send a; send b; } & send c; wait; : >d; }"}) {
    EXPECT_EQ(outcome_of(under("effect", batch, {"--allow-in-flight"})), "repeated ") << batch;
  }
}

TEST(Effects, StoppingPassesOnlyIfAllowedOrReconciled) {
  covers("PROTOCOL-15");
  EXPECT_EQ(outcome_of(under("effect", stops_in_doubt)), "stopped ");
  EXPECT_EQ(outcome_of(under("effect", stops_in_doubt, {"--allow-stop"})), "pass");
  const auto told = [&](const std::string& how) {
    return outcome_of(under("effect,write", stops_in_doubt, {"--reconcile", in_the_state(how)}));
  };
  EXPECT_EQ(told("rm *.begun; while read -r n; do : >$n; done"), "pass");
  // It takes `$2` to be about whichever step is in doubt.
  EXPECT_EQ(
      told("for n in a b; do [ $2 = not-applied ] || [ ! -e $n.begun ] || : >$n; done; rm *.begun"),
      "pass");
  EXPECT_EQ(told("rm *.begun"), "repeated ");
  EXPECT_EQ(told("true"), "stopped ");
}

TEST(Effects, HangAndAnEffectThatNoCalmRunMadeAreFailingTrials) {
  covers("PROTOCOL-15", "PROTOCOL-18");
  const Json hung = under("effect", "mkdir lock || sleep 99; send a",
                          {"--timeout", "2", "--at", "effect:before:1:a", "--allow-stop"});
  EXPECT_EQ(outcome_of(hung), "hung ");
  EXPECT_THAT(hung["shortest"]["timeline"].dump(), HasSubstr("killed just before 'a'"));
  const Json other = under("effect", "mkdir lock || send alarm; send a --key k");
  EXPECT_EQ(outcome_of(other), "unexpected ");
}

TEST(Effects, CallsWithOneKeyHappenOnce) {
  covers("PROTOCOL-16");
  EXPECT_EQ(outcome_of(under("effect,reply", "send a --key k --payload p && send b --key=j")),
            "pass");
  const Json changed = under("effect", "send a --key $$");
  EXPECT_EQ(outcome_of(changed), "repeated ");
  EXPECT_THAT(changed["shortest"]["remedy"].dump(), HasSubstr("key that survives"));
  EXPECT_EQ(outcome_of(under("effect", "send a --key k --payload $$", {"--allow-in-flight"})),
            "diverged ");
  EXPECT_EQ(outcome_of(under("effect", "send a --key k; send b --key k")), "CheckFailed");
  for (const char* wrong : {"send a --payload p", "send a --key", "send a --key ''", "send a b"}) {
    EXPECT_EQ(outcome_of(under("effect", wrong)), "CommandFailed") << wrong;
  }
}

TEST(Effects, SampleSaysHowManyOfHowManyAndItsSeedRepeatsIt) {
  covers("PROTOCOL-18");
  const auto sample = [](const char* seed) {
    return under(
        "write", "send a --key k; for n in $(seq 40); do : >$n; done",
        {"--budget", "0.001", "--seed", seed, "--check", in_the_state("[ -e 40 ] || [ ! -e 2 ]")});
  };
  const Json first = sample("1");
  EXPECT_EQ(first["faults"]["write"]["tried"], 9);
  EXPECT_EQ(first["faults"]["write"]["of"], 41);
  EXPECT_EQ(sample("1")["shortest"]["timeline"], first["shortest"]["timeline"]);
  EXPECT_NE(sample("2")["shortest"]["timeline"], first["shortest"]["timeline"]);
}

TEST(Effects, TrialsRunOneAtATimeIfTheyShareSomething) {
  covers("PROTOCOL-18");
  const auto jobs = [](const std::string& script) {
    const Json result = under("write", script + "send a --key k; : >a");
    EXPECT_EQ(outcome_of(result), "pass") << script;
    return result["jobs"];
  };
  EXPECT_EQ(jobs(""), std::min(std::thread::hardware_concurrency(), 32U));
  EXPECT_EQ(jobs(R"(echo >>"$top/log"; )"), 1);
  EXPECT_EQ(jobs(R"(exec 9<"$top"; flock -n 9 || exit; )"), 1);
}

TEST(Effects, ServerOfTheSetupIsSparedByTheKillsAndEndsWithTheTrial) {
  covers("PROTOCOL-15");
  const Runner runner;
  const std::string is_alive = R"sh(kill -0 "$(cat "$PLUMBCHECK_SCRATCH/pid")")sh";
  const auto ran = try_effects(
      runner, is_alive + " && send a --key k",
      {"--setup", R"(setsid sleep 99 & echo $! | tee -a pids >"$PLUMBCHECK_SCRATCH/pid")",
       "--teardown", is_alive + " && echo >>torn", "--faults", "effect"});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_EQ(support::contents(runner / "torn").size(), 2U + 3U);
  EXPECT_TRUE(runner.has_left_no_child());
  for (const char* option : {"--setup", "--teardown", "--check"}) {
    EXPECT_EQ(outcome_of(under("effect", "send a", {option, "false"})), "CommandFailed") << option;
    EXPECT_EQ(outcome_of(under("effect", "send a", {option, "$PLUMBCHECK_EFFECT b"})), "Protocol");
  }
}

TEST(Effects, PasswordsStayOutOfWhatIsWrittenAndOfWhatConformWrites) {
  covers("PROTOCOL-10", "PROTOCOL-19");
  const Runner runner;
  const std::string script = R"(B='hush three' C=hush4; echo "$A $B https://me:hush5@host" >&2; )";
  EXPECT_THAT(runner.plumbcheck({"effects", "--ledger", "runs", "--faults", "effect", "--setup",
                                 "D=hush6 true", "--", "env", "A=it's hush one", "sh", "-c",
                                 script + "mkdir $PLUMBCHECK_STATE/d && $PLUMBCHECK_EFFECT a",
                                 "pg://me:hush@2@host/db"}),
              ExitsWith(Code::CheckFailed));
  EXPECT_THAT(
      runner.conform(
          "flow", "A='one hush'; " + script + "$ours | { read -r greeting; echo $greeting; }",
          {"--ledger", "runs", "--shrink", "0.01", "--timeout", "2", "--only", "FLOW-7"}),
      ExitsWith(Code::CheckFailed));
  const auto grep = [&](const char* text) {
    return support::run({{"grep", "-rlF", text, "runs"}, {}, runner.path()}).output;
  };
  EXPECT_EQ(grep("hush"), "");
  EXPECT_THAT(grep("B=***"), HasSubstr("junit.xml"));
}

TEST(Effects, ProgramThatCannotBeJudgedIsToldWhyAndLeavesNothingBehind) {
  covers("PROTOCOL-15");
  EXPECT_THAT(Runner().plumbcheck({"effects", "--", "/no/such"}), ExitsWith(Code::CommandFailed));
  for (const auto& [script, code, said] :
       {std::tuple("true", Code::Protocol, "no effect"),
        {"send $$", Code::Protocol, "different effects"},
        {"echo broke; kill -9 $$", Code::CommandFailed, "broke"},
        {R"(sleep 99 & echo $! >"$top/pids"; wait)", Code::Timeout, "hung"}}) {
    const Runner runner;
    const auto ran =
        try_effects(runner, script, {"--timeout", code == Code::Timeout ? "0.5" : "30"});
    EXPECT_THAT(ran, ExitsWith(code));
    EXPECT_THAT(ran.output, HasSubstr(said));
    EXPECT_TRUE(runner.has_left_no_child() && runner.has_left_no_temporary_folder()) << script;
  }
  EXPECT_EQ(outcome_of(under("write", "send a")), "Protocol");
  EXPECT_EQ(outcome_of(under("fire", "send a")), "Usage");
  for (const char* point : {"effect", "effect:soon:1:a", "reply:before:1:", "power:exit:0:"}) {
    EXPECT_EQ(outcome_of(under("effect", "send a", {"--at", point})), "Usage") << point;
  }
}

TEST(Effects, InterruptLeavesNoChildAndNoFolder) {
  covers("PROTOCOL-15", "CLI-4");
  const Runner runner;
  // Its keeper is two processes, and then comes plumbcheck.
  const auto ran = try_effects(runner,
                               R"(: >state; sleep 99 & echo $! $$ >"$top/pids"
                                  up() { cut -d' ' -f4 /proc/$1/stat; }; kill -TERM $(up $(up $PPID)); wait)",
                               {});
  EXPECT_NE(ran.exit.signal, 0) << ran;
  EXPECT_TRUE(runner.has_left_no_temporary_folder());
  EXPECT_TRUE(runner.has_left_no_child());
}

}  // namespace
}  // namespace plumbline
