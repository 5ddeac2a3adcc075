#include "checkpoint/archive.h"

#include "sample.h"

namespace plumbline::checkpoint {
namespace {

/// Within a test, `Run` is GoogleTest's.
using Stored = Run;

std::string payload_of(const std::string& archive) {
  return archive.substr(20, archive.size() - 28);
}

TEST(Archive, GoldenFilesOpenWholeAndAreWhatIsWritten) {
  covers("CHECKPOINT-10", "CHECKPOINT-11");
  EXPECT_EQ(must(from_record(golden("sample.run"))), sample_run());
  EXPECT_EQ(must(from_record(golden("empty.run"))), Stored{});
  EXPECT_EQ(must(to_record(sample_run())), golden("sample.run"));
  EXPECT_EQ(must(to_record({})), golden("empty.run"));
}

TEST(Archive, EveryCutIsRefused) {
  covers("CHECKPOINT-12");
  support::use_exhaustive("every cut of one archive");
  const std::string whole = must(to_record(sample_run()));
  ASSERT_TRUE(from_record(whole));
  support::measure("archive_bytes", static_cast<double>(whole.size()));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    support::count_cases(1);
    const auto run = from_record(whole.substr(0, length));
    ASSERT_THAT(run, IsRefused(Code::Archive)) << length;
    ASSERT_THAT(run.error().message, HasSubstr(length < 8 ? "does not start" : "cut short"));
  }
}

TEST(Archive, EverySingleBitFlipIsRefused) {
  covers("CHECKPOINT-12");
  support::use_exhaustive("every bit of one archive");
  const std::string whole = must(to_record(sample_run()));
  ASSERT_TRUE(from_record(whole));
  support::measure("archive_bytes", static_cast<double>(whole.size()));
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string flipped = whole;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    support::count_cases(1);
    ASSERT_THAT(from_record(flipped), IsRefused(Code::Archive)) << bit;
  }
}

TEST(Archive, EveryCutOrExtendedPayloadIsRefusedThoughItsChecksumIsRight) {
  covers("CHECKPOINT-12");
  support::use_exhaustive("every cut of one payload, and one byte more");
  const std::string payload = payload_of(must(to_record(sample_run())));
  for (std::size_t length = 0; length <= payload.size() + 1; ++length) {
    support::count_cases(1);
    const auto run = from_record(oracles::checkpoint::seal((payload + '\0').substr(0, length)));
    ASSERT_EQ(run.has_value(), length == payload.size()) << length;
    if (length >= payload.size()) continue;
    // Any other reason would come from reading the checksum as the missing field.
    ASSERT_THAT(run.error().message,
                testing::ContainsRegex("runs past its end|it claims [0-9]{1,3} "))
        << length;
  }
}

TEST(Archive, HugeCountIsRefusedBeforeItIsAllocated) {
  covers("CHECKPOINT-12");
  std::string payload = payload_of(must(to_record({})));
  payload[9 + 5] = 1;  // The count of steps becomes 2^40.
  const auto run = from_record(oracles::checkpoint::seal(payload));
  ASSERT_THAT(run, IsRefused(Code::Archive));
  EXPECT_THAT(run.error().message, HasSubstr("1099511627776 completed steps"));
}

TEST(Archive, RunThatCouldNotBeReadBackIsNotWritten) {
  covers("CHECKPOINT-10", "CHECKPOINT-11");
  Stored run{{}, FlowMemory{.answers = std::vector(65'536, FlowMemory::Answer::Yes)}};
  EXPECT_EQ(must(from_record(must(to_record(run)))), run);
  run.flow->answers.emplace_back();
  EXPECT_THAT(to_record(run), IsRefused(Code::Archive));
  EXPECT_THAT(to_record({{}, FlowMemory{.acknowledged = 1}}), IsRefused(Code::Archive));
}

}  // namespace
}  // namespace plumbline::checkpoint
