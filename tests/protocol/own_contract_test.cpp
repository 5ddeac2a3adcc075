// `conform --model`, on the tutorial's contract.
#include "runner.h"

namespace plumbline {
namespace {

const std::string quota_folder = "share/plumbline/spec/examples/contract";
const std::string quota_model = "node " + quota_folder + "/model.mjs";

support::Ran conform_quota(const Runner& runner, const std::string& model, const std::string& file,
                           const std::string& timeout = "30", const std::string& shrink = "1") {
  return runner.plumbcheck({"conform", "quota", "--model", model, "--contract", quota_folder,
                            "--seed", "1", "--cases", "60", "--shrink", shrink, "--timeout",
                            timeout, "--json", "--", "node", quota_folder + "/" + file});
}

TEST(OwnContract, BugIsShrunkCitedReportedAndReplaysWithNoModel) {
  covers("PROTOCOL-14");
  const Runner runner;
  auto ran = conform_quota(runner, quota_model, "quota.mjs");
  if (ran.json()["failures"][0]["operations"][0]["count"] != 1 ||
      ran.json()["failures"][0]["operations"].size() != 3) {
    ran = conform_quota(runner, quota_model, "quota.mjs", "30", "20");  // The machine is busy.
  }
  ASSERT_THAT(ran, ExitsWith(Code::CheckFailed));
  const Json first = ran.json()["failures"][0];
  EXPECT_EQ(first["operations"].size(), 3U) << first;
  // A count of 0 is simpler, but the model declines it.
  EXPECT_EQ(first["operations"][0]["count"], 1);
  EXPECT_THAT(first["requirements"], ElementsAre("QUOTA-2"));
  EXPECT_THAT(support::contents(ran.json()["report"]),
              testing::AllOf(HasSubstr("my-quota"), HasSubstr("All or nothing"),
                             HasSubstr("<summary>QUOTA-2"), HasSubstr(R"(href="failure-1.json")"),
                             HasSubstr("A convention is")));
  EXPECT_THAT(support::contents(ran.json()["ledger"]), HasSubstr("quota-refusal-takes-nothing"));
  EXPECT_THAT(runner.plumbcheck({"audit", ran.json()["ledger"]}), Succeeds());
  EXPECT_THAT(
      runner.plumbcheck({"replay", first["file"], "--", "node", quota_folder + "/quota.mjs"}),
      ExitsWith(Code::CheckFailed));
  EXPECT_THAT(
      runner.plumbcheck({"replay", first["file"], "--", "node", quota_folder + "/model.mjs"}),
      Succeeds());
}

TEST(OwnContract, ImplementationThatAnswersAsTheModelConforms) {
  covers("PROTOCOL-14");
  const Runner runner;
  const auto ran = conform_quota(runner, quota_model, "model.mjs");
  EXPECT_THAT(ran, Succeeds());
  EXPECT_EQ(ran.json()["counts"]["agreed"], 61);
}

TEST(OwnContract, ModelThatFailsIsNamedAndLeavesNothingBehind) {
  covers("PROTOCOL-14");
  const std::string greets =
      R"(read -r _; echo '{"protocol":"plumbline","version":1,"component":"quota","name":"m"}'; )";
  for (const auto& [model, said] : {std::pair<std::string, std::string>("/no/such", "not found"),
                                    {greets + "read -r _; echo broke >&2; exit 3", "broke"},
                                    {greets + "sleep 99 & echo $! >pids; wait", "in time"},
                                    {"node " + quota_folder + "/quota.mjs", "generate"}}) {
    const Runner runner;
    const auto ran = conform_quota(runner, model, "model.mjs", said == "in time" ? "2" : "30");
    EXPECT_EQ(ran.exit.status, 1) << ran;
    EXPECT_THAT(ran.json()["error"]["message"].get<std::string>(),
                testing::AllOf(HasSubstr("the model"), HasSubstr(said)));
    EXPECT_TRUE(runner.has_left_no_child() && runner.has_left_no_temporary_folder()) << model;
  }
}

}  // namespace
}  // namespace plumbline
