// The checks' own side of the evidence: tests/support/.
#include "support/large.h"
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

TEST(Harness, MethodThatIsNotEarnedIsAnError) {
  const auto labelled = [](
                            const char* method, void (*earn)() = [] {}) {
    return shortfall_after([=] {
      covers("FLOW-1");
      use_method(method);
      count_cases(1);
      earn();
    });
  };
  for (const char* method : {"crash", "exhaustive", "peer", "power", "property"}) {
    EXPECT_THAT(labelled(method), HasSubstr(method));
  }
  EXPECT_THAT(labelled("crash", [] { count_kills(0); }), HasSubstr("no kill"));
  EXPECT_EQ(labelled("crash", [] { count_failed_calls(1); }), "");
  EXPECT_EQ(labelled("exhaustive", [] { use_exhaustive("every byte"); }), "");
  covers("EVIDENCE-19");
}

TEST(Harness, LargeSizesCrossEachPowerAndMustBeReached) {
  std::set<std::uint64_t> sizes;
  const auto try_up_to = [&](std::uint64_t most_built) {
    return shortfall_after([&] {
      covers("FLOW-1");
      for_large_sizes({"length", std::uint64_t{1} << 40U}, [&](LargeCase& sample) {
        sizes.insert(sample.size);
        sample.reached(std::min(sample.size, most_built));
        return "";
      });
    });
  };
  EXPECT_EQ(try_up_to(UINT64_MAX), "");
  EXPECT_THAT(
      sizes, testing::IsSupersetOf<std::uint64_t>({1U << 8U, 1U << 16U, 1ULL << 32U, 1ULL << 40U}));
  EXPECT_THAT(try_up_to(65'535), HasSubstr("no case reached: length"));
  covers("EVIDENCE-18");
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
