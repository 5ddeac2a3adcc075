// Programs, spans and lists of problems, at sizes that a narrow integer cannot hold.
#include <numeric>

#include "large_programs.h"

namespace plumbline::large_engine {
namespace {

TEST(LargeProgram, LongBodyBranchesLoopsAndFailsAtEitherEndAsTheModelDoes) {
  covers("FLOW-1", "FLOW-7", "FLOW-17", "FLOW-18", "FLOW-19", "FLOW-29");
  const Body control = op(True) + op(If, 2) + op(False) + op(IfElse, 0x0200) + op(Number, 2) +
                       op(Repeat, 2) + set(2) + op(VarGet) + op(While, 2);
  const std::array endings{show(1),  op(True) + op(False) + op(Div),
                           op(Stop), op(True) + op(If, 9),
                           op(Add),  op(RepeatUntil, 2)};
  agree_at({"calls in a body", 65'535}, [&](LargeCase& sample, Trial& trial) {
    for (const bool trace : {false, true}) {
      const Body end = control + sample.choices.pick(endings);
      const Body body = control + filler(sample, sample.size - control.size() - end.size()) + end;
      std::vector bodies{op(Number, 2) + op(Repeat, 1) + show(2), body, count_down()};
      if (sample.choices.one_in(2)) std::swap(bodies[0], bodies[1]);
      trial.run({.bodies = bodies, .trace = trace});
      trial.check(bodies);
      sample.reached(body.size());
    }
  });
}

TEST(LargeProgram, TooLargeByAnyAmountIsLimit) {
  covers("FLOW-1", "FLOW-19");
  agree_at({"calls or bodies past the limit", affordable, false},
           [](LargeCase& sample, Trial& trial) {
             const std::uint64_t size = std::max<std::uint64_t>(sample.size, 256);
             std::vector<Body> bodies(256);
             bodies[sample.choices.one_in(2) ? 255 : 0] = (65'280 + size) * op(True);
             for (const auto& program : {bodies, std::vector<Body>(size + 1)}) {
               EXPECT_EQ(trial.run(program).error.value().code, "Limit");
               trial.check(program);
             }
             sample.reached(sample.size);
           });
}

TEST(LargeProgram, BodiesThatLieAfterManyCallsAreEnteredAndLeft) {
  covers("FLOW-4", "FLOW-7", "FLOW-12", "FLOW-17", "FLOW-29");
  agree_at({"calls before a body", affordable, false}, [](LargeCase& sample, Trial& trial) {
    const Body entry = op(True) + op(If, 3) + op(True) + op(If, 2) + op(True) + op(If, 5);
    const Body half = filler(sample, sample.size / 2);
    const Body rest = filler(sample, sample.size - half.size() - entry.size());
    trial.run({entry, half, rest, set(3) + op(VarGet) + op(While, 4) + show(3), count_down(),
               show(5) + op(Add)});
    sample.reached(entry.size() + half.size() + rest.size());
  });
}

TEST(LargeProgram, ChainThroughEveryBodyRunsAndIsACycleOnlyOnceItIsClosed) {
  covers("FLOW-1", "FLOW-8", "FLOW-9", "FLOW-19");
  agree_at({"bodies", 256}, [](LargeCase& sample, Trial& trial) {
    std::vector<std::uint64_t> order(sample.size);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = 2; i < sample.size; ++i) {
      std::swap(order[i], order[1 + sample.choices.up_to(i - 1)]);
    }
    std::vector<Body> bodies(sample.size);
    for (std::size_t i = 0; i + 1 < sample.size; ++i) {
      const std::uint64_t next = order[i + 1];
      bodies[order[i]] =
          sample.choices.pick(std::array{
              op(True) + op(If, next), op(False) + op(IfElse, next * 0x0101),
              op(True) + op(Repeat, next),
              op(VarGet, next) + set(1) + op(True) + op(VarSet, next) + op(RepeatUntil, next)}) +
          show(i);
    }
    sample.reached(trial.run({.bodies = bodies, .limits = roomy, .trace = true}).output.size() + 1);
    trial.run(bodies, with(&Limits::max_depth, sample.size - 2));
    EXPECT_THAT(trial.check(bodies), IsEmpty());
    for (const std::uint64_t back : {order[1], order[sample.size - 2], std::uint64_t{255}}) {
      bodies[order.back()] = op(True) + op(If, back);
      trial.run(bodies, {.max_depth = 300});
      trial.check(bodies);
    }
  });
}

TEST(LargeProgram, EachOfManyLoopsRunsItsOwnSpanAgain) {
  covers("FLOW-10", "FLOW-12", "FLOW-29");
  // The model reads a body from its start for each loop, so the answer is worked out here.
  for_large_sizes({"loops in a program", affordable, false}, [](LargeCase& sample) {
    // A pass flips variable 0, so each of these two makes one, in seven steps.
    const Body two = op(VarGet) + op(RepeatUntil, 1) + op(VarGet) + op(While, 1);
    // This has a longer span, and makes two passes in 22 steps.
    const Body last = set(2) + op(VarGet) + show(9) + op(While, 2);
    const std::uint64_t pairs = (sample.size - 1) / 2;
    const std::uint64_t lasts = sample.size - 2 * pairs;
    const RunCase run{.bodies = {op(True) + op(If, 3) + op(True) + op(If, 4) + op(True) + op(If, 5),
                                 op(VarGet) + op(Not) + op(VarSet), count_down(), pairs / 3 * two,
                                 pairs / 3 * two, (pairs - pairs / 3 * 2) * two + lasts * last}};
    const Answer expected = Ran{.output = std::vector<std::int64_t>(3 * lasts, 9),
                                .steps = 10 + 14 * pairs + 22 * lasts};
    sample.reached(2 * pairs + lasts);
    return protocol::PlainFlow::apply(run) == expected && protocol::FastFlow::apply(run) == expected
               ? ""
               : "an engine gives another answer";
  });
}

TEST(LargeCheck, EveryOneOfManyProblemsIsListedInOrder) {
  covers("FLOW-19");
  agree_at({"problems", affordable, false}, [](LargeCase& sample, Trial& trial) {
    // Each branch has two: a reference that does not resolve, and one to its own body.
    const Body twice = sample.size / 4 * op(IfElse, sample.choices.one_in(2) ? 0x0100 : 0x0201);
    sample.reached(trial.check({(sample.size - 2 * twice.size()) * op(Stop), twice}).size());
  });
}

TEST(LargeSpan, LongOneRunsWholeBeforeEachTestOrFailsForWhatIsAtItsStart) {
  covers("FLOW-10", "FLOW-11", "FLOW-12", "FLOW-19");
  agree_at({"calls in a span", 65'534}, [](LargeCase& sample, Trial& trial) {
    const Body rest = filler(sample, sample.size - 1) + op(While, 2);
    const Body entry = set(1) + op(True) + op(True) + op(True) + op(If, 1);
    EXPECT_FALSE(trial.run({entry, op(VarGet) + rest, count_down()}).error);
    const std::vector bad{
        entry, sample.choices.pick(std::array{op(Not), op(If, 2), op(Peel)}) + rest, count_down()};
    trial.run(bad);
    EXPECT_EQ(trial.check(bad).size(), 1U);
    sample.reached(rest.size());
  });
}

TEST(LargeSpan, DeepDebtIsPaidOnlyByAsManyOperands) {
  covers("FLOW-10", "FLOW-11", "FLOW-19");
  agree_at({"operands owed", affordable, false}, [](LargeCase& sample, Trial& trial) {
    const Body owing = (sample.size - 1) / 2 * op(Ternlog, 0x80) + (sample.size - 1) % 2 * op(And);
    // No body has room to pay a debt past 16 bits, so the caller leaves the operands.
    const std::uint64_t paid = sample.size < 1'000 ? sample.size : 1'000;
    for (const std::uint64_t operands : {paid, paid - 1}) {
      const std::vector bodies{
          set(1) + op(Number, sample.size - operands) + op(Repeat, 3) + op(True) + op(If, 1),
          op(VarGet) + (operands - 1) * op(True) + owing + op(While, 2), count_down(), op(True)};
      EXPECT_EQ(trial.check(bodies).empty(), operands == sample.size);
      trial.run(bodies);
    }
    sample.reached(sample.size);
  });
}

}  // namespace
}  // namespace plumbline::large_engine
