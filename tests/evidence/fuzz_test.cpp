// `plumbcheck fuzz`, with scripts that take libFuzzer's arguments.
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
  EXPECT_THAT(tree.plumbcheck({"fuzz", "--jobs", "1"}).errors, HasSubstr("2 turns of 30 s"));
  EXPECT_THAT(tree.plumbcheck({"fuzz", "tagret"}), ExitsWith(Code::Usage));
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
