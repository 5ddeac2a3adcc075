// What the span walk and a run allocate, counted for every size within a bound.
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/check.h"
#include "plumbline/flow/engine.h"
#include "support/allocations.h"
#include "support/enumerate.h"
#include "support/test.h"

namespace plumbline::flow {
namespace {

using enum Opcode;

constexpr std::uint8_t most = 64;

/// Of a run that must succeed, and leave `count` in variable 0.
std::uint64_t bytes_to_count(const Program& program, std::int64_t count) {
  // The engine makes room on the stack ahead of need, up to its limit. A low one fixes that room.
  const Limits limits{.max_stack = 2};
  IntegerDialect dialect;
  const auto allocated =
      bench::allocations_of([&] { EXPECT_FALSE(run(program, dialect, limits).fault.has_value()); });
  EXPECT_EQ(dialect.variables[0], count);
  support::count_cases(1);
  return allocated.bytes;
}

/// Counts its passes, in a body that `padding` more calls lengthen.
Program counting_loop(Opcode loop, std::uint8_t passes, std::size_t padding) {
  Body entry = {{Number, {passes}}, {loop, {1}}};
  if (loop != Repeat) entry.insert(entry.begin() + 1, {{VarGet}, {loop == While ? Gt : Eq}});
  Body body = {{True}, {VarChange}};
  body.insert(body.begin() + 1, padding, {Abs});
  return {entry, body};
}

/// Calls itself until it is `depth` bodies deep.
Program nesting(std::uint8_t depth) {
  return {{{True}, {If, {1}}}, {{True}, {VarChange}, {VarGet}, {Number, {depth}}, {Lt}, {If, {1}}}};
}

TEST(SpanWalk, AllocatesNothingOnAnyShortBody) {
  covers("FLOW-27");
  support::limits_cost("allocations");
  support::use_sample("short bodies");
  // One call of each shape that the walk can tell apart.
  const Body shapes = {{Number}, {Neg}, {Add},    {Ternlog},
                       {Print},  {If},  {Return}, {MaskDialect::peel_opcode}};
  std::map<bool, double> ends;
  support::for_each_sequence(shapes, support::by_profile(5, 6, 7), [&](const Body& body) {
    bool found = false;
    const auto allocated = bench::allocations_of(
        [&] { found = condition_start(body, body.size(), MaskDialect::vocabulary).has_value(); });
    ++ends[found];
    EXPECT_EQ(allocated.count, 0U) << "in a body of " << body.size() << " calls";
  });
  EXPECT_EQ(ends.size(), 2U) << "both good spans and bad ones must be walked";
}

TEST(Engine, EverySmallLoopTakesSixteenBytesACallAndNoneAPass) {
  covers("FLOW-28");
  support::use_exhaustive("every loop up to `most_passes_and_added_calls`");
  support::limits_cost("bytes");
  support::measure("most_passes_and_added_calls", most);
  for (const Opcode loop : {Repeat, While, RepeatUntil}) {
    const std::uint64_t least = bytes_to_count(counting_loop(loop, 1, 0), 1);
    for (std::size_t padding = 0; padding <= most; ++padding) {
      for (std::uint8_t passes = 1; passes <= most; ++passes) {
        ASSERT_EQ(bytes_to_count(counting_loop(loop, passes, padding), passes),
                  least + (16 * padding))
            << int{passes} << " passes, " << padding << " added calls";
      }
    }
  }
}

TEST(Engine, NestingToEveryDefaultDepthTakesTwentyFourBytesALevel) {
  covers("FLOW-28");
  support::use_exhaustive("every depth up to `deepest`");
  support::limits_cost("bytes");
  support::measure("deepest", most);
  const std::uint64_t least = bytes_to_count(nesting(1), 1);
  for (std::uint8_t depth = 2; depth <= most; ++depth) {
    // Room that doubles has asked, in all, for less than four times what it holds.
    ASSERT_LE(bytes_to_count(nesting(depth), depth), least + (std::uint64_t{depth} * 4 * 24))
        << int{depth};
  }
}

}  // namespace
}  // namespace plumbline::flow
