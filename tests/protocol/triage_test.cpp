// Which failure a stranger sees first, what they can leave out, and what stays guarded meanwhile.
#include "runner.h"

namespace plumbline {
namespace {

/// It has no count of steps, which most answers hold.
const std::string counts_nothing = R"($ours | sed -u 's/"steps":"[0-9]*"/"steps":"0"/')";
/// It also passes over a refusal, which few answers hold.
const std::string never_capped =
    counts_nothing + R"( | sed -u -E 's/,?"error":\{"code":"IterationCap"[^}]*\}//; s/\{,/{/')";

TEST(Triage, RareBrokenPromiseComesBeforeACommonConventionAndUnderItsTitle) {
  covers("PROTOCOL-8", "PROTOCOL-13");
  const Runner runner;
  const auto ran = runner.conform("flow", never_capped, {"--shrink", "0.2", "--json"});
  const Json failures = ran.json()["failures"];
  ASSERT_GE(failures.size(), 2U) << ran;
  EXPECT_THAT(failures[0]["signature"].get<std::string>(),
              HasSubstr("expected=IterationCap actual=none"));
  EXPECT_EQ(failures[0]["kind"], "promise");
  EXPECT_THAT(failures[0]["title"].get<std::string>(), HasSubstr("(flow-"));
  const auto commonest = std::ranges::max_element(
      failures, {}, [](const Json& one) { return one["count"].get<int>(); });
  EXPECT_EQ((*commonest)["kind"], "convention");
  EXPECT_THAT((*commonest)["features"], ElementsAre("steps"));

  const std::string page = support::contents(ran.json()["report"]);
  EXPECT_THAT(page, testing::AllOf(HasSubstr("IterationCap"), Not(HasSubstr("MC/DC"))));
}

TEST(Triage, AnswerThatLacksAFeaturesFieldIsOnlyWrongAndNamesTheFeature) {
  covers("PROTOCOL-7", "PROTOCOL-13");
  const Runner runner;
  const Json result =
      runner
          .conform("flow", R"($ours | sed -u -E 's/"steps":"[0-9]*",|,?"steps":"[0-9]*"//')",
                   {"--shrink", "0.01", "--json"})
          .json();
  EXPECT_EQ(result["counts"]["broken"], 0);
  for (const Json& failure : result["failures"]) {
    EXPECT_THAT(failure["features"], ElementsAre("steps"));
  }
  EXPECT_GT(result["counts"]["wrong"], 50);
}

TEST(Triage, WrongRefusalShowsWhatTheStateBecame) {
  covers("PROTOCOL-7");
  const Runner runner;
  const auto ran = runner.conform("checkpoint", R"(sed -u 's/"step":""/"step":"blank"/' | $ours)",
                                  {"--shrink", "0.01"});
  EXPECT_THAT(ran.output, testing::ContainsRegex("but it became .*blank")) << ran;
}

TEST(Triage, RefusalThatChangesTheStateBreaksAPromise) {
  covers("PROTOCOL-13");
  const Runner runner;
  // It records each step, and then refuses it for a reason that is only a convention.
  const auto ran = runner.conform("checkpoint",
                                  R"(tee -a sent | $ours | while read -r reply; do
           case $(tail -n 1 sent) in *'"op":"complete","step":"a"'*)
             reply="${reply%%,*},\"answer\":{\"error\":{\"code\":\"Limit\"}}}";; esac
           printf '%s\n' "$reply"; done)",
                                  {"--only", "CHECKPOINT-1", "--shrink", "0.01"});
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("1. promise"), Not(HasSubstr("as it should be")),
                                         HasSubstr("it refused, and yet changed the state")));
}

TEST(Triage, OneFaultThatShowsInManyFieldsIsOneGroupWithOneCount) {
  covers("PROTOCOL-8");
  const Runner runner;
  // Each loop makes at most one pass.
  const auto ran = runner.conform("flow", R"(sed -u 's/\["repeat",/["if",/g' | $ours)",
                                  {"--shrink", "30", "--without", "check", "--json"});
  const Json failures = ran.json()["failures"];
  ASSERT_LE(failures.size(), 3U) << failures;
  EXPECT_GT(failures[0]["signatures"].size(), 5U);
  EXPECT_LE(failures[0]["count"], ran.json()["counts"]["wrong"]);
  EXPECT_THAT(support::contents(ran.json()["report"]),
              HasSubstr("promise, " + to_text(failures[0]["count"]) + " cases"));
}

TEST(Triage, LoneSurrogateIsAWrongAnswerAndTheRunGoesOn) {
  covers("PROTOCOL-7");
  const Runner runner;
  const auto ran =
      runner.conform("lesson", R"($ours | sed -u 's/"text":"test/"text":"\\ud800test/')",
                     {"--shrink", "0.01", "--json"});
  EXPECT_GT(ran.json()["counts"]["wrong"], 25);
  EXPECT_EQ(ran.json()["counts"]["broken"], 0);
  EXPECT_EQ(ran.json()["counts"]["not-run"], 0);
}

TEST(Part, FeatureThatIsLackingIsNeitherSentNorComparedAndTheLedgerSaysSo) {
  covers("PROTOCOL-10", "PROTOCOL-12");
  const Runner runner;
  const auto ran = runner.conform(
      "flow", "tee sent | " + counts_nothing + R"( | sed -u '1s/^{/{"lacks":["mask"],/')",
      {"--without", "steps,observer", "--cases", "40"});
  ASSERT_THAT(ran, Succeeds());
  EXPECT_THAT(ran.output, HasSubstr("conforms without steps, observer, mask"));
  for (const char* input : {"max_steps", "trace", "mask"}) {
    EXPECT_FALSE(support::contents(runner / "sent").contains(input)) << input;
  }
  const auto wrong =
      runner.conform("flow", never_capped, {"--without", "steps", "--shrink", "0.01", "--json"});
  EXPECT_THAT(wrong, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(support::contents(wrong.json()["ledger"]), HasSubstr(R"("without":["steps"])"));
}

TEST(Part, OnlyCountsWhatCitesTheRequirement) {
  covers("PROTOCOL-12");
  const Runner runner;
  const std::string script = "$ours | sed -u s/NoChange/BadNewText/";
  EXPECT_THAT(runner.conform("lesson", script, {"--only", "LESSON-9", "--cases", "20"}).output,
              HasSubstr("conforms on LESSON-9 only"));
  EXPECT_THAT(runner.conform("lesson", script, {"--only", "LESSON-3", "--shrink", "0.01"}),
              ExitsWith(Code::CheckFailed));
}

TEST(Part, UnknownNameIsRefusedWithThoseThatThereAre) {
  covers("PROTOCOL-12");
  const Runner runner;
  const auto ran = runner.conform("flow", "exec $ours", {"--without", "stpes"});
  EXPECT_THAT(ran, ExitsWith(Code::Usage));
  EXPECT_THAT(ran.errors, HasSubstr("steps, positions"));
  EXPECT_THAT(runner.conform("flow", R"($ours | sed -u '1s/^{/{"lacks":["x"],/')"),
              ExitsWith(Code::Protocol));
  EXPECT_THAT(runner.conform("flow", "exec $ours", {"--only", "LESSON-1"}),
              ExitsWith(Code::UnknownName));
}

TEST(Part, ManualNamesEveryFeatureAndMarksEveryRequirement) {
  covers("PROTOCOL-12", "PROTOCOL-13");
  const std::string manual = support::contents(support::spec_path("protocol.md"));
  for (const auto& file : std::filesystem::directory_iterator(support::spec_path("contracts"))) {
    const std::string rows =
        manual.substr(manual.find("| `" + file.path().stem().native() + "` |"));
    const Json contract = must(parse_json(support::contents(file)));
    for (const auto& [name, feature] : contract["features"].items()) {
      const std::string row = rows.substr(rows.find('`' + name + '`') + name.size() + 2);
      EXPECT_EQ(row.starts_with("†"), !feature.value("convention", false)) << name;
    }
  }
  for (const auto& file : std::filesystem::directory_iterator(support::spec_path(""))) {
    const std::string page = file.path().extension() == ".md" ? support::contents(file) : "";
    for (std::size_t at = page.find("\n### "); at != std::string::npos;
         at = page.find("\n### ", at + 1)) {
      const std::string section = page.substr(at + 1, 200);
      if (std::isupper(section[5]) != 0) {
        EXPECT_THAT(section, testing::ContainsRegex("^[^\n]*\n\n[*](Promise|Convention)[.][*]"));
      }
    }
  }
}

TEST(ExpectedFailures, GeneratedFileHoldsOnAnotherSeedAndLetsNoNewKindThrough) {
  covers("PROTOCOL-9");
  const Runner runner;
  std::string file;
  const auto under_it = [&](const std::string& script) {
    return runner.conform(
        "flow", script,
        {"--seed", "2", "--cases", "30", "--shrink", "0.01", "--expected-failures", file});
  };
  // A busy machine needs longer to meet each kind of failure.
  bool holds = false;
  for (const char* seconds : {"0.5", "20"}) {
    if (holds) break;
    const auto failed =
        runner.conform("flow", counts_nothing, {"--cases", "30", "--shrink", seconds, "--json"});
    file = os::Path(failed.json()["report"]).replace_filename("expected-failures.txt");
    holds = under_it(counts_nothing).output.contains("passes, failing only as expected");
  }
  EXPECT_TRUE(holds);
  EXPECT_THAT(under_it(never_capped), ExitsWith(Code::CheckFailed));
  EXPECT_THAT(under_it(counts_nothing + R"( | sed -u 's/"output":\["7"/"output":["8"/')"),
              ExitsWith(Code::CheckFailed));
}

}  // namespace
}  // namespace plumbline
