// What a ledger's figures may claim (EVIDENCE-19).
#include "plumbcheck/report/summary.h"
#include "tree.h"

namespace plumbline::evidence {
namespace {

Record passed(const std::string& check, const std::string& method, std::uint64_t cases,
              Json measures) {
  return {check, "demo", method, Outcome::Pass,      "", {"DEMO-1", "DEMO-2"},
          cases, 0,      0,      std::move(measures)};
}

TEST(Labels, CaseCountsOnceAndOnlyForWhatItReached) {
  covers("EVIDENCE-19");
  const Ledger ledger{
      {.components = {"demo"}},
      {passed("a", "property", 100, {{"sample", "s"}, {"reached", {{"DEMO-1", 40U}}}}),
       passed("b", "property", 100, {{"sample", "s"}, {"reached", {{"DEMO-1", 30U}}}}),
       passed("c", "property", 100, {{"reached", {{"DEMO-1", 5U}, {"DEMO-2", 7U}}}}),
       passed("d", "exhaustive", 100, {{"sample", "s"}})}};
  const Summary summary(ledger, parse_requirements("### DEMO-1 One\n### DEMO-2 Two\n"));
  EXPECT_EQ(summary.evidence_for("DEMO-1", "property").cases, 45U);
  EXPECT_EQ(summary.evidence_for("DEMO-2", "property").cases, 8U);
  const Ledger one_sample{ledger.header, {ledger.records[0], ledger.records[3]}};
  EXPECT_EQ(backing_of(one_sample)["DEMO-1"].size(), 1U);
}

TEST(Labels, CostIsBackedOnlyByACheckThatCountsIt) {
  covers("EVIDENCE-19", "EVIDENCE-9");
  Tree tree;
  tree.folder.write("share/plumbline/spec/demo.md", "### DEMO-1 Cost of a run\n");
  tree.add_benchmark("timed", "account pass 1", {});
  EXPECT_THAT(tree.plumbcheck({"verify"}).output, HasSubstr("no passing check backs these"));
  tree.add("counted",
           R"(account pass 1; sed -i 's/"measures":{/&"cost_unit":"syncs"/' account.json)");
  EXPECT_THAT(tree.plumbcheck({"verify"}), Succeeds());
}

TEST(Labels, SettingsFromOutsideCannotHideALeak) {
  covers("EVIDENCE-3");
  Tree tree;
  tree.add("check", R"([ -z "$LSAN_OPTIONS" ] && account pass 1)");
  EXPECT_THAT(
      support::run({{"env", "LSAN_OPTIONS=exitcode=0", tree.folder / "bin/plumbcheck", "verify"}}),
      Succeeds());
}

}  // namespace
}  // namespace plumbline::evidence
