// Finding mutants, choosing them at run time, and a run whose checks are scripts.
#include "plumbcheck/strength/mutants.h"

#define PLUMBLINE_MUTATED
#include "mutant_trial.h"
#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/strength/switch/mutant_switch.h"

namespace plumbline::evidence {
namespace {

std::vector<std::string> changes_in(const std::string& line) {
  std::vector<std::string> changes;
  for (const Mutant& mutant : mutants_of("f", in_a_function(line), true)) {
    changes.push_back(mutant.to);
  }
  return changes;
}

// There are more kinds than four, but a released check keeps its name.
TEST(Mutants, AreOfCodeAndOfFourKinds) {
  covers("EVIDENCE-12");
  EXPECT_THAT(changes_in("if (a < f(b)) return;"),
              ElementsAre("if (false && (a < f(b))) return;", "if (a >= f(b)) return;",
                          "if (a <= f(b)) return;"));
  EXPECT_THAT(
      changes_in("if (auto r = f(); !r) {}"),
      ElementsAre(";", "if (auto r = f(); false && (!r)) {}", "if (auto r = f(); !(!r)) {}"));
  EXPECT_THAT(changes_in("x.y = z - 1;  // a == b"),
              ElementsAre(";", "x.y = z + 1;  // a == b", "x.y = z;  // a == b"));
  EXPECT_THAT(changes_in("return a && (b | c);"),
              ElementsAre("return a || (b | c);", "return a && (b & c);"));
  EXPECT_THAT(changes_in("return v.size();"),
              ElementsAre("return v.size() % 256;", "return v.size() % 65536;"));
  EXPECT_THAT(changes_in("list.push_back(1'000);"), ElementsAre(";"));
  for (const char* inert :
       {"std::vector<int> v(3);", R"(return "a \" == b";)", "if (auto r = f()) {}",
        "static_assert(a == b);", "T& t = u;", "v.reserve(3);", "constexpr int most = 2 * 8;",
        "std::array<int, a + b> c;"}) {
    EXPECT_THAT(changes_in(inert), IsEmpty()) << inert;
  }
  EXPECT_THAT(mutants_of("f", "struct A {\n  A(A&&) = default;\n  int b = c + d;\n};\n", true),
              IsEmpty());
}

TEST(Mutants, WeaveWrapsWholeOperandsAndKeepsTheLines) {
  covers("EVIDENCE-12");
  const std::string source = in_a_function("return p ? f<A, B>(c) || d.size() > 1 : e;");
  EXPECT_EQ(woven(source, mutants_of("f", source, true)),
            "#include <mutant_switch.h>\n#line 1\n" +
                in_a_function("return p ? (bool(f<A, B>(c) ) != !::mutant::is_on(0) ? bool( "
                              "d.size()->*::mutant::Narrow{1} <=> ::mutant::More{3} <=> 1) : "
                              "!::mutant::is_on(0)) : e;"));
}

TEST(Mutants, SwitchGivesTheOriginalUnlessItsNumberIsChosenAndMarksWhatMattered) {
  covers("EVIDENCE-12");
  const auto results = [](std::size_t number) {
    mutant::chosen = {};
    mutant::chosen[number] = true;
    int sum = 5;
    sum->*mutant::Target{6} += 2;
    return std::vector<int>{(3 <=> mutant::Less{0}) <=> 3 ? 1 : 0, 7 + mutant::Site{2} + 1,
                            300->*mutant::Narrow{4}, sum, mutant::branch(8, true) ? 1 : 0};
  };
  EXPECT_THAT(results(0), ElementsAre(1, 8, 300, 7, 1));
  EXPECT_THAT(results(1), ElementsAre(1, 8, 300, 7, 1));
  EXPECT_THAT(results(2), ElementsAre(0, 6, 300, 7, 1));
  EXPECT_THAT(results(3), ElementsAre(0, 7, 300, 7, 1));
  EXPECT_THAT(results(4), ElementsAre(0, 8, 44, 7, 1));
  EXPECT_THAT(results(6), ElementsAre(0, 8, 300, 3, 1));
  EXPECT_THAT(results(8), ElementsAre(0, 8, 300, 7, 0));
  EXPECT_THAT(results(99), ElementsAre(0, 8, 300, 7, 1));
  EXPECT_EQ(mutant::marks[5], mutant::Reached);
  EXPECT_EQ(std::string("a") + mutant::Site{10} + "b", "ab");
  EXPECT_EQ(mutant::marks[10], mutant::Inapplicable);
}

TEST(Mutants, SampleFollowsTheSeed) {
  covers("EVIDENCE-12");
  const Mutant one = mutants_of("f", in_a_function("++a;"), true).at(0);
  EXPECT_EQ(place_in_sample(one, 1),
            place_in_sample(mutants_of("f", "\n" + in_a_function("++a;"), true, 9).at(0), 1));
  EXPECT_NE(place_in_sample(one, 1), place_in_sample(one, 2));
}

struct Mutating : testing::Test, MutantTrial {};

TEST_F(Mutating, ReasonThatIsAddedLaterNeedsNoSecondTrial) {
  covers("EVIDENCE-12", "EVIDENCE-20");
  const auto rebuild_with = [&](const std::string& reasons) {
    tree.folder.write("source/survivors.json", reasons);
    tree.add_strength_check("mutants", "mutants", {"rebuild"}, {"survivors.json"});
    const std::vector<std::string> inputs = {"code", "survivors.json"};
    tree.amend(
        {{"inputs", inputs}, {"digest", must(digest_of_sources(tree.folder / "source", inputs))}});
  };
  const auto reusing = [&](const std::string& ledger) {
    return tree.record_of("mutants", {"--check", "mutants", "--reuse", ledger});
  };
  const std::string reason =
      R"([{"file":"impl/demo/core.cpp","from":"++a0;","to":";","occurrence":1,"why":"Spare."}])";
  rebuild_with("[]");
  ASSERT_EQ(record_for(20, all_matter, "[1-9]*) no;;", {"--ledger", "first"})["outcome"], "fail");
  const std::string first = *files_in(tree.folder / "first", ".jsonl").begin();

  rebuild_with(reason);
  const Json judged = reusing(first);
  EXPECT_TRUE(judged.contains("carried_from"));
  EXPECT_EQ(judged["outcome"], "pass");
  EXPECT_EQ(judged["measures"]["survivors"][0]["why"], "Spare.");
  const std::string passed = tree.ledger_of({"--check", "mutants", "--reuse", first});

  rebuild_with("[]");
  EXPECT_EQ(reusing(passed)["outcome"], "fail");
  tree.folder.write("source/code/a.cpp", "int changed;");
  rebuild_with(reason);
  EXPECT_FALSE(reusing(first).contains("carried_from"));
}

TEST_F(Mutating, CheckMeetsOnlyThoseThatMatteredToItAndOneThatDoesNotApplyIsNotCounted) {
  covers("EVIDENCE-12");
  const Json measures = record_for(4, R"(\3\1\0\4)", "[0-9]*) no;;")["measures"];
  EXPECT_EQ(to_text(measures["mutants"]), R"({"covered":1,"total":3,"population":3})");
}

TEST_F(Mutating, SlowCheckMeetsThemInGroupsAndOnlyAFailureAloneIsACatch) {
  covers("EVIDENCE-12");
  // 0 and 5 fail only together.
  const Json record =
      record_for(6, all_matter, "none) sleep 0.4;; 0) met=1;; 5) [ -z \"$met\" ] || no;; 4) no;;");
  EXPECT_EQ(to_text(record["measures"]["mutants"]), R"({"covered":1,"total":6,"population":6})");
  EXPECT_THAT(record.value("reason", ""), Not(HasSubstr("a4")));
}

TEST_F(Mutating, OneIsNotHiddenByAnotherNearIt) {
  covers("EVIDENCE-12");
  // 4 fails unless 0 is chosen too.
  const Json record =
      record_for(5, all_matter, "none) sleep 0.4;; 0) met=1;; 4) [ -n \"$met\" ] || no;;");
  EXPECT_EQ(to_text(record["measures"]["mutants"]), R"({"covered":1,"total":5,"population":5})");
}

TEST_F(Mutating, LineThatCannotBeWovenGetsABuildOfItsOwn) {
  covers("EVIDENCE-12");
  tree.build_with(
      R"(blame() { ! grep -q "$1" impl/demo/core.cpp || { echo "impl/demo/core.cpp:$2:1: error: no"; exit 1; }; }
blame 'is_on(1)' 3; blame 'else ++a2' 4)");
  const Json measures = record_for(
      3, all_matter,
      "0) no;; -1) ! grep -q 'if (true) {} else ++a1' $PLUMBLINE_SOURCE/impl/demo/core.cpp || no;;")
      ["measures"];
  EXPECT_EQ(to_text(measures["mutants"]), R"({"covered":2,"total":2,"population":2})");
  EXPECT_EQ(measures["not_compiled"], 1);
  tree.build_with("echo 'other.cpp:1:1: error: no'; exit 1");
  EXPECT_THAT(record_for(1, all_matter, "").value("reason", ""),
              HasSubstr("could not be built: other.cpp"));
}

TEST_F(Mutating, CheckThatFailsAnywayCatchesNothing) {
  covers("EVIDENCE-12");
  const Json record = record_for(1, all_matter, "*) no;;");
  EXPECT_EQ(record["outcome"], "error");
  EXPECT_THAT(record.value("reason", ""), HasSubstr("with nothing planted"));
}

}  // namespace
}  // namespace plumbline::evidence
