// Makes a test of each file in spec/vectors/COMPONENT/.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include "support/differential.h"
#include "support/files.h"
#include "wire/case_file.h"

namespace plumbline::support {

/// Holds the model and each reference to the answers that were worked out from the spec.
template <oracles::Oracle O, class... References>
class VectorTest : public testing::Test {
 public:
  explicit VectorTest(os::Path path) : path_(std::move(path)) {}

  static bool register_all() {
    std::set<os::Path> paths;
    std::error_code missing;
    const os::Path folder = spec_path("vectors") / Component::name;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
      paths.insert(entry);
    }
    // With no file, a test that cannot read one says so.
    if (paths.empty()) paths.insert(folder / "missing.json");
    for (const os::Path& path : paths) {
      testing::RegisterTest("Vectors", path.stem().c_str(), nullptr, nullptr, __FILE__, check_line,
                            [path] { return new VectorTest(path); });
    }
    return true;
  }

 private:
  using Component = typename O::Component;

  void TestBody() override {
    use_method("vector");
    const std::string sample =
        "vectors/" + std::string(Component::name) + "/" + path_.stem().native();
    use_sample(sample);
    note_place("spec/" + sample + ".json", 1);
    const cases::CaseFile file = must(cases::parse_case_file(contents(path_)));
    for (const cases::StoredCase& stored : file.cases) {
      const cases::CaseFile alone{file.component, {stored}};
      if (saves_each_case()) save_case(cases::format_case_file(alone));
      for (const std::string& id : stored.requirements) count_reaching(id);
      count_cases(1);
      (check<References>(stored), ...);
      if (!HasFailure()) continue;
      blame(stored.requirements);
      save_case(cases::format_case_file(alone));
      return;
    }
  }

  static constexpr int check_line = __LINE__ + 1;
  template <class Reference>
  static void check(const cases::StoredCase& stored) {
    ASSERT_TRUE(stored.expected && !stored.requirements.empty()) << stored.id << " is incomplete";
    typename O::Model model;
    Reference reference;
    for (std::size_t i = 0; i < stored.operations.size(); ++i) {
      const auto operation = Component::read_operation(Field(stored.operations[i], stored.id));
      const Json expected = Component::write(
          Component::read_answer(Field((*stored.expected)[i], stored.id), operation));
      oracles::Notes notes;
      ASSERT_EQ(to_text(Component::write(model.apply(operation, notes))), to_text(expected))
          << "the model, on " << stored.id;
      ASSERT_EQ(to_text(Component::write(reference.apply(operation))), to_text(expected))
          << label_of<Reference>() << ", on " << stored.id;
    }
  }

  os::Path path_;
};

}  // namespace plumbline::support
