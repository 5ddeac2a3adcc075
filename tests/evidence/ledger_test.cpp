#include "plumbcheck/ledger/ledger.h"

#include "plumbcheck/ledger/requirements.h"
#include "support/story.h"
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

TEST(Ledger, WithNoSealHasNoChangedByteThatItsChainPassesOver) {
  covers("EVIDENCE-5", "EVIDENCE-20");
  support::use_exhaustive("every byte's lowest bit, of a ledger of three records");
  const support::Folder folder;
  LedgerWriter writer = must(LedgerWriter::create(folder / "run", {}));
  for (const char* check : {"a", "b", "c"}) must(writer.append({check, "demo", "example"}));
  const std::string whole = support::contents(folder / "run");
  const auto is_taken = [](const std::string& bytes) {
    auto ledger = parse_ledger(bytes);
    if (ledger) ledger->bytes = bytes;
    return ledger && ledger->records.size() == 3 && check_chain(*ledger, "run");
  };
  ASSERT_TRUE(is_taken(whole));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    support::count_cases(1);
    ASSERT_FALSE(is_taken(changed)) << changed;
  }
}

/// Records that are alike in all but their age, as runs that were reused or merged leave them.
struct Patchwork : support::Story {
  using Story::Story;

  void run() {
    Tree tree;
    const std::string words = must(read_requirements(tree.folder / "source/spec")).at(0).digest;
    Ledger ledger{{}, {}, true};
    std::vector<std::string> expected;
    for (auto left = 2 + choices.up_to(4); left > 0; --left) {
      const std::string program = choices.pick(std::array{"p", "p", "requirements_", "contract_"});
      const bool has_old_words = choices.one_in(4);
      const bool has_old_source = choices.one_in(4);
      const std::string input = choices.pick(std::array{"code", "code/a.cpp"});
      tell(program, has_old_words, has_old_source, input);
      Record& record = ledger.records.emplace_back(Record{program + "/" + std::to_string(left),
                                                          "demo",
                                                          "example",
                                                          Outcome::Pass,
                                                          "",
                                                          {"DEMO-1"},
                                                          1});
      record.requirement_digests["DEMO-1"] = has_old_words ? "old" : words;
      record.inputs = std::make_shared<const Inputs>(Inputs{
          {input, has_old_source ? "old" : must(digest_of_input(tree.folder / "source", input))}});
      record.source_digest = digest_of(*record.inputs);
      if (has_old_words || has_old_source) expected.push_back(record.check);
    }
    const Json said =
        tree.plumbcheck({"audit", "--json", tree.folder.write("run", format_ledger(ledger))})
            .json();
    support::require_equal(
        Field(said).list("stale", [](const Field& one) { return one["check"].text(); }), expected,
        "what is stale");
  }
};

TEST(Audit, JudgesEachRecordByItsOwnDigestsWhateverItsNameAndItsNeighbours) {
  covers("EVIDENCE-5", "EVIDENCE-6");
  support::for_all_stories<Patchwork>({"evidence", {}, support::by_profile(30, 100, 1'000)});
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
