#include "plumbcheck/ledger/ledger.h"

#include "tree.h"

namespace plumbline::evidence {
namespace {

/// Written by format version 1. Every later version must read it, so it never changes.
constexpr std::string_view version_1 =
    R"({"format":"plumbline-ledger","version":1,"started":"2026-12-25T08:00:00.000Z","commit":"abc",)"
    R"("dirty":false,"compiler":"c","machine":"m","profile":"smoke","seed":7,"components":["demo"]})"
    "\n"
    R"({"check":"a/S.T","component":"demo","requirements":["DEMO-1"],"method":"bench","outcome":"fail",)"
    R"("reason":"why","cases":3,"seed":7,"seconds":0.5,"measures":{"figures":[{"name":"f","value":2.0,)"
    R"("target":1.5}]},"replay":"r","input":{"file":"i","text":"t"},)"
    R"("digests":{"requirements":{"DEMO-1":"d"},"sources":"s"}})"
    "\n"
    R"({"seal":{"records":1,)"
    R"("sha256":"9a5c66d0cdd286207b2d7d806a64373a8b310568e4d86e99320048530c48f7f0"}})"
    "\n";

TEST(Ledger, FirstFormatIsReadWhole) {
  covers("EVIDENCE-5");
  const Ledger ledger = must(parse_ledger(version_1));
  EXPECT_TRUE(ledger.sealed);
  ASSERT_EQ(ledger.records.size(), 1U);
  EXPECT_THAT(version_1, testing::StartsWith(to_text(to_json(ledger.header)) + "\n" +
                                             to_text(to_json(ledger.records[0])) + "\n"));
}

TEST(Ledger, NoCutOrChangedByteIsTakenForWhole) {
  covers("EVIDENCE-5", "EVIDENCE-6");
  support::use_exhaustive("every cut, and every byte's lowest bit, of one ledger");
  for (std::size_t at = 0; at < version_1.size(); ++at) {
    std::string changed(version_1);
    changed[at] = static_cast<char>(changed[at] ^ 1);
    for (const std::string_view bytes : {version_1.substr(0, at), std::string_view(changed)}) {
      support::count_cases(1);
      const auto ledger = parse_ledger(bytes);
      ASSERT_FALSE(ledger && ledger->sealed) << bytes;
    }
  }
}

TEST(Ledger, DamageIsNamedByLine) {
  covers("EVIDENCE-6");
  const auto edited = [](std::string_view from, std::string_view to) {
    return parse_ledger(std::string(version_1).replace(version_1.find(from), from.size(), to));
  };
  EXPECT_THAT(edited("\"fail\"", "\"pass\"").error().message,
              HasSubstr("line 3: the seal does not match"));
  EXPECT_THAT(edited("\"fail\"", "\"fine\"").error().message, HasSubstr("line 2: outcome"));
  EXPECT_THAT(edited("\"version\":1", "\"version\":2"), IsRefused(Code::NewerVersion));
  EXPECT_THAT(parse_ledger(std::string(version_1) + "{}"), IsRefused(Code::LedgerDamaged));
  EXPECT_THAT(parse_ledger(""), IsRefused(Code::LedgerDamaged));
}

TEST(Audit, ChangedSourceOrRequirementMakesARunStale) {
  covers("EVIDENCE-6", "EVIDENCE-7");
  Tree tree;
  tree.add("check", "account pass 5");
  ASSERT_THAT(tree.plumbcheck({"verify"}), Succeeds());
  tree.folder.write("source/unrelated.cpp", "int b;");
  tree.folder.write("source/spec/demo.md", "### DEMO-1 Title\nIt\nholds.\n## Other\nWords.");
  EXPECT_THAT(tree.plumbcheck({"audit"}), Succeeds());

  tree.folder.write("source/code/b.cpp", "int b;");
  EXPECT_THAT(tree.plumbcheck({"audit"}), ExitsWith(Code::LedgerStale));
  std::filesystem::remove(tree.folder / "source/code/b.cpp");
  tree.folder.write("source/spec/demo.md", "### DEMO-1 Title\nIt mostly holds.");
  EXPECT_THAT(tree.plumbcheck({"audit"}), ExitsWith(Code::LedgerStale));
  EXPECT_THAT(
      tree.plumbcheck({"show", "demo-1"}).output,
      testing::AllOf(HasSubstr("It mostly holds."),
                     HasSubstr("5  check/Suite.Test (stale: the text of DEMO-1 has changed)")));
}

TEST(Requirements, BelongToTheComponentThatTheirPagesTitleNames) {
  covers("EVIDENCE-1");
  EXPECT_EQ(parse_requirements("# durable: flows\n### CHECKPOINT-19 A\n").at(0).component,
            "durable");
  EXPECT_EQ(parse_requirements("# The line: rules\n### CLI-1 A\n").at(0).component, "cli");
}

TEST(Show, FallsBackOnTheCommittedLedger) {
  covers("EVIDENCE-7");
  Tree tree;
  EXPECT_THAT(tree.plumbcheck({"show"}), ExitsWith(Code::FileNotFound));
  tree.folder.write("source/evidence/ledger.jsonl", version_1);
  EXPECT_THAT(tree.plumbcheck({"show"}).output, HasSubstr("f: 2 (target at most 1.5: missed)"));
  EXPECT_THAT(tree.plumbcheck({"show", "DEMO-9"}), ExitsWith(Code::UnknownName));
}

TEST(Report, DamagedLedgerGivesNoReport) {
  covers("EVIDENCE-6", "EVIDENCE-8");
  Tree tree;
  EXPECT_THAT(tree.plumbcheck({"report", tree.folder.write("bad", "junk\n"), "--out", "out"}),
              ExitsWith(Code::LedgerDamaged));
  EXPECT_FALSE(std::filesystem::exists(tree.folder / "out"));
  EXPECT_THAT(tree.plumbcheck({"report", tree.folder.write("good", version_1), "--out", "out"}),
              Succeeds());
  EXPECT_THAT(support::contents(tree.folder / "out/REPORT.md"),
              HasSubstr("| DEMO-1 Title | **failed** |"));
}

}  // namespace
}  // namespace plumbline::evidence
