// Each fault of `plumbcheck effects` fails a script that only it can, and passes the mended one.
#include "effects.h"

namespace plumbline {
namespace {

/// Of a script that is to turn the file `data` from "old" into "new".
Json saving(const std::string& faults, const std::string& script,
            const std::string& check = "grep -qxE 'old|new' data") {
  return under(
      faults, script,
      {"--setup", in_the_state("echo old >data"), "--check", in_the_state(check), "--jobs", "2"});
}

std::string remedy_in(Json result) { return result["shortest"]["remedy"].dump(); }

TEST(Faults, WriteFindsAFileThatIsEmptyForAMoment) {
  covers("PROTOCOL-17", "PROTOCOL-19");
  const Json torn = saving("write", "echo new >data");
  EXPECT_EQ(outcome_of(torn), "damaged ");
  EXPECT_EQ(torn["shortest"]["timeline"][2],
            "killed just before call 2 on the state: write to data");
  EXPECT_THAT(remedy_in(torn), HasSubstr("Write and rename"));
  EXPECT_EQ(outcome_of(saving("write", "echo new >d; mv d data")), "pass");
}

TEST(Faults, WriteSeesEachWayToChangeTheStateByAnyPath) {
  covers("PROTOCOL-17");
  for (const auto& [change, call] : {std::pair("rm data", "remove data"),
                                     {"mv data ../scratch", "rename data to /"},
                                     {"truncate -s 1 data", "truncate data"},
                                     {"chmod 600 data", "set the mode or time of data"},
                                     {"ln -s nowhere link", "create link"},
                                     {"ln data other", "link data to other"},
                                     {"mkdir -p . in/", "create in"},
                                     {"cd ..; : >scratch/../state//data", "truncate data"},
                                     {"ln -s $PWD/data ../link; : >../link", "truncate data"},
                                     {"exec 5<>data; : >/dev/fd/5", "truncate data"},
                                     {"cat /etc/passwd 1<>data", "write to data"}}) {
    const Json result = under("write", change,
                              {"--setup", in_the_state("echo old >data"), "--check",
                               R"([ -n "$PLUMBCHECK_FINISHED" ])", "--at", "write:after:1:"});
    EXPECT_THAT(to_text(result), HasSubstr(std::string("call 1 on the state: ") + call)) << change;
  }
}

TEST(Faults, RecoveryFindsARestartThatIsNotSafeItself) {
  covers("PROTOCOL-17");
  const std::string script =
      "if [ -e busy ]; then echo old >data; fi; : >busy; echo new >d; mv d data";
  EXPECT_EQ(outcome_of(saving("write", script)), "pass");
  const Json result = saving("recovery", script);
  EXPECT_EQ(outcome_of(result), "damaged ");
  EXPECT_EQ(result["shortest"]["fault"], "recovery");
}

TEST(Faults, PowerFindsAFileOrAFolderThatWasNotSynced) {
  covers("PROTOCOL-17", "PROTOCOL-19", "EVIDENCE-17");
  EXPECT_THAT(remedy_in(saving("power", "echo new >d; mv d data")), HasSubstr("Sync the file"));
  EXPECT_EQ(outcome_of(saving("power", "echo new >d; sync d; mv d data")), "pass");
  const std::string is_kept =
      R"(grep -qx new data || { [ -z "$PLUMBCHECK_FINISHED" ] && grep -qx old data; })";
  EXPECT_THAT(remedy_in(saving("power", "echo new >d; sync d; mv d data", is_kept)),
              HasSubstr("Sync the folder"));
  EXPECT_EQ(outcome_of(saving("power", "echo new >d; sync d; mv d data; sync .", is_kept)), "pass");
}

TEST(Faults, PowerFollowsAFileFromAnotherFolderAndAWriteThatSyncsItself) {
  covers("PROTOCOL-17", "EVIDENCE-17");
  for (const auto& [script, outcome] :
       {std::pair("echo new >../d; mv ../d data", "damaged "),
        {"echo new >../d; sync ../d; mv ../d data", "pass"},
        {"mkdir -p in; echo new >in/d; mv in/d data", "damaged "},
        {"mkdir -p in; echo new | dd of=in/d oflag=dsync; mv in/d data", "pass"},
        {"rm -f d e; echo new >>d; sync d; ln -sf d link; ln d e; mv e data", "pass"}}) {
    EXPECT_EQ(outcome_of(saving("power", script)), outcome) << script;
  }
}

TEST(Faults, PowerLosesAMarkThatWasNotSynced) {
  covers("PROTOCOL-17");
  EXPECT_EQ(outcome_of(under("power", marks_after, {"--allow-in-flight"})), "repeated ");
  const std::string synced = "for n in a b; do [ -e $n ] || { send $n; : >$n; sync .; }; done";
  EXPECT_EQ(outcome_of(under("power", synced, {"--allow-in-flight"})), "pass");
}

TEST(Faults, ThatCannotBeTriedAreNoPass) {
  covers("PROTOCOL-17", "EVIDENCE-17");
  const Json changed =
      under("effect,power", "send a --key k; echo >../go; until [ -e its ]; do sleep .01; done",
            {"--setup", in_the_state("mkfifo ../go; { cat ../go; : >its; cat ../go; } &"), "--at",
             "power-0:exit:0:"});
  EXPECT_EQ(changed["verdict"], "incomplete");
  EXPECT_THAT(changed["error"]["message"].dump(), HasSubstr("does not give the real disk"));

  // A process can have only one tracer, so one run of plumbcheck denies tracing to another.
  const Runner runner;
  const std::string inner = R"(cd "$top"; bin/plumbcheck effects --json $faults -- )"
                            R"(sh -c '$PLUMBCHECK_EFFECT a --key k' >"said$faults"; )";
  EXPECT_THAT(
      try_effects(runner, "for faults in '' --faults=effect; do " + inner + "done; send a --key k",
                  {"--at", "write:before:1:"}),
      ExitsWith(Code::Protocol));
  const Json denied = must(parse_json(support::contents(runner / "said")));
  EXPECT_EQ(denied["verdict"], "incomplete");
  EXPECT_THAT(denied["error"]["message"].dump(), HasSubstr("could not try write or recovery"));
  EXPECT_EQ(must(parse_json(support::contents(runner / "said--faults=effect")))["verdict"], "pass");
}

TEST(Faults, ReplyFindsAFailureThatIsIgnoredOrBlindlyRetried) {
  covers("PROTOCOL-17");
  EXPECT_EQ(outcome_of(under("reply", "send a; true")), "lost ");
  EXPECT_EQ(outcome_of(under("reply", "until send a; do :; done")), "repeated ");
  EXPECT_EQ(outcome_of(under("reply", "until send a --key k; do :; done")), "pass");
  EXPECT_EQ(outcome_of(under("reply", marks_after, {"--allow-in-flight"})), "pass");
}

TEST(Faults, FreezeFindsTwoCopiesThatBothGoOn) {
  covers("PROTOCOL-17");
  const Json unlocked = under("freeze", marks_after);
  EXPECT_EQ(outcome_of(unlocked), "repeated ");
  EXPECT_THAT(unlocked["shortest"]["timeline"].dump(), HasSubstr("woke the first copy"));
  EXPECT_EQ(outcome_of(under("freeze", "exec 9>lock; flock -n 9 || exit; " + marks_after)), "pass");
  EXPECT_EQ(outcome_of(under("freeze", "exec 9>lock; flock 9; " + marks_after,
                             {"--at", "freeze:before:1:b"})),
            "pass");
}

}  // namespace
}  // namespace plumbline
