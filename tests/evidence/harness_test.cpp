// The checks' own side of the evidence: tests/support/.
#include "support/program.h"
#include "support/property.h"
#include "support/test.h"
#include "wire/case_file.h"

namespace plumbline::support {
namespace {

/// What `work` makes of a record of its own, which this test's record then replaces.
std::string shortfall_after(const std::function<void()>& work) {
  begin_record();
  work();
  std::string shortfall = end_record("pass");
  begin_record();
  covers("EVIDENCE-1", "EVIDENCE-3");
  return shortfall;
}

TEST(Harness, CheckThatCitesNothingOrRunsNothingIsAnError) {
  EXPECT_THAT(shortfall_after([] { covers("FLOW-1"); }), IsEmpty());
  EXPECT_THAT(shortfall_after([] {}), HasSubstr("no requirement"));
  EXPECT_THAT(shortfall_after([] {
                covers("FLOW-1");
                use_method("exhaustive");
              }),
              HasSubstr("no case"));
}

TEST(Harness, PropertyThatMissesAClassIsAnError) {
  static constexpr std::array<std::string_view, 2> classes = {"common", "never made"};
  const auto trivial = [](oracles::Choices&, oracles::Notes& notes) {
    notes.cite(1);
    notes.reach("common");
    return "";
  };
  EXPECT_THAT(shortfall_after([&] { for_all({"flow", classes, 10}, trivial); }),
              HasSubstr("never made"));
}

TEST(Harness, RapidChecksSettingsCannotPassTheCanary) {
  covers("EVIDENCE-3", "EVIDENCE-4");
  const Folder folder;
  const auto ran = run({{installation() / "libexec/plumbline/canary"},
                        {{"RC_PARAMS", "max_success=0"}, {"PLUMBLINE_ACCOUNT", folder.path()}}});
  EXPECT_EQ(ran.exit.status, 1);
  const cases::CaseFile saved = must(cases::parse_case_file(contents(folder / "case.json")));
  // It loses output, so the smallest case pushes one value and prints it.
  const Json& bodies = saved.cases.at(0).operations.at(0).at("bodies");
  EXPECT_LE(to_text(bodies).size(), 80U) << to_text(bodies);
}

}  // namespace
}  // namespace plumbline::support
