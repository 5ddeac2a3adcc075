// Runs, limits and values, at sizes that a narrow integer cannot hold.
#include <numeric>

#include "large_programs.h"

namespace plumbline::large_engine {
namespace {

TEST(LargeRun, DeepNestingUnwindsWholeAndOneMoreIsRecursionDepth) {
  covers("FLOW-9", "FLOW-29");
  agree_at({"depth", affordable, false}, [](LargeCase& sample, Trial& trial) {
    const Body enter = op(VarGet) + op(sample.choices.one_in(2) ? If : While, 1);
    const std::vector bodies{set(sample.size) + op(True) + op(Repeat, 1),
                             op(VarGet) + count_down() + enter + op(Print)};
    sample.reached(trial.run(bodies, with(&Limits::max_depth, sample.size)).output.size());
    trial.run(bodies, with(&Limits::max_depth, sample.size - 1));
  });
}

TEST(LargeRun, LoopMakesExactlyTheCapOfPassesAndNoMore) {
  covers("FLOW-12", "FLOW-13", "FLOW-14", "FLOW-18", "FLOW-29");
  agree_at({"passes, and values printed", affordable, false}, [](LargeCase& sample, Trial& trial) {
    const Op traced = sample.choices.pick(std::array{Repeat, While, RepeatUntil});
    for (const Op loop : {Repeat, While, RepeatUntil}) {
      const Body test = loop == RepeatUntil ? op(VarGet) + op(Not) : op(VarGet);
      RunCase run{
          .bodies = {test + op(loop, 1), op(Constant) + op(VarChange) + op(VarGet) + op(Print)},
          .constants = {-1},
          .variables = {{0, static_cast<std::int64_t>(sample.size)}},
          .limits = with(&Limits::iteration_cap, sample.size)};
      sample.reached(trial.run(run).output.size());
      --run.limits.iteration_cap;
      trial.run(run);
      if (loop != traced) continue;
      run.bodies[1].resize(2);
      run.limits = roomy;
      run.trace = true;
      trial.run(run);
    }
  });
}

TEST(LargeRun, BudgetEndsAtItsExactStepInALoopOrALongBody) {
  covers("FLOW-15", "FLOW-17", "FLOW-29");
  agree_at({"steps", affordable, false}, [](LargeCase& sample, Trial& trial) {
    for (const Body& body :
         {Body(), filler(sample, 41), filler(sample, 300), filler(sample, 65'535)}) {
      const Body entry = op(Number, affordable) + op(sample.choices.one_in(2) ? Repeat : While, 1);
      sample.reached(trial.run({entry, body}, with(&Limits::max_steps, sample.size)).steps);
    }
  });
}

TEST(LargeRun, PassesAndStepsPastThirtyTwoBitsAreCounted) {
  covers("FLOW-14", "FLOW-15");
  // Too many for the model and the plain engine. Outside `full`, 24 bits must do.
  const std::uint64_t passes = (std::uint64_t{1} << support::by_profile(24, 24, 32)) + 5;
  const RunCase run{.bodies = {op(Constant) + op(Repeat, 1) + show(1), {}},
                    .constants = {static_cast<std::int64_t>(passes)},
                    .limits = {.iteration_cap = passes, .max_steps = passes + 4}};
  EXPECT_TRUE(std::get<Ran>(protocol::FastFlow::apply(run)) ==
              (Ran{.stack = {1}, .steps = passes + 4, .error = Fault{"StepBudget", 0, 3, ""}}));
  support::note_reach("passes and steps", passes);
}

TEST(LargeRun, HighStackKeepsEveryValueAndEndsAtItsLimitAndItsBottom) {
  covers("FLOW-6", "FLOW-16", "FLOW-22", "FLOW-29");
  agree_at({"height of the stack", affordable, false}, [](LargeCase& sample, Trial& trial) {
    const Body fill = op(Number, sample.size - 1) + op(Repeat, 1) + op(True);
    const Body push = op(True) + op(VarChange) + op(VarGet);
    const Limits exact = with(&Limits::max_stack, sample.size);
    sample.reached(trial.run({fill, push}, exact).stack.size());
    trial.run({fill + op(True), push}, exact);
    trial.run(
        {fill + op(Not) + op(Repeat, 2) + op(Number, sample.size) + op(Repeat, 2), push, op(Print)},
        exact);
    // With no branch among them, an engine might check many calls at once.
    const Body half = sample.size / 2 * op(Number, 3);
    const std::vector straight{half + op(True) + op(If, 1), half + op(True) + op(Clear) + show(1)};
    trial.run({.dialect = Dialect::Mask, .bodies = straight, .limits = exact});
    trial.run({.dialect = Dialect::Mask, .bodies = straight, .limits = roomy});
    trial.run({half + op(True) + op(If, 1), half.size() * op(Add)});
  });
}

TEST(LargeRun, LimitOfAnySizeRefusesNothingBelowIt) {
  covers("FLOW-9", "FLOW-13", "FLOW-14", "FLOW-15", "FLOW-16");
  const std::vector bodies{set(100) + op(VarGet) + op(If, 1) + set(100) + op(VarGet) +
                               op(While, 2) + op(Number, 100) + op(Repeat, 3),
                           count_down() + op(VarGet) + op(If, 1), count_down(), op(True)};
  agree_at({"a limit's value", UINT64_MAX}, [&](LargeCase& sample, Trial& trial) {
    // Twice and half of it reach the sign bits.
    for (const std::uint64_t value : {sample.size, sample.size / 2 + 1, sample.size * 2}) {
      for (const auto limit :
           {&Limits::iteration_cap, &Limits::max_depth, &Limits::max_steps, &Limits::max_stack}) {
        trial.run(
            {.bodies = bodies, .limits = with(limit, value), .trace = sample.choices.one_in(4)});
      }
    }
    sample.reached(sample.size);
  });
}

TEST(LargeValue, LargeOneIsTestedAndCountedWhole) {
  covers("FLOW-7", "FLOW-12", "FLOW-14", "FLOW-20", "FLOW-22");
  agree_at({"a count or a condition", INT64_MAX}, [](LargeCase& sample, Trial& trial) {
    const auto value = static_cast<std::int64_t>(sample.size);
    for (const Body& use :
         {op(If, 1), op(Repeat, 1), op(While, 1), op(RepeatUntil, 1), op(Not), op(True) + op(And),
          op(False) + op(Or), op(Peel) + op(VarGet), op(True) + op(VarGet) + op(Ternlog, 0x80)}) {
      for (const std::int64_t operand : {value, -value, 3 - value}) {
        RunCase run{.bodies = {op(sample.choices.one_in(2) ? Constant : VarGet) + use, show(1)},
                    .constants = {operand},
                    .variables = {{0, operand}}};
        for (const std::uint64_t cap : {std::uint64_t{200}, sample.size - 1, sample.size}) {
          run.limits = {.iteration_cap = cap, .max_steps = 400};
          trial.run(run);
        }
        run.dialect = Dialect::Mask;
        trial.run(run);
      }
    }
    sample.reached(sample.size);
  });
}

TEST(LargeValue, NumberKeepsAllThreeBytesOnEitherSideOfEveryOperation) {
  covers("FLOW-20", "FLOW-29");
  agree_at({"a number's index", 16'777'215}, [](LargeCase& sample, Trial& trial) {
    const Body number = op(Number, sample.size);
    Body body = show(sample.size) + number + op(VarChange, 1) + set(sample.size - 1);
    for (const Op binary : {Add, Sub, Mul, Div, Mod, Eq, Neq, Lt, Lte, Gt, Gte, And, Or}) {
      for (const Body& operands : {op(VarGet) + number, number + op(VarGet), op(VarGet, 1) + number,
                                   op(VarGet) + op(Abs) + number}) {
        const Body value = operands + op(binary);
        body = body + value + op(Print) + value + op(If, 1) + value + op(VarSet, 2) +
               op(VarGet, 2) + op(Print);
      }
    }
    sample.reached(static_cast<std::uint64_t>(trial.run({body, show(1)}).output.at(0)));
  });
}

TEST(LargeValue, EachConstantIsItsOwnAndOnePastTheTableIsUnsupported) {
  covers("FLOW-20", "FLOW-22");
  agree_at({"constants", affordable, false}, [](LargeCase& sample, Trial& trial) {
    RunCase run{.constants = std::vector<std::int64_t>(sample.size)};
    std::iota(run.constants.begin(), run.constants.end(), INT64_MIN);
    for (const std::uint64_t past : {sample.size, sample.size + 65'536, std::uint64_t{1} << 23U}) {
      run.dialect = sample.choices.one_in(2) ? Dialect::Mask : Dialect::Integer;
      run.bodies = {op(Constant) + op(Constant, sample.choices.up_to(sample.size - 1)) +
                    op(Constant, sample.size - 1) + op(Constant, past)};
      sample.reached(static_cast<std::uint64_t>(trial.run(run).stack.at(2) - INT64_MIN) + 1);
    }
  });
}

TEST(LargeValue, EveryVariableIsItsOwn) {
  covers("FLOW-20", "FLOW-22");
  agree_at({"variables", 256}, [](LargeCase& sample, Trial& trial) {
    for (const Dialect dialect : {Dialect::Integer, Dialect::Mask}) {
      Body writes;
      Body reads;
      for (std::uint64_t i = 0; i < sample.size; ++i) {
        // The later immediates are ignored.
        const std::uint64_t variable = i + 256 * sample.choices.up_to(65'535);
        writes = std::move(writes) + op(Number, 4 * i + 3) + op(VarSet, variable);
        reads = std::move(reads) + op(True) + op(dialect == Dialect::Mask ? Peel : VarChange, i) +
                op(VarGet, variable) + op(Print);
      }
      sample.reached(trial.run({.dialect = dialect, .bodies = {writes + reads}}).variables.size());
    }
  });
}

}  // namespace
}  // namespace plumbline::large_engine
