// The span walk, beside the least that any pass over the same calls must do.
#include "plumbline/flow/check.h"
#include "support/allocations.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline::flow {
namespace {

using enum Opcode;

constexpr Vocabulary vocabulary;
constexpr std::array<std::size_t, 6> span_sizes = {8, 64, 512, 4'096, 32'768, 65'535};

/// A body of `size` calls: the loop call last, and all the others its span.
Body loop_of(std::size_t size, Body (*pairs_of)(std::size_t pairs)) {
  Body body = pairs_of((size - 2) / 2);
  if (size % 2 == 1) body.push_back({Neg});
  body.push_back({While});
  return body;
}

/// Each of these makes one value from a `number` and so many pairs of calls.
Body alternating(std::size_t pairs, Opcode second) {
  Body body = {{Number}};
  for (std::size_t i = 0; i < pairs; ++i) body.insert(body.end(), {{Number}, {second}});
  return body;
}

Body deep(std::size_t pairs) {
  Body body(pairs + 1, {Number});
  body.insert(body.end(), pairs, {Add});
  return body;
}

[[gnu::noinline]] std::size_t sum_of_arities(std::span<const Call> body, const Vocabulary& words) {
  std::size_t sum = 0;
  for (const Call& call : body) sum += words[call.opcode].arity.value_or(0);
  return sum;
}

void race_the_forward_pass(const std::string& shape, Body (*pairs_of)(std::size_t)) {
  covers("FLOW-27");
  support::describe_workload(
      "Span walk: the engine's walk backwards from a loop to the start of its condition, here on "
      "bodies of six sizes that are all one span. The forward pass adds up each call's "
      "arity from the same vocabulary. The exponent is a least-squares fit of log time to log "
      "size.");
  std::map<std::string, bench::Work> contestants;
  std::uint64_t allocations = 0;
  for (const std::size_t size : span_sizes) {
    const Body body = loop_of(size, pairs_of);
    ASSERT_EQ(body.size(), size);
    const auto walk = [body] { return condition_start(body, body.size() - 1, vocabulary); };
    ASSERT_EQ(walk(), 0U) << "the span must be the whole body";
    allocations += bench::allocations_of([&] { std::ignore = walk(); }).count;
    contestants["walk/" + std::to_string(size)] = bench::timed(walk);
    contestants["forward/" + std::to_string(size)] =
        bench::timed([body] { return sum_of_arities(body, vocabulary); });
  }
  const auto times = bench::race(contestants, 0.001);
  std::map<double, double> walk_times;
  double worst = 0;
  for (const std::size_t size : span_sizes) {
    const double walk = times.at("walk/" + std::to_string(size));
    walk_times[static_cast<double>(size)] = walk;
    worst = std::max(worst, walk / times.at("forward/" + std::to_string(size)));
  }
  bench::plot("Span walk, " + shape + ": nanoseconds by calls", walk_times);
  const std::string name = "Span walk, " + shape + ", 8 to 65,535 calls: ";
  support::figure(name + "time over a forward pass, at the worst size", worst, 4,
                  {"one forward pass over the same calls", "The span walk's time"});
  support::figure(name + "fitted exponent of time", bench::fitted_exponent(walk_times), 1.1,
                  {"linear growth", "The span walk's growth"});
  support::figure(name + "allocations", static_cast<double>(allocations), 0,
                  {.group = "The span walk's allocations"});
  support::limits_cost("allocations");
  EXPECT_EQ(allocations, 0U);
}

TEST(SpanWalk, VoidCalls) {
  race_the_forward_pass("void calls", [](std::size_t pairs) { return alternating(pairs, VarSet); });
}

TEST(SpanWalk, WideExpression) {
  race_the_forward_pass("wide", [](std::size_t pairs) { return alternating(pairs, Add); });
}

TEST(SpanWalk, DeepExpression) { race_the_forward_pass("deep", deep); }

}  // namespace
}  // namespace plumbline::flow
