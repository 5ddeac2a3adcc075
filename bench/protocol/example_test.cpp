// The JavaScript example, sound and with each defect of defects.json planted in it.
// These are not timed. They are here because the sanitized runner would take minutes over them.
#include "support.h"

namespace plumbline::bench {
namespace {

void expect_conformance(const std::string& component) {
  covers("PROTOCOL-1", "PROTOCOL-2", "PROTOCOL-6");
  support::use_method("example");
  const support::Folder folder;
  const Json result = must(parse_json(output_of(conform_command(
      folder, component, {"node", support::spec_path("examples/javascript/adapter.mjs")},
      {"--cases", std::to_string(support::by_profile(50, 150, 1'000))}))));
  EXPECT_EQ(result["counts"]["not-run"], 0);
  support::count_cases(result["counts"]["agreed"]);
}

TEST(Example, ConformsOnFlow) { expect_conformance("flow"); }
TEST(Example, ConformsOnCheckpoint) { expect_conformance("checkpoint"); }

class PlantedDefect : public testing::Test {
 public:
  explicit PlantedDefect(Json defect) : defect_(std::move(defect)) {}

 private:
  [[nodiscard]] Json conform(const support::Folder& copy,
                             const std::string& seconds_to_shrink) const {
    // With no depth limit it would otherwise eat gigabytes before it crashed.
    const char* heap = defect_["name"] == "no_depth_limit" ? "--max-old-space-size=128" : "--";
    // The seed is fixed, so that a defect is found and made small by every run or by none.
    const os::Command command = conform_command(
        copy, defect_["component"],
        {"sh", "-c", R"(ulimit -c 0; exec node "$@")", "sh", heap, copy / "adapter.mjs"},
        {"--cases", to_text(defect_.value("cases", Json(0))), "--shrink", seconds_to_shrink}, 1);
    const os::Finished ran = must(os::run(command, std::chrono::minutes(8)));
    EXPECT_EQ(ran.exit.status, 1) << ran.output << ran.errors;
    return must(parse_json(ran.output));
  }

  /// Reaching a ceiling takes 64 operations, which are shown as four and an ellipsis.
  static bool is_small(const Json& result) {
    const Json& smallest = result.at("failures").at(0).at("operations");
    return smallest.size() <= 66 && to_text(smallest.back()).size() <= 200;
  }

  void TestBody() override {
    covers("PROTOCOL-7", "PROTOCOL-8");
    support::use_method("fault");
    support::Folder copy;
    std::filesystem::copy(support::spec_path("examples/javascript"), copy.path());
    const std::string file = defect_["file"];
    const std::string sound = defect_["find"];
    std::string source = support::contents(copy / file);
    ASSERT_TRUE(source.contains(sound) && source.find(sound) == source.rfind(sound))
        << "it no longer applies";
    copy.write(file, source.replace(source.find(sound), sound.size(), defect_["replace"]));

    // How far a case shrinks in two seconds depends on the machine, so a slow one gets more.
    Json result = conform(copy, "2");
    if (!is_small(result)) result = conform(copy, "120");
    const auto cites_it = [&](const Json& failure) {
      return std::ranges::count(failure["requirements"], defect_["requirement"]) > 0;
    };
    ASSERT_TRUE(std::ranges::any_of(result.at("failures"), cites_it))
        << to_text(result).substr(0, 2000);
    const Json& smallest = result["failures"][0]["operations"];
    EXPECT_TRUE(is_small(result)) << smallest;
    support::count_cases(1);
    support::measure("smallest_case",
                     {{"operations", smallest.size()}, {"bytes", to_text(smallest).size()}});
  }

  Json defect_;
};

const bool planted = [] {
  for (const Json& defect : must(parse_json(
           support::contents(support::installation() / "share/plumbline/peers/defects.json")))) {
    testing::RegisterTest("Planted", defect["name"].get<std::string>().c_str(), nullptr, nullptr,
                          __FILE__, __LINE__, [defect] { return new PlantedDefect(defect); });
  }
  return true;
}();

}  // namespace
}  // namespace plumbline::bench
