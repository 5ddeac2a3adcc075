// `plumbcheck effects`, on shell scripts that go wrong in known ways.
#include "runner.h"

namespace plumbline {
namespace {

/// The script runs in its state folder, and `make` makes an effect.
support::Ran try_effects(const Runner& runner, const std::string& script,
                         std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"effects", "--json"});
  options.insert(
      options.end(),
      {"--", "sh", "-c",
       R"(top=$PWD; cd "$PLUMBCHECK_STATE"; make() { "$PLUMBCHECK_EFFECT" "$1"; }; )" + script});
  return runner.plumbcheck(options);
}

const std::string marks_after = "for n in a b; do [ -e $n ] || { make $n; : >$n; }; done";
const std::string marks_before = "for n in a b; do [ -e $n ] || { : >$n; make $n; }; done";
const std::string stops_in_doubt =
    "for n in a b; do [ -e $n ] && continue; [ -e $n.begun ] && exit 7; : >$n.begun; make $n; : "
    ">$n; done";

TEST(Effects, MarkingAfterRepeatsAndTheShortestTimelineSaysWhere) {
  covers("PROTOCOL-15");
  const Runner runner;
  const auto ran = try_effects(runner, marks_after);
  ASSERT_THAT(ran, ExitsWith(Code::CheckFailed));
  const Json result = ran.json();
  EXPECT_EQ(result["counts"]["kills"], 6);
  EXPECT_GE(result["counts"]["repeated"], 2);
  EXPECT_EQ(result["counts"]["lost"], 0);
  EXPECT_EQ(result["shortest"]["timeline"].back(), "in all: a a b; repeated: a");
  EXPECT_THAT(runner.plumbcheck({"audit", result["ledger"]}), Succeeds());
  EXPECT_TRUE(runner.has_left_no_temporary_folder());
}

TEST(Effects, InFlightExcusesOnlyARepeatOfTheEffectThatWasUnderWay) {
  covers("PROTOCOL-15");
  const Runner runner;
  EXPECT_THAT(try_effects(runner, marks_after, {"--allow-in-flight"}), Succeeds());
  EXPECT_THAT(try_effects(runner, "make a; make b", {"--allow-in-flight"}),
              ExitsWith(Code::CheckFailed));
  const auto loses = try_effects(runner, marks_before, {"--allow-in-flight"});
  EXPECT_THAT(loses, ExitsWith(Code::CheckFailed));
  EXPECT_GE(loses.json()["counts"]["lost"], 2);
  EXPECT_EQ(loses.json()["counts"]["repeated"], 0);
}

TEST(Effects, StoppingIsSafeButAfterReconcilingItMustFinish) {
  covers("PROTOCOL-15");
  const Runner runner;
  const auto stopped = try_effects(runner, stops_in_doubt);
  EXPECT_THAT(stopped, Succeeds());
  EXPECT_GE(stopped.json()["counts"]["stopped"], 4);
  const auto told = [&](const std::string& how) {
    return try_effects(runner, stops_in_doubt,
                       {"--reconcile", R"(cd "$PLUMBCHECK_STATE"; )" + how});
  };
  const auto finished = told("rm *.begun; while read -r n; do : >$n; done");
  EXPECT_THAT(finished, Succeeds());
  EXPECT_EQ(finished.json()["counts"]["stopped"], 0);
  EXPECT_THAT(told("rm *.begun; [ $2 = not-applied ] || : >$1"), Succeeds());
  EXPECT_GE(told("rm *.begun").json()["counts"]["repeated"], 2);
  EXPECT_THAT(told("true"), ExitsWith(Code::CheckFailed));
}

TEST(Effects, ProgramThatCannotBeJudgedIsToldWhyAndLeavesNothingBehind) {
  covers("PROTOCOL-15");
  EXPECT_THAT(Runner().plumbcheck({"effects", "--", "/no/such"}), ExitsWith(Code::CommandFailed));
  for (const auto& [script, code, said] :
       {std::tuple("true", Code::Protocol, "no effect"),
        {"make $$", Code::Protocol, "different effects"},
        {"echo broke; kill -9 $$", Code::CommandFailed, "broke"},
        {R"(sleep 99 & echo $! >"$top/pids"; wait)", Code::Timeout, "hung"}}) {
    const Runner runner;
    const auto ran =
        try_effects(runner, script, {"--timeout", code == Code::Timeout ? "0.5" : "30"});
    EXPECT_THAT(ran, ExitsWith(code));
    EXPECT_THAT(ran.output, HasSubstr(said));
    EXPECT_TRUE(runner.has_left_no_child() && runner.has_left_no_temporary_folder()) << script;
  }
}

TEST(Effects, InterruptLeavesNoChildAndNoFolder) {
  covers("PROTOCOL-15", "CLI-4");
  const Runner runner;
  const auto ran = try_effects(
      runner, R"(: >state; sleep 99 & echo $! $$ >"$top/pids"; kill -TERM $PPID; wait)");
  EXPECT_NE(ran.exit.signal, 0) << ran;
  EXPECT_TRUE(runner.has_left_no_temporary_folder());
  EXPECT_TRUE(runner.has_left_no_child());
}

}  // namespace
}  // namespace plumbline
