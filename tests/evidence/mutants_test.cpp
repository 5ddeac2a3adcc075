// Finding mutants, choosing them at run time, and a run whose checks are scripts.
#include "plumbcheck/strength/mutants.h"

#define PLUMBLINE_MUTATED
#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/strength/switch/mutant_switch.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

std::string in_a_function(const std::string& line) { return "void f() {\n  " + line + "\n}\n"; }

std::vector<std::string> changes_in(const std::string& line) {
  std::vector<std::string> changes;
  for (const Mutant& mutant : mutants_of("f", in_a_function(line), true)) {
    changes.push_back(mutant.to);
  }
  return changes;
}

TEST(Mutants, AreOfCodeAndOfEachKind) {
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
        "static_assert(a == b);", "T& t = u;", "v.reserve(f(w.size()));",
        "constexpr int most = 2 * 8;", "std::array<int, a + b> c;"}) {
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

TEST(Mutants, CanSignalOnlyWhatTheirOwnCheckStarted) {
  covers("EVIDENCE-12");
  const int child = os::spawn({{"sleep", "600"}}, {}, os::Group::Own).value();
  rlimit ours{};
  ::getrlimit(RLIMIT_MSGQUEUE, &ours);
  // As any process of the user's, and as one of another check.
  for (const rlim_t value : {rlim_t{0}, ours.rlim_cur + 2}) {
    const rlimit anothers{value, ours.rlim_max};
    EXPECT_EQ(::prlimit(child, RLIMIT_MSGQUEUE, &anothers, nullptr), 0);
    // Signal 0 only asks, so nothing is harmed if the guard is broken.
    for (const int target : {child, -child, -1}) EXPECT_EQ(::kill(target, 0), -1) << target;
  }
  ::prlimit(child, RLIMIT_MSGQUEUE, &ours, nullptr);
  ASSERT_EQ(::kill(child, SIGKILL), 0);
  EXPECT_EQ(os::wait_for(child).value().signal, SIGKILL);
}

TEST(Mutants, SampleFollowsTheSeed) {
  covers("EVIDENCE-12");
  const Mutant one = mutants_of("f", in_a_function("++a;"), true).at(0);
  EXPECT_EQ(place_in_sample(one, 1),
            place_in_sample(mutants_of("f", "\n" + in_a_function("++a;"), true, 9).at(0), 1));
  EXPECT_NE(place_in_sample(one, 1), place_in_sample(one, 2));
}

/// A run of mutants, on a core of statements and a check that is a script.
struct Mutating : testing::Test {
  Mutating() {
    tree.build_with("true");
    tree.add_strength_check("mutants/impl/demo/core.cpp", "mutants", {"rebuild"},
                            {"impl/demo/core.cpp"});
    tree.folder.write("source/reasons.json", "[]");
  }

  /// The core has `count` statements to drop. The check leaves `marks`, and does `cases` with the
  /// chosen number. It gives the file's record, and keeps that of the whole run in `total`.
  Json record_for(int count, const std::string& marks, const std::string& cases,
                  std::vector<std::string> options = {}) {
    std::string lines;
    for (int i = 0; i < count; ++i) lines += "++a" + std::to_string(i) + ";\n  ";
    lines += last_line;
    tree.folder.write("source/impl/demo/core.cpp", in_a_function(lines));
    tree.add("check", "[ -z \"$PLUMBLINE_MARKS\" ] || printf '" + marks +
                          "' 1<>\"$PLUMBLINE_MARKS\"\nno() { account fail 1; exit 1; }\n"
                          "for n in ${PLUMBLINE_MUTANT:-none}; do case $n in " +
                          cases + " esac; done; account pass 1");
    options.insert(options.begin(), {"verify", "--json", "--check", "mutants"});
    const Json records = tree.plumbcheck(options).json().at("records");
    total = records.back();
    EXPECT_EQ(support::contents(tree.folder / "source/impl/demo/core.cpp"), in_a_function(lines));
    return *std::ranges::find_if(
        records, [](const Json& one) { return one["check"] != "canary/Suite.Test"; });
  }

  const std::string all_matter = std::string(30, '\3');
  std::string last_line;
  Tree tree;
  Json total;
};

TEST_F(Mutating, PassIfEnoughAreCaughtAndEachSurvivorIsExplained) {
  covers("EVIDENCE-12");
  tree.folder.write(
      "source/reasons.json",
      R"([{"file":"impl/demo/core.cpp","from":"++a0;","to":";","occurrence":1,"why":"Spare."}])");
  EXPECT_EQ(record_for(19, all_matter, "[1-9]*) no;;")["outcome"], "pass");
  EXPECT_THAT(total.value("reason", ""), HasSubstr("94.7% of the cores' were caught"));
  const Json enough = record_for(20, all_matter, "[1-9]*) no;;");
  EXPECT_EQ(total["outcome"], "pass");
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":19,"total":20,"population":20})");
  EXPECT_EQ(enough["measures"]["survivors"][0]["why"], "Spare.");
  EXPECT_THAT(record_for(20, all_matter, "0|[2-9]*|1?) no;;").value("reason", ""),
              HasSubstr("does not explain: 1"));
  EXPECT_EQ(record_for(20, all_matter, "[0-9]*) no;;", {"--mutants", "3"})["cases"], 3);
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":3,"total":3,"population":20})");
}

TEST_F(Mutating, SizeThatIsKnownToBeBoundedIsNoMutantUnlessACheckPassesTheBound) {
  covers("EVIDENCE-12");
  tree.folder.write("source/reasons.json", R"([{"file":"impl/demo/core.cpp","occurrence":1,
    "from":"return v.size();","to":"return v.size() % 65536;","why":"Bounded: it is 300."}])");
  last_line = "return v.size();";
  EXPECT_EQ(record_for(0, R"(\3\1)", "0) no;;")["outcome"], "pass");
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":1,"total":1,"population":1})");
  EXPECT_EQ(total["measures"]["bounded"], 1);
  EXPECT_THAT(record_for(0, all_matter, "0) no;;").value("reason", ""),
              HasSubstr("A check passes the bound"));
  EXPECT_EQ(total["measures"]["mutants"]["total"], 2);
}

TEST_F(Mutating, EditToTheCheckoutDuringTheRunDoesNotReachTheMutants) {
  covers("EVIDENCE-12");
  const std::string source = tree.folder / "source";
  tree.build_with("echo cut >" + source + "/reasons.json; touch " + source + "/impl/demo/new.cpp");
  const Json record = record_for(1, all_matter, "0) no;;");
  ASSERT_EQ(support::contents(source + "/reasons.json"), "cut\n");
  EXPECT_EQ(record["outcome"], "pass") << record.value("reason", "");
}

TEST_F(Mutating, ThatHangOrDoNotBuildAreNoCatches) {
  covers("EVIDENCE-12");
  tree.build_with(
      R"(! grep -q 'else ++a2' impl/demo/core.cpp || { echo "impl/demo/core.cpp:4:1: error: no"; exit 1; })");
  const Json measures = record_for(3, all_matter, "0) no;; 1) sleep 600;;")["measures"];
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":1,"total":1,"population":2})");
  EXPECT_EQ(measures["timed_out"], 1);
  EXPECT_EQ(measures["not_compiled"], 1);
}

TEST_F(Mutating, ReasonThatIsAddedLaterNeedsNoSecondTrial) {
  covers("EVIDENCE-12", "EVIDENCE-20");
  const std::string name = "mutants/impl/demo/core.cpp";
  const auto rebuild_with = [&](const std::string& reasons) {
    tree.folder.write("source/reasons.json", reasons);
    tree.add_strength_check(name, "mutants", {"rebuild"}, {"impl/demo/core.cpp"});
    tree.amend({{"inputs", {"code", "reasons.json"}}});
  };
  const auto reusing = [&](const std::string& ledger) {
    return tree.record_of(name, {"--check", "mutants", "--reuse", ledger});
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

TEST_F(Mutating, OnlyThoseOfAFileThatChangedAreTriedAgainAndTheTotalHasAll) {
  covers("EVIDENCE-12", "EVIDENCE-20");
  const auto build_other = [&](const std::string& body) {
    tree.folder.write("source/impl/demo/other.cpp", in_a_function(body));
    tree.add_strength_check("mutants/impl/demo/other.cpp", "mutants", {"rebuild"},
                            {"impl/demo/other.cpp"});
    tree.amend({{"inputs", {"impl/demo/other.cpp"}}});
  };
  build_other("++b;");
  record_for(2, all_matter, "[0-9]*) no;;", {"--ledger", "first"});
  const std::string first = *files_in(tree.folder / "first", ".jsonl").begin();
  build_other("++b;\n  ++c;");
  EXPECT_TRUE(
      record_for(2, all_matter, "[0-9]*) no;;", {"--reuse", first}).contains("carried_from"));
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":4,"total":4,"population":4})");
  // A run that tries none counts only the file that is as it was.
  EXPECT_EQ(to_text(tree.record_of("mutants", {"--reuse", first})["measures"]["mutants"]),
            R"({"covered":2,"total":2,"population":3})");
}

TEST_F(Mutating, SampleIsNeverReusedForTheWhole) {
  covers("EVIDENCE-12", "EVIDENCE-20");
  record_for(3, all_matter, "[0-9]*) no;;", {"--mutants", "1", "--ledger", "first"});
  const std::string first = *files_in(tree.folder / "first", ".jsonl").begin();
  EXPECT_EQ(record_for(3, all_matter, "[0-9]*) no;;", {"--reuse", first})["cases"], 3);
}

TEST_F(Mutating, CheckMeetsOnlyThoseThatMatteredToItAndOneThatDoesNotApplyIsNotCounted) {
  covers("EVIDENCE-12");
  record_for(4, R"(\3\1\0\4)", "[0-9]*) no;;");
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":1,"total":3,"population":3})");
}

TEST_F(Mutating, SlowCheckMeetsThemInGroupsAndOnlyAFailureAloneIsACatch) {
  covers("EVIDENCE-12");
  // 0 and 5 fail only together.
  const Json record =
      record_for(6, all_matter, "none) sleep 0.4;; 0) met=1;; 5) [ -z \"$met\" ] || no;; 4) no;;");
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":1,"total":6,"population":6})");
  EXPECT_THAT(record.value("reason", ""), Not(HasSubstr("a4")));
}

TEST_F(Mutating, OneIsNotHiddenByAnotherNearIt) {
  covers("EVIDENCE-12");
  // 4 fails unless 0 is chosen too.
  record_for(5, all_matter, "none) sleep 0.4;; 0) met=1;; 4) [ -n \"$met\" ] || no;;");
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":1,"total":5,"population":5})");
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
  EXPECT_EQ(to_text(total["measures"]["mutants"]), R"({"covered":2,"total":2,"population":2})");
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
