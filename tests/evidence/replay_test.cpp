#include "tree.h"

namespace plumbline::evidence {
namespace {

/// `more` follows the operations: with no "expected", the model supplies the answer.
std::string write_case(Tree& tree, const std::string& more = "") {
  return tree.folder.write("case.json",
                           R"({"format":"plumbline-cases","version":1,"component":"flow","cases":[)"
                           R"({"id":"c","title":"t","requirements":["FLOW-4"],)"
                           R"("operations":[{"op":"run","bodies":[[]]}])" +
                               more + "}]}");
}

TEST(Replay, HoldsTheReferenceToTheModelOrToTheFile) {
  covers("EVIDENCE-4");
  Tree tree;
  EXPECT_THAT(tree.plumbcheck({"replay", write_case(tree)}), Succeeds());
  const auto ran = tree.plumbcheck({"replay", write_case(tree, R"(,"expected":[{"steps":"2"}])")});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output, HasSubstr("[FLOW-4]"));
  EXPECT_THAT(ran.output, HasSubstr("expected  {\"steps\":\"2\"}\n  actual    {\"steps\":\"1\"}"));
}

TEST(Replay, TellsWrongFromCrashedHungAndBroken) {
  covers("EVIDENCE-4");
  Tree tree;
  const std::string start =
      R"(read -r _; echo '{"protocol":"plumbline","version":1,"component":"flow","name":"sh"}'; )"
      R"(read -r _; echo '{"id":1,"answer":{}}'; read -r _; )";
  const auto replay = [&](const std::string& ending, const std::string& timeout = "30") {
    return tree.plumbcheck({"replay", write_case(tree), "--json", "--timeout", timeout, "--", "sh",
                            "-c", start + ending});
  };
  ASSERT_THAT(replay(R"(echo '{"id":2,"answer":{"steps":"1","output":[]}}')"), Succeeds());
  const auto result_of = [](const support::Ran& ran) {
    return ran.json()["failures"][0]["result"];
  };
  EXPECT_EQ(result_of(replay(R"(echo '{"id":2,"answer":{"steps":"0"}}')")), "wrong");
  EXPECT_EQ(result_of(replay(R"(echo '{"id":9,"answer":{"steps":"1"}}')")), "broken");
  EXPECT_EQ(result_of(replay("exit 1")), "crashed");
  EXPECT_EQ(result_of(replay("sleep 600", "2")), "hung");
}

TEST(Replay, BadInputIsRefusedByName) {
  covers("EVIDENCE-4");
  Tree tree;
  EXPECT_THAT(tree.plumbcheck({"replay", "absent.json"}), ExitsWith(Code::FileNotFound));
  EXPECT_THAT(tree.plumbcheck({"replay", tree.folder.write("bad.json", "{")}),
              ExitsWith(Code::Syntax));
  EXPECT_THAT(tree.plumbcheck({"replay", write_case(tree), "--", "/no/such"}),
              ExitsWith(Code::CommandFailed));
  const auto ran = tree.plumbcheck({"replay", write_case(tree), "--", "echo", "Welcome!"});
  EXPECT_THAT(ran, ExitsWith(Code::Protocol));
  EXPECT_THAT(ran.errors, HasSubstr("'Welcome!'"));
}

}  // namespace
}  // namespace plumbline::evidence
