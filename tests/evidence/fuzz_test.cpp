// `plumbcheck fuzz`, with scripts that take libFuzzer's arguments.
#include "plumbcheck/ledger/fuzz_totals.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

/// Sets `$seed`, and `$kept` to the first folder. Merging keeps the inputs that are not idle.
constexpr const char* read_arguments = R"(
if [ "$1" = -merge=1 ]; then cp $(grep -L idle "$3"/*) "$2"; exit; fi
case $1 in -seed=*) seed=${1#*=} ;; *) exit 1 ;; esac
kept=$6
)";

std::set<std::string> names_in(const os::Path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

TEST(Fuzz, KeepsWhatItLearnsAndAHistory) {
  covers("EVIDENCE-16");
  Tree tree;
  tree.add("target",
           read_arguments + fuzzer_log(9, 3) + "; echo new >$kept/$seed; echo idle >$kept/x",
           "libfuzzer");
  tree.add("other", "exit 1", "libfuzzer");
  for (const char* seed : {"10", "20"}) {
    const auto ran =
        tree.plumbcheck({"fuzz", "target", "--seed", seed, "--jobs", "2", "--minutes", "3"});
    ASSERT_THAT(ran, Succeeds());
    EXPECT_THAT(ran.errors, HasSubstr("2 turns of 180 s, 2 at a time"));
  }
  EXPECT_THAT(names_in(tree.folder / "fuzz/target/corpus"), ElementsAre("10", "11", "20", "21"));
  const std::string history = support::contents(tree.folder / "fuzz/target/history.jsonl");
  EXPECT_EQ(std::ranges::count(history, '\n'), 4);
  EXPECT_THAT(history, HasSubstr(R"("inputs":3,"edges":9,"outcome":"pass")"));
  EXPECT_THAT(tree.plumbcheck({"fuzz", "--jobs", "1"}).errors, HasSubstr("4 turns of 15 s"));
  EXPECT_THAT(tree.plumbcheck({"fuzz", "tagret"}), ExitsWith(Code::Usage));
}

TEST(Fuzz, GivesSpareTurnsToTheTargetThatStillFindsEdges) {
  covers("EVIDENCE-16");
  Tree tree;
  tree.add("flat", read_arguments + fuzzer_log(9, 3) + "; sleep .6", "libfuzzer");
  tree.add("rising", read_arguments + fuzzer_log(9, 3) + "; echo '#3 NEW cov: 10' >&2",
           "libfuzzer");
  tree.folder.write("share/plumbline/fuzz/rising/target.cpp",
                    "// What it\n// fuzzes.\n//\n// How.\n");
  const Json ran = tree.plumbcheck({"fuzz", "--jobs", "1", "--json"}).json();
  const auto totals = [&] {
    return must(FuzzTotals::read(tree.folder / "source/evidence/fuzzing.json")).targets;
  };
  EXPECT_EQ(totals().at("flat").inputs, 3U);
  EXPECT_EQ(totals().at("rising").inputs, 9U);
  EXPECT_THAT(totals().at("flat").last_edge, IsEmpty());
  EXPECT_THAT(totals().at("rising").last_edge, Not(IsEmpty()));

  const std::string ledger = ran.at("ledger");
  EXPECT_EQ(tree.plumbcheck({"fuzz", "--add", ledger, "--json"}).json()["added"], false);
  fs::remove(tree.folder / "source/evidence/fuzzing.json");
  for (int twice = 0; twice < 2; ++twice) {
    EXPECT_THAT(tree.plumbcheck({"fuzz", "--add", ledger}), Succeeds());
  }
  EXPECT_EQ(totals().at("rising").inputs, 9U);

  const std::string verified = tree.ledger_of({"--profile", "smoke"});
  EXPECT_THAT(tree.plumbcheck({"fuzz", "--add", verified}), ExitsWith(Code::Usage));
  ASSERT_THAT(tree.plumbcheck({"report", verified, "--out", "report"}), Succeeds());
  EXPECT_THAT(
      support::contents(tree.folder / "report/REPORT.md"),
      testing::ContainsRegex(
          "rising . What it fuzzes. . [0-9]+ . 0.00 hours, 9 inputs . 0.00 hours, 9 inputs . 2"));
}

TEST(FuzzTotals, CountAfreshWhenTheCodeChangesAndLevelOffAfterAQuietHalf) {
  covers("EVIDENCE-16");
  const auto turn = [](const char* code, const char* corpus, int last_gain) {
    return Record{.cases = 1'000,
                  .seconds = 200,
                  .measures = {{"corpus_inputs", 10}, {"progress", {{10, 5}, {last_gain, 6}}}},
                  .inputs = std::make_shared<Inputs>(Inputs{{"impl/a", code}, {"fuzz/a", corpus}})};
  };
  FuzzTotal total;
  total.add(turn("one", "", 900), "1");
  EXPECT_FALSE(total.has_levelled_off());
  total.add(turn("one", "grown", 10), "2");
  EXPECT_EQ(total.quiet_seconds, 220U);
  EXPECT_TRUE(total.has_levelled_off());
  total.add(turn("two", "", 500), "4");
  total.add(turn("one", "", 10), "3");
  // The golden form of version 1.
  support::Folder here;
  const std::string golden =
      R"({"version": 1, "targets": {
"a": {"seconds":800,"inputs":4000,"code":")" +
      total.code +
      R"(","time":"4","recent_seconds":200,"recent_inputs":1000,"last_edge":"4","quiet_seconds":100}
}, "runs": [
"1 7"
]}
)";
  must(FuzzTotals{{{"a", total}}, {"1 7"}}.write(here / "written"));
  EXPECT_EQ(support::contents(here / "written"), golden);
  EXPECT_EQ(to_json(must(FuzzTotals::read(here.write("golden", golden))).targets.at("a")),
            to_json(total));
  EXPECT_FALSE(
      FuzzTotals::read(here.write("later", R"({"version": 2, "targets": {}, "runs": []})")));
}

TEST(Fuzz, KeepsTheSmallestInputOfEachDistinctFailure) {
  covers("EVIDENCE-16");
  Tree tree;
  tree.add("target", std::string(read_arguments) + R"sh(
    case $seed in 1) printf long ;; 2) printf a ;; 3) printf longer ;; 4) printf other ;; esac >finding
    echo "SUMMARY: fault $((seed / 4))" >&2; exit 1)sh",
           "libfuzzer");
  const auto ran = tree.plumbcheck({"fuzz", "--seed", "1", "--jobs", "4", "--json"});
  EXPECT_THAT(ran, ExitsWith(Code::CheckFailed));
  std::set<std::string> inputs;
  const Json result = ran.json();
  for (const Json& finding : result["findings"]) {
    inputs.insert(support::contents(tree.folder / finding["file"].get<std::string>()));
  }
  EXPECT_THAT(inputs, ElementsAre("a", "other"));
  EXPECT_EQ(names_in(tree.folder / "fuzz/target/findings").size(), 2U);
}

TEST(Fuzz, MinimiserThatGoesOnIsStoppedAndItsBestSoFarIsKept) {
  covers("EVIDENCE-4");
  Tree tree;
  tree.add("target", R"sh(case $1 in
    -seed=*) printf whole >finding ;;
    -minimize_crash=1) printf half >smallest; sleep 50; printf x >smallest ;;
    esac; exit 1)sh",
           "libfuzzer");
  EXPECT_EQ(tree.record_of("target", {"--profile", "smoke"})["input"]["text"], "half");
}

}  // namespace
}  // namespace plumbline::evidence
