// Counts of bytes: the place of a bad one in a text, and the size of an archive.
#include "plumbline/checkpoint/archive.h"
#include "support/test.h"

namespace plumbline::checkpoint::byte_counts {
namespace {

TEST(ByteCount, TextThatIsNotUtf8IsRefusedWithItsFirstBadByteCountedFromOne) {
  covers("CHECKPOINT-7");
  for (const auto& [text, place] :
       {std::pair("\xFF", " byte 1"), {"a\u00E9\xFFz\xFF", " byte 4"}}) {
    const auto refused = Checkpoint().complete(text);
    ASSERT_THAT(refused, IsRefused(Code::Encoding));
    EXPECT_THAT(refused.error().message, testing::EndsWith(place));
  }
}

Run corrected_by(std::size_t bytes) {
  Run run;
  must(run.checkpoint.correct(Correction::Kind::Override, std::string(bytes, 'x')));
  return run;
}

TEST(ByteCount, ArchiveOfExactlySixtyFourKibibytesIsNotTakenToBeCutShort) {
  covers("CHECKPOINT-10", "CHECKPOINT-11");
  const std::size_t around_the_text = must(to_record(corrected_by(1))).size() - 1;
  const auto run = corrected_by(65'536 - around_the_text);
  const std::string archive = must(to_record(run));
  ASSERT_EQ(archive.size(), 65'536U);
  EXPECT_TRUE(must(from_record(archive)) == run);
}

}  // namespace
}  // namespace plumbline::checkpoint::byte_counts
