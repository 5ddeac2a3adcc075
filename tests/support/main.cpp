// The `main` of every GoogleTest program: each test leaves an account.
#include <gmock/gmock.h>

#include "support/record.h"

namespace plumbline::support {
namespace {

class Accountant : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    begin_record();
    note_place(test.file(), static_cast<std::size_t>(test.line()));
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    const char* outcome = result.Skipped() ? "not-run" : "pass";
    const std::string shortfall =
        end_record(result.Failed() ? "fail" : outcome, reason_for(result));
    if (!shortfall.empty()) ADD_FAILURE() << shortfall;
  }

  static std::string reason_for(const testing::TestResult& result) {
    for (int i = 0; i < result.total_part_count(); ++i) {
      const testing::TestPartResult& part = result.GetTestPartResult(i);
      if (part.passed()) continue;
      std::string message = std::string(part.summary()).substr(0, 4000);
      if (part.skipped() || !part.file_name()) return message;
      return part.file_name() + (":" + std::to_string(part.line_number())) + ": " + message;
    }
    return {};
  }
};

}  // namespace
}  // namespace plumbline::support

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  // GoogleTest takes ownership.
  testing::UnitTest::GetInstance()->listeners().Append(new plumbline::support::Accountant);
  return RUN_ALL_TESTS();
}
