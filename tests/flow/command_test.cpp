#include "support/test.h"

namespace plumbline {
namespace {

using support::run_plumbline;

support::Ran flow(const std::string& command, const std::string& listing,
                  std::vector<std::string> options = {}) {
  support::Folder folder;
  options.insert(options.begin(), {"flow", command, folder.write("a.flow", listing)});
  return run_plumbline(options);
}

TEST(FlowRun, PrintsWhatTheManualShows) {
  covers("FLOW-25");
  const std::string gcd = support::spec_path("examples/flow/gcd.flow");
  EXPECT_EQ(run_plumbline({"flow", "run", gcd, "--set", "a=1071", "--set", "b=462"}).output,
            "21\n");
  const auto ran = run_plumbline({"flow", "run", "--json", "--set", "b=462", "--set=a=1071", gcd});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_EQ(ran.output, R"({"variables":{"b":0,"a":21},"stack":[],"output":[21],"steps":37})"
                        "\n");
}

TEST(FlowRun, FailureSaysWhereAndKeepsWhatWasDone) {
  covers("FLOW-25");
  const std::string listing = "main: number 5; print\n  true; false; div";
  const auto text = flow("run", listing);
  EXPECT_THAT(text, ExitsWith(Code::Dialect));
  EXPECT_EQ(text.output, "5\n");
  EXPECT_THAT(text.errors, HasSubstr("a.flow:2:16: div in 'main': DivideByZero"));

  Json json = flow("run", listing, {"--json"}).json();
  json["error"].erase("message");
  EXPECT_EQ(to_text(json),
            R"({"variables":{},"stack":[1,0],"output":[5],"steps":6,"error":{"code":"Dialect",)"
            R"("body":0,"call":4,"line":2,"column":16,"cause":"DivideByZero"}})");
}

TEST(FlowRun, EachLimitNamesTheOptionThatRaisesIt) {
  covers("FLOW-25");
  const std::string listing = "main: number 1; repeat body\nbody: true";
  ASSERT_THAT(flow("run", listing), Succeeds());
  for (const auto& [option, code] : {std::pair("--iteration-cap", Code::IterationCap),
                                     {"--max-depth", Code::RecursionDepth},
                                     {"--max-steps", Code::StepBudget},
                                     {"--max-stack", Code::StackLimit}}) {
    const auto ran = flow("run", listing, {option, "0"});
    EXPECT_THAT(ran, ExitsWith(code));
    EXPECT_THAT(ran.errors, HasSubstr(option));
  }
}

TEST(FlowRun, DialectDecidesWhatACountIs) {
  covers("FLOW-22", "FLOW-25");
  const std::string listing = "main: number 5; repeat body\nbody: number 1; print";
  EXPECT_EQ(flow("run", listing).output, "1\n1\n1\n1\n1\n");
  EXPECT_EQ(flow("run", listing, {"--dialect", "mask"}).output, "1\n1\n");
}

TEST(FlowRun, TraceGoesToStandardError) {
  covers("FLOW-18", "FLOW-25");
  const auto ran = flow("run", "main: true; if body\nbody: true; print", {"--trace"});
  EXPECT_EQ(ran.output, "1\n");
  EXPECT_THAT(ran.errors, HasSubstr("a.flow:1:13: if in 'main': branch: true\n"));
}

TEST(FlowRun, SettingIsCheckedAndAMisspeltNameIsPointedOut) {
  covers("FLOW-25");
  for (const char* bad : {"n", "n=", "=1", "n=1.5", "n=9223372036854775808"}) {
    EXPECT_THAT(flow("run", "main: var_get n", {"--set", bad}), ExitsWith(Code::Usage)) << bad;
  }
  const auto ran = flow("run", "main: var_get n; print", {"--set", "m=1", "--set", "n=-4"});
  EXPECT_EQ(ran.output, "-4\n");
  EXPECT_THAT(ran.errors, HasSubstr("does not use the variable 'm'"));
}

TEST(FlowRun, MalformedListingRunsNothing) {
  covers("FLOW-24", "FLOW-25");
  const auto ran = flow("run", "main: true; print\n if gone", {"--json"});
  EXPECT_THAT(ran, ExitsWith(Code::Syntax));
  EXPECT_FALSE(ran.json().contains("output"));
  EXPECT_EQ(ran.json()["error"]["line"], 2);
  EXPECT_EQ(ran.json()["error"]["column"], 5);
  EXPECT_THAT(flow("run", ""), ExitsWith(Code::MissingEntryBody));
}

TEST(FlowCheck, ListsEveryProblemAndRunsNothing) {
  covers("FLOW-26");
  const std::string listing = "main: true; print\nother: stop\n  true; if 7";
  ASSERT_THAT(flow("run", listing), Succeeds());
  const auto text = flow("check", listing);
  EXPECT_THAT(text, ExitsWith(Code::UnhandledControlFlow));
  EXPECT_THAT(text.output,
              testing::MatchesRegex("/[^\n]*:2:8: stop[^\n]*\n/[^\n]*:3:9: if[^\n]*\n"));

  const Json json = flow("check", listing, {"--json"}).json();
  ASSERT_EQ(json["problems"].size(), 2U);
  EXPECT_EQ(json["problems"][1]["code"], "UnresolvedBody");
  EXPECT_EQ(json["error"], json["problems"][0]);
}

TEST(FlowCheck, ExamplesHaveNoProblem) {
  covers("FLOW-26");
  for (const std::string name : {"gcd", "sums", "classify", "collatz"}) {
    const std::string path = support::spec_path("examples/flow/" + name + ".flow");
    EXPECT_EQ(run_plumbline({"flow", "check", path, "--json"}).output, "{\"problems\":[]}\n");
  }
}

}  // namespace
}  // namespace plumbline
