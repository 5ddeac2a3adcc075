// How far `flow status` looks ahead.
#include "durable/core/programs.h"
#include "durable/core/status.h"

namespace plumbline::checkpoint {
namespace outlook_test {
namespace {

constexpr flow::Limits boundless{.iteration_cap = UINT64_MAX, .max_steps = UINT64_MAX};

/// The entry and its first three calls are four steps of the engine, and each pass is one more.
durable::History idling(std::uint64_t passes, const std::string& then = {}) {
  return bound_to(program_of(R"(m: exec "a"; number )" + std::to_string(passes) + "; repeat idle" +
                             then + "; idle:"),
                  boundless);
}

TEST(LongOutlook, HasATotalUpToFiveMillionStepsOfTheEngineAhead) {
  covers("CHECKPOINT-33");
  EXPECT_EQ(look_ahead(idling(4'999'996), durable::Look::ToTheEnd).total.value_or(0), 1U);
  EXPECT_FALSE(look_ahead(idling(4'999'997), durable::Look::ToTheEnd).total);
  EXPECT_FALSE(look_ahead(idling(INT64_MAX), durable::Look::ToTheEnd).total);
}

TEST(LongOutlook, CountsAFinishedStepHoweverFarInItLies) {
  covers("CHECKPOINT-33");
  durable::History history = idling(5'000'000, R"(; exec "b"; exec "c")");
  history.complete("m:0");
  history.complete("m:3");
  const auto [done, total, next] = look_ahead(history, durable::Look::ToTheEnd);
  EXPECT_EQ(done, 2U);
  EXPECT_EQ(total.value_or(0), 3U);
}

}  // namespace
}  // namespace outlook_test
}  // namespace plumbline::checkpoint
