// `merge`, `diff` and `accept`.
#include "plumbcheck/ledger/ledger.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

using testing::AllOf;

auto says(Code code, const std::string& words) {
  return AllOf(ExitsWith(code), testing::Field(&support::Ran::errors, HasSubstr(words)));
}

/// Each of its two requirements has one check, so neither shard of two backs both.
struct Shards : testing::Test {
  Shards() {
    tree.folder.write("share/plumbline/spec/more.md", "### DEMO-2 Title\nIt holds too.");
    tree.add("a", "account pass 1");
    tree.add("b", "account pass 1 DEMO-2");
  }

  std::string shard(const std::string& which) const { return tree.ledger_of({"--shard", which}); }

  support::Ran merge(std::vector<std::string> files) const {
    files.insert(files.begin(), {"merge", "--out", "whole"});
    return tree.plumbcheck(files);
  }

  Tree tree;
};

TEST_F(Shards, EachCheckRunsOnceAndTheMergeIsOneRun) {
  covers("EVIDENCE-9", "EVIDENCE-13");
  const auto first = tree.plumbcheck({"verify", "--shard", "1/2"});
  ASSERT_THAT(first, Succeeds());
  EXPECT_THAT(first.output, HasSubstr("This is shard 1 of 2"));
  ASSERT_THAT(merge({shard("2/2"), shard("1/2")}), Succeeds());
  const Ledger whole = must(read_sealed_ledger(tree.folder / "whole"));
  EXPECT_EQ(whole.header.shard.count, 1U);
  EXPECT_EQ(to_text(to_list(whole.records, [](const Record& r) { return r.program(); })),
            R"(["canary","a","b"])");

  const std::string bytes = support::contents(tree.folder / "whole");
  EXPECT_THAT(merge({shard("1/2"), shard("2/2")}), ExitsWith(Code::Io));
  EXPECT_EQ(support::contents(tree.folder / "whole"), bytes);
}

TEST_F(Shards, ThatCannotAllBeWrittenLeaveNoFile) {
  covers("EVIDENCE-13", "CLI-6");
  const std::string plumbcheck = tree.folder / "bin/plumbcheck";
  const auto ran =
      support::run({{"sh", "-c", R"(ulimit -f 1; exec "$@")", "sh", plumbcheck, "merge", "--out",
                     tree.folder / "out/whole", shard("1/2"), shard("2/2")}});
  EXPECT_THAT(ran, ExitsWith(Code::Io));
  EXPECT_TRUE(std::filesystem::is_empty(tree.folder / "out"));
}

TEST_F(Shards, AreJudgedWhenMerged) {
  covers("EVIDENCE-9", "EVIDENCE-13");
  tree.add("b", "account pass 1");
  const std::string first = shard("1/2");
  tree.add("canary", "account pass 1", "canary");
  const auto ran = merge({first, shard("2/2")});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("fail: requirements/demo [DEMO-2]"), HasSubstr("fail: canary")));
}

TEST_F(Shards, ThatDoNotAddUpAreRefused) {
  covers("EVIDENCE-13");
  const std::string first = shard("1/2");
  EXPECT_THAT(merge({first}), says(Code::ShardMismatch, "shard 2 of 2 is missing"));
  EXPECT_THAT(merge({first, first}), says(Code::ShardMismatch, "twice"));
  EXPECT_THAT(merge({first, shard("2/3")}), says(Code::ShardMismatch, "number of shards"));
  EXPECT_THAT(merge({first, tree.ledger_of({"--shard", "2/2", "--profile", "smoke"})}),
              says(Code::ShardMismatch, "profile"));
  tree.folder.write("share/plumbline/spec/demo.md", "### DEMO-1 Title\nIt may hold.");
  EXPECT_THAT(merge({first, shard("2/2")}), says(Code::ShardMismatch, "text of DEMO-1"));
  tree.folder.write("source/code/a.cpp", "int b;");
  tree.add("canary", "account fail 1; echo case >case.json; exit 1", "canary");
  EXPECT_THAT(merge({first, shard("2/2")}), says(Code::ShardMismatch, "sources in code"));
  tree.add("_", "account pass 1");
  EXPECT_THAT(merge({first, shard("2/2")}), says(Code::ShardMismatch, "list of checks"));
  tree.stamp("commit", "def");
  EXPECT_THAT(merge({first, shard("2/2")}), says(Code::ShardMismatch, "commit: 'abc' and 'def'"));
  EXPECT_FALSE(std::filesystem::exists(tree.folder / "whole"));
  for (const char* wrong : {"0/2", "3/2", "2", "1/", "a/b", "1/2/3"}) {
    EXPECT_THAT(tree.plumbcheck({"verify", "--shard", wrong}), ExitsWith(Code::Usage)) << wrong;
  }
}

TEST(Review, LedgerThatIsNotWholeIsRefusedByEveryCommand) {
  covers("EVIDENCE-6", "EVIDENCE-13", "EVIDENCE-14", "EVIDENCE-15");
  Tree tree;
  tree.add("check", "account pass 7");
  const std::string good = tree.ledger_of({"--profile", "full"});
  const std::string bytes = support::contents(good);
  const auto edited = [&](const std::string& from, const std::string& to) {
    return std::string(bytes).replace(bytes.find(from), from.size(), to);
  };
  for (const auto& [bad, code] : std::map<std::string, Code>{
           {bytes.substr(0, bytes.size() - 30), Code::LedgerIncomplete},
           {edited("\"cases\":7", "\"cases\":8"), Code::LedgerDamaged},
           {"", Code::LedgerDamaged},
           {edited("\"version\":1", "\"version\":2"), Code::NewerVersion},
           {"{\"format\":\"other\",\"version\":1}\n", Code::LedgerDamaged}}) {
    tree.folder.write("bad", bad);
    EXPECT_THAT(tree.plumbcheck({"merge", "bad", "--out", "whole"}), ExitsWith(code));
    EXPECT_THAT(tree.plumbcheck({"diff", good, "bad"}), ExitsWith(code));
    EXPECT_THAT(tree.plumbcheck({"diff", "bad", good}), ExitsWith(code));
    EXPECT_THAT(tree.plumbcheck({"accept", "bad"}), ExitsWith(code));
  }
}

TEST(Diff, NamesWhatIsLostGainedWeakerAndSlower) {
  covers("EVIDENCE-14");
  Tree tree;
  const auto record = [](const std::string& check, std::uint64_t cases,
                         const std::string& measures = "{}") {
    return Record{
        check, "demo", "fuzz", Outcome::Pass, "", {}, cases, 1, 1, must(parse_json(measures))};
  };
  const auto figure = [](const std::string& value) {
    return R"({"figures":[{"name":"f","target":2,"value":)" + value + "}]}";
  };
  Ledger before{{},
                {record("same", 100, R"({"edges":100})"), record("fewer", 100, R"({"edges":100})"),
                 record("slow", 1, figure("1")), record("past", 1, figure("1.9")),
                 record("noise", 1, figure("1")),
                 record("cover", 1, R"({"branches":{"covered":4,"total":4}})"),
                 record("fault", 1, R"({"caught_by":[1,2]})")}};
  Ledger now{{},
             {record("same", 50, R"({"edges":90})"), record("fewer", 49, R"({"edges":89})"),
              record("slow", 1, figure("1.3")), record("past", 1, figure("2.1")),
              record("noise", 1, figure("1.25")),
              record("cover", 1, R"({"branches":{"covered":3,"total":4}})"),
              record("fault", 1, R"({"caught_by":[1]})"), record("new", 1)}};
  const auto diff = [&] {
    return tree.plumbcheck({"diff", tree.folder.write("old", format_ledger(before)),
                            tree.folder.write("new", format_ledger(now))});
  };
  const auto weaker = diff();
  EXPECT_THAT(weaker, Succeeds());
  EXPECT_THAT(weaker.output,
              testing::EndsWith("weaker  cover: branches fell from 100% to 75.0%\n"
                                "weaker  fault: the methods that caught it fell from 2 to 1\n"
                                "weaker  fewer: cases fell from 100 to 49\n"
                                "weaker  fewer: edges fell from 100 to 89\n"
                                "slower  past: f rose from 1.9 to 2.1 (target at most 2: missed)\n"
                                "slower  slow: f rose from 1 to 1.3 (target at most 2: met)\n"
                                "gained  new: it was absent\n"
                                "0 lost, 4 weaker, 2 slower, 1 gained\n"));

  before.records[0].requirements = {"DEMO-1"};
  now = before;
  now.records[0].outcome = Outcome::NotRun;
  now.records.pop_back();
  const auto lost = diff();
  EXPECT_THAT(lost, ExitsWith(Code::CheckFailed));
  EXPECT_THAT(lost.output, HasSubstr("lost    DEMO-1: its backing by fuzz\n"
                                     "lost    fault: it is now absent\n"
                                     "lost    same: it is now not-run\n3 lost"));
  before = now;
  now.records[0].outcome = Outcome::Fail;
  EXPECT_THAT(diff().output, HasSubstr("lost    same: it had not run, and is now fail"));
}

TEST(Accept, TakesOnlyAWholePassingCurrentRunOfACleanCommit) {
  covers("EVIDENCE-15");
  Tree tree;
  tree.add("check", "account pass 1");
  const auto accept = [&](std::vector<std::string> options) {
    options.insert(options.end(), {"--profile", "full"});
    return tree.plumbcheck({"accept", tree.ledger_of(options)});
  };
  const std::string good = tree.ledger_of({"--profile", "full"});
  EXPECT_THAT(tree.plumbcheck({"accept", tree.ledger_of({"--profile", "smoke"})}),
              says(Code::LedgerUnfit, "'smoke'"));
  EXPECT_THAT(accept({"--shard", "1/2"}), says(Code::LedgerUnfit, "one shard"));
  EXPECT_THAT(accept({"--check", "check"}), says(Code::LedgerUnfit, "one check"));
  tree.stamp("dirty", true);
  EXPECT_THAT(accept({}), says(Code::LedgerUnfit, "uncommitted"));
  tree.stamp("dirty", false);
  tree.folder.write("source/code/a.cpp", "int b;");
  EXPECT_THAT(tree.plumbcheck({"accept", good}), ExitsWith(Code::LedgerStale));
  tree.folder.write("source/code/a.cpp", "int a;");
  tree.folder.write("source/spec/more.md", "### DEMO-2 New\nIt holds too.");
  EXPECT_THAT(tree.plumbcheck({"accept", good}), says(Code::LedgerUnfit, "backs DEMO-2"));
  tree.folder.write("source/spec/more.md", "");
  ASSERT_FALSE(std::filesystem::exists(tree.folder / "source/evidence"));

  ASSERT_THAT(tree.plumbcheck({"accept", good}), Succeeds());
  tree.add("other", "account not-run 0");
  EXPECT_THAT(accept({}), says(Code::LedgerUnfit, "1 not-run"));
  EXPECT_THAT(tree.plumbcheck({"accept", good}), says(Code::LedgerUnfit, "no record of other"));
  EXPECT_EQ(support::contents(tree.folder / "source/evidence/ledger.jsonl"),
            format_ledger(must(read_ledger(good))));
  EXPECT_THAT(support::contents(tree.folder / "source/evidence/REPORT.md"),
              HasSubstr("Verdict: pass (2 pass)"));
}

}  // namespace
}  // namespace plumbline::evidence
