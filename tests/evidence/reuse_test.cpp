// `verify --reuse`: what is carried over, and above all what is not.
#include "plumbcheck/ledger/digest.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

using support::ExitsWith;

struct Reuse : testing::Test {
  Reuse() {
    add("one");
    add("two");
  }

  void add(const std::string& name, const std::string& then = "account pass 3") {
    tree.add(name, "echo -n '" + name + " ' >>" + tree.folder / "ran; " + then);
  }

  /// The checks that really ran.
  std::string ran_with(const std::string& ledger, std::vector<std::string> options = {}) {
    tree.folder.write("ran", "");
    options.insert(options.begin(), {"verify", "--json", "--jobs", "1", "--reuse", ledger});
    last = tree.plumbcheck(options);
    return support::contents(tree.folder / "ran");
  }

  Tree tree;
  support::Ran last;
};

TEST_F(Reuse, RunsOnlyWhatChangedMarksTheRestAndIsAccepted) {
  covers("EVIDENCE-20", "EVIDENCE-15");
  const std::string first = tree.ledger_of({"--profile", "full"});
  tree.folder.write("source/other/b.cpp", "");
  tree.amend({{"inputs", {"other"}},
              {"digest", must(digest_of_sources(tree.folder / "source", {"other"}))}});
  EXPECT_EQ(ran_with(first, {"--profile", "full"}), "two ");
  std::vector<std::string> carried;
  const Json result = last.json();
  for (const Json& record : result["records"]) {
    if (record.contains("carried_from")) carried.push_back(record["check"]);
  }
  EXPECT_THAT(carried, ElementsAre("one/Suite.Test"));
  EXPECT_THAT(support::contents(result["report"]),
              HasSubstr("1 of the 3 results were carried over"));
  EXPECT_THAT(tree.plumbcheck({"accept", result["ledger"]}), support::Succeeds());
  EXPECT_EQ(ran_with(result["ledger"]), "");
}

TEST_F(Reuse, FailureWeakerProfileOtherCompilerOrChangedRequirementIsRunAgain) {
  covers("EVIDENCE-20");
  add("two", "account fail 1; exit 1");
  const std::string first = tree.ledger_of();
  EXPECT_EQ(ran_with(first), "two ");
  EXPECT_EQ(ran_with(first, {"--profile", "full"}), "one two ");
  EXPECT_THAT(last.errors, HasSubstr("weaker"));
  tree.stamp("compiler", "other");
  EXPECT_EQ(ran_with(first), "one two ");
  tree.stamp("compiler", "sh");
  tree.folder.write("share/plumbline/spec/demo.md", "### DEMO-1 Title\n\nIt holds no more.\n");
  EXPECT_EQ(ran_with(first), "one two ");
}

TEST_F(Reuse, KilledRunIsResumedButADamagedOneGivesNothing) {
  covers("EVIDENCE-20");
  const std::string whole = support::contents(tree.ledger_of({"--jobs", "1"}));
  std::string cut = whole.substr(0, whole.find("two/Suite.Test"));
  EXPECT_EQ(ran_with(tree.folder.write("cut.jsonl", cut)), "two ");
  for (std::string damaged : {whole, cut}) {
    damaged.replace(damaged.find(R"("cases":3)"), 9, R"("cases":9)");
    EXPECT_EQ(ran_with(tree.folder.write("damaged.jsonl", damaged)), "");
    EXPECT_THAT(last, ExitsWith(Code::LedgerDamaged));
  }
  cut.replace(cut.find("standard"), 8, "full");
  ran_with(tree.folder.write("raised.jsonl", cut), {"--profile", "full"});
  EXPECT_THAT(last, ExitsWith(Code::LedgerDamaged));
}

}  // namespace
}  // namespace plumbline::evidence
