#include "support.h"

namespace plumbline::checkpoint {
namespace {

constexpr const char* stopped_at_the_end =
    R"(main: number 1; var_set n; APPEND; probe "true"; if more; exec "exit 75"
       more: APPEND)";

TEST(Amend, MistypedCommandIsCorrectedAndNothingBeforeItRunsAgain) {
  covers("CHECKPOINT-31", "CHECKPOINT-24");
  Workplace here = with_flow(R"(main: APPEND; exec "ehco done >>log")");
  ASSERT_THAT(here.flow().errors, HasSubstr("Command: ehco done >>log\n"));
  here.write_flow(R"(main: APPEND; exec "echo done >>log"; number 1; var_set new; APPEND)");
  const auto refused = here.flow();
  EXPECT_THAT(refused, ExitsWith(Code::ProgramChanged));
  EXPECT_THAT(refused.errors, HasSubstr("add --amend"));
  const auto unknown = here.flow({"--amend", "--json"});
  ASSERT_THAT(unknown, ExitsWith(Code::EffectUnknown));
  ASSERT_THAT(here.shell(unknown.json()["error"]["reconcile"]["not-applied"]), Succeeds());
  EXPECT_THAT(here.flow({"--amend"}), Succeeds());
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:0", "done", "main:4"));
}

TEST(Amend, ChangeToAFinishedStepIsRefusedByNameAndStoresNothing) {
  covers("CHECKPOINT-31");
  Workplace here = with_flow(stopped_at_the_end);
  ASSERT_THAT(here.flow(), ExitsWith(Code::EffectNotApplied));
  const std::string before = support::contents(here / "runs.db");
  for (const auto& [from, to, step] : std::vector<std::array<std::string, 3>>{
           {"n; APPEND", R"(n; exec "true")", "main:2"},
           {"n; APPEND", R"(n; probe "echo $PLUMBLINE_STEP >>log")", "main:2"},
           {"number 1", "number 2", "main:2"},
           {"var_set n", "var_set m", "main:2"},
           {"main: ", "main: true; ", "main:2"},
           {R"(probe "true")", R"(probe ":")", "main:3"},
           {"more: APPEND", "more:", "main:4/more:0"},
           {"more: APPEND", "more: APPEND; number 1; number 0; div", ""}}) {
    std::string listing = stopped_at_the_end;
    here.write_flow(listing.replace(listing.find(from), from.size(), to));
    const auto ran = here.flow({"--amend"});
    if (step.empty()) {  // What comes after the last finished step is not rehearsed.
      EXPECT_THAT(ran, ExitsWith(Code::Dialect));
      continue;
    }
    EXPECT_THAT(ran, ExitsWith(Code::ProgramChanged)) << to;
    EXPECT_THAT(ran.errors, HasSubstr("finished step '" + step + "'")) << to;
    EXPECT_TRUE(support::contents(here / "runs.db") == before) << to;
  }
  EXPECT_THAT(here.log(), ElementsAre("main:2", "main:4/more:0"));
}

TEST(Amend, LoopWhoseCommandFailsInALaterPassIsSplitAsTheRefusalAdvises) {
  covers("CHECKPOINT-31");
  const std::string body = R"(
      a: number 1; var_change n; APPEND; exec "test $PLUMBLINE_VAR_n -lt 2 || exit 75")";
  Workplace here = with_flow("main: number 3; repeat a" + body);
  ASSERT_THAT(here.flow(), ExitsWith(Code::EffectNotApplied));
  here.write_flow(R"(main: number 3; repeat a; a: number 1; var_change n; APPEND; exec "true")");
  EXPECT_THAT(here.flow({"--amend"}).errors, HasSubstr("add another loop after it"));
  here.write_flow("main: number 2; repeat a; number 1; repeat b" + body + "; b: APPEND");
  ASSERT_THAT(here.checkpoint({"effect", "main:1@2/a:3", "applied"}), Succeeds());
  EXPECT_THAT(here.flow({"--amend"}), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1@1/a:2", "main:1@2/a:2", "main:3@1/b:0"));
}

TEST(Amend, VariableThatWasZeroCountsOnlyIfTheCommandMentionsIt) {
  covers("CHECKPOINT-31");
  const std::string first = R"(main: exec "echo $PLUMBLINE_VAR_name"; )";
  Workplace here = with_flow(first);
  ASSERT_THAT(here.flow({"--set", "name=0"}), Succeeds());
  EXPECT_THAT(here.flow({"--amend"}).errors, HasSubstr("no name in place of name=0"));
  here.write_flow(first + "var_get n");
  EXPECT_THAT(here.flow({"--amend", "--set", "name=0"}), Succeeds());
}

TEST(Amend, StepThatWasReconciledAsAppliedIsFinished) {
  covers("CHECKPOINT-31");
  Workplace here = with_flow(R"(main: exec "echo paid >>log; exit 1")");
  ASSERT_THAT(here.flow(), ExitsWith(Code::EffectUnknown));
  // The payment moves to another path, where it would be made again.
  here.write_flow(R"(main: APPEND; exec "echo paid >>log; exit 1")");
  const auto unknown = here.flow({"--amend", "--json"});
  ASSERT_THAT(here.shell(unknown.json()["error"]["reconcile"]["applied"]), Succeeds());
  EXPECT_THAT(here.flow({"--amend"}), ExitsWith(Code::ProgramChanged));
  EXPECT_THAT(here.log(), ElementsAre("paid"));
}

TEST(Amend, RunInFormat1IsAmendedOnceItsProgramHasBeenSeen) {
  covers("CHECKPOINT-31");
  Workplace here;
  here.write("runs.db", golden("runs.db"));
  ASSERT_THAT(here.checkpoint({"effect", "mail", "unknown"}), Succeeds());
  const std::string amended = golden("demo.flow") + "  APPEND";
  here.write_flow(amended);
  EXPECT_THAT(here.flow({"--set", "n=3", "--amend"}).errors, HasSubstr("Run it once with"));
  here.write_flow(golden("demo.flow"));
  ASSERT_THAT(here.flow({"--set", "n=3", "--max-steps", "1"}), ExitsWith(Code::EffectUnknown));
  ASSERT_THAT(here.checkpoint({"effect", "mail", "applied"}), Succeeds());
  here.write_flow(amended);
  here.write("ready", "");
  EXPECT_THAT(here.flow({"--set", "n=3", "--amend", "--max-steps", "5"}).errors,
              HasSubstr("cannot all be replayed"));
  EXPECT_THAT(here.flow({"--set", "n=3", "--amend"}), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre("main:1@2/pass:1/early:1", "main:1@3/pass:1/late:0",
                                      "main:1@3/pass:1/late:1"));
}

}  // namespace
}  // namespace plumbline::checkpoint
