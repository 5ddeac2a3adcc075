// What archives allocate, counted for every size within a bound.
#include "plumbline/checkpoint/archive.h"
#include "support/allocations.h"
#include "support/test.h"

namespace plumbline::checkpoint {
namespace {

using Append = Result<> (*)(Checkpoint&, const std::string&);

/// Fills one list, and saves and loads the run at each length on the way.
void expect_linear_allocation(Append append, unsigned ceiling, unsigned factor) {
  Run run{must(Checkpoint::with_ceiling_factor(factor))};
  for (unsigned length = 1; length <= ceiling * factor; ++length) {
    must(append(run.checkpoint, "main:1@" + std::to_string(length) + "/deploy:3/upload:0"));
    std::string record;
    Run loaded;
    const auto saving = bench::allocations_of([&] { record = must(to_record(run)); });
    const auto loading = bench::allocations_of([&] { loaded = must(from_record(record)); });
    support::count_cases(1);
    ASSERT_EQ(loaded, run);
    // A buffer that doubles asks for under four times its size. The rest is for Boost's tables.
    const std::size_t allowed = (4 * record.size()) + 2'048;
    ASSERT_LE(saving.bytes, allowed) << length << " entries";
    ASSERT_LE(loading.bytes, allowed) << length << " entries";
  }
}

TEST(Archive, AllocatesInProportionToItsSizeAtEveryLengthOfEachList) {
  covers("CHECKPOINT-27");
  support::use_exhaustive("every length of each list, at `ceiling_factor`");
  support::limits_cost("bytes");
  const auto factor = static_cast<unsigned>(support::by_profile(4, 16, 16));
  support::measure("ceiling_factor", factor);
  must(from_record(must(to_record({}))));  // Boost registers its classes on first use.
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) { return to.complete(text); }, 256, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) {
        return to.correct(Correction::Kind::Refusal, text);
      },
      64, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) {
        return to.observe_effect(text, Effect::Kind::Applied);
      },
      64, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) { return to.record_evidence(text); }, 64, factor);
}

}  // namespace
}  // namespace plumbline::checkpoint
