// `verify --reuse`: what is carried over, and above all what is not.
#include "tree.h"

namespace plumbline::evidence {
namespace {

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
  tree.amend({{"inputs", {"other"}}});
  EXPECT_EQ(ran_with(first, {"--profile", "full"}), "two ");
  std::vector<std::string> carried;
  const Json result = last.json();
  for (const Json& record : result["records"]) {
    if (record.contains("carried_from")) carried.push_back(record["check"]);
  }
  EXPECT_THAT(carried, ElementsAre("one/Suite.Test"));
  EXPECT_THAT(support::contents(result["report"]),
              HasSubstr("1 of the 3 results were carried over"));
  EXPECT_THAT(tree.plumbcheck({"accept", result["ledger"]}), Succeeds());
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

TEST_F(Reuse, RecordKeepsTheProfileThatMadeIt) {
  covers("EVIDENCE-20");
  ran_with(tree.ledger_of({"--profile", "full"}), {"--profile", "smoke"});
  const std::string mixed = last.json()["ledger"];
  EXPECT_EQ(ran_with(mixed, {"--profile", "full"}), "");
  add("three");
  EXPECT_EQ(ran_with(mixed, {"--profile", "smoke"}), "three ");
  EXPECT_EQ(ran_with(last.json()["ledger"], {"--profile", "full"}), "three ");
}

/// A check that only `full` runs, which has passed in the accepted ledger and has since gone stale.
struct SlowRecord : Reuse {
  SlowRecord() {
    tree.folder.write("source/deep/a.cpp", "");
    add("slow");
    tree.amend({{"depth", "full"}, {"inputs", {"code", "deep/*.cpp"}}});
    EXPECT_THAT(tree.plumbcheck({"accept", tree.ledger_of({"--profile", "full"})}), Succeeds());
    tree.folder.write("source/deep/a.cpp", "int changed;");
    tree.amend(Json::object());
    tree.stamp("commit", "def");
  }

  const std::string accepted = tree.folder / "source/evidence/ledger.jsonl";
};

TEST_F(SlowRecord, ThatIsStaleIsCarriedAlongUncountedAndHoldsNothingUp) {
  covers("EVIDENCE-15", "EVIDENCE-20", "EVIDENCE-6");
  EXPECT_EQ(ran_with(accepted), "");
  EXPECT_EQ(last.json()["counts"]["pass"], 3);
  // A run that knows nothing of it does not lose it either.
  for (const std::string& run : {last.json()["ledger"].get<std::string>(), tree.ledger_of()}) {
    ASSERT_THAT(tree.plumbcheck({"accept", run}), Succeeds());
    EXPECT_THAT(support::contents(tree.folder / "source/evidence/REPORT.md"),
                testing::AllOf(
                    HasSubstr("(3 pass, 1 stale)"),
                    HasSubstr("1 of slow, from commit abc. Since then deep/\\*.cpp has changed")));
    const auto audited = tree.plumbcheck({"audit", accepted});
    EXPECT_THAT(audited, ExitsWith(Code::LedgerStale));
    EXPECT_THAT(audited.output, HasSubstr("1 stale: deep/*.cpp has changed since commit abc"));
  }
  EXPECT_EQ(ran_with(accepted, {"--refresh"}), "slow ");
  ASSERT_THAT(tree.plumbcheck({"accept", last.json()["ledger"]}), Succeeds());
  EXPECT_THAT(tree.plumbcheck({"audit", accepted}), Succeeds());
}

TEST_F(SlowRecord, ThatIsStaleBacksNoRequirement) {
  covers("EVIDENCE-9", "EVIDENCE-20");
  add("one", "account pass 1 EVIDENCE-10");
  add("two", "account pass 1 EVIDENCE-10");
  tree.folder.write("source/code/a.cpp", "int changed;");
  tree.amend(Json::object());
  ran_with(accepted);
  EXPECT_THAT(last.output, HasSubstr("requirements/demo"));
}

TEST_F(SlowRecord, IsJudgedByItsOwnInputsWhateverThisBuildHas) {
  covers("EVIDENCE-6");
  tree.amend({{"lacks", "no prover"}, {"inputs", {"code"}}});
  EXPECT_THAT(tree.plumbcheck({"audit", accepted}), ExitsWith(Code::LedgerStale));
  tree.folder.write("source/deep/a.cpp", "");
  tree.folder.write("source/deep/a.txt", "");
  tree.folder.write("source/deep/below/a.cpp", "");
  EXPECT_THAT(tree.plumbcheck({"audit", accepted}), Succeeds());
}

TEST_F(SlowRecord, ThatFailsTodayIsNotAccepted) {
  covers("EVIDENCE-15");
  add("slow", "account fail 1; exit 1");
  tree.amend({{"depth", "full"}});
  EXPECT_THAT(tree.plumbcheck({"accept", tree.ledger_of({"--refresh"})}),
              ExitsWith(Code::LedgerUnfit));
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
