// How far `flow status` looks ahead.
#include "durable/host/rehearsal.h"
#include "support/test.h"

namespace plumbline::checkpoint {
namespace outlook_test {
namespace {

std::optional<std::uint64_t> total_of(std::uint64_t steps) {
  const std::string text = "m: number " + std::to_string(steps) + "; repeat a; a: exec \"true\"";
  const host::DurableProgram program{
      text, must(flow::parse_listing(text, host::durable_vocabulary)), {}};
  return host::look_ahead({}, program, {.iteration_cap = 2 * steps}).total;
}

TEST(LongOutlook, HasATotalUpToAMillionStepsAhead) {
  covers("CHECKPOINT-33");
  EXPECT_EQ(total_of(1'000'000).value_or(0), 1'000'000U);
  EXPECT_FALSE(total_of(1'000'001));
}

}  // namespace
}  // namespace outlook_test
}  // namespace plumbline::checkpoint
