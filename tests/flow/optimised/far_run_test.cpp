// Runs, limits and values, at sizes that a narrow integer cannot hold.
#include <numeric>

#include "far_programs.h"

namespace plumbline::far_engine {
namespace {

TEST(FarRun, DeepNestingUnwindsWholeAndOneMoreIsRecursionDepth) {
  covers("FLOW-9", "FLOW-29");
  agree_at({"depth", affordable, false}, [](FarCase& far, Trial& trial) {
    const Body enter = op(VarGet) + op(far.choices.one_in(2) ? If : While, 1);
    const std::vector bodies{set(far.size) + op(True) + op(Repeat, 1),
                             op(VarGet) + count_down() + enter + op(Print)};
    far.reached(trial.run(bodies, with(&Limits::max_depth, far.size)).output.size());
    trial.run(bodies, with(&Limits::max_depth, far.size - 1));
  });
}

TEST(FarRun, LoopMakesExactlyTheCapOfPassesAndNoMore) {
  covers("FLOW-12", "FLOW-13", "FLOW-14", "FLOW-18", "FLOW-29");
  agree_at({"passes, and values printed", affordable, false}, [](FarCase& far, Trial& trial) {
    const Op traced = far.choices.pick(std::array{Repeat, While, RepeatUntil});
    for (const Op loop : {Repeat, While, RepeatUntil}) {
      const Body test = loop == RepeatUntil ? op(VarGet) + op(Not) : op(VarGet);
      RunCase run{
          .bodies = {test + op(loop, 1), op(Constant) + op(VarChange) + op(VarGet) + op(Print)},
          .constants = {-1},
          .variables = {{0, static_cast<std::int64_t>(far.size)}},
          .limits = with(&Limits::iteration_cap, far.size)};
      far.reached(trial.run(run).output.size());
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

TEST(FarRun, BudgetEndsAtItsExactStepInALoopOrALongBody) {
  covers("FLOW-15", "FLOW-17", "FLOW-29");
  agree_at({"steps", affordable, false}, [](FarCase& far, Trial& trial) {
    for (const Body& body : {Body(), filler(far, 41), filler(far, 300), filler(far, 65'535)}) {
      const Body entry = op(Number, affordable) + op(far.choices.one_in(2) ? Repeat : While, 1);
      far.reached(trial.run({entry, body}, with(&Limits::max_steps, far.size)).steps);
    }
  });
}

TEST(FarRun, PassesAndStepsPastThirtyTwoBitsAreCounted) {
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

TEST(FarRun, HighStackKeepsEveryValueAndEndsAtItsLimitAndItsBottom) {
  covers("FLOW-6", "FLOW-16", "FLOW-22", "FLOW-29");
  agree_at({"height of the stack", affordable, false}, [](FarCase& far, Trial& trial) {
    const Body fill = op(Number, far.size - 1) + op(Repeat, 1) + op(True);
    const Body push = op(True) + op(VarChange) + op(VarGet);
    const Limits exact = with(&Limits::max_stack, far.size);
    far.reached(trial.run({fill, push}, exact).stack.size());
    trial.run({fill + op(True), push}, exact);
    trial.run(
        {fill + op(Not) + op(Repeat, 2) + op(Number, far.size) + op(Repeat, 2), push, op(Print)},
        exact);
    // With no branch among them, an engine might check many calls at once.
    const Body half = far.size / 2 * op(Number, 3);
    const std::vector straight{half + op(True) + op(If, 1), half + op(True) + op(Clear) + show(1)};
    trial.run({.dialect = Dialect::Mask, .bodies = straight, .limits = exact});
    trial.run({.dialect = Dialect::Mask, .bodies = straight, .limits = roomy});
    trial.run({half + op(True) + op(If, 1), half.size() * op(Add)});
  });
}

TEST(FarRun, LimitOfAnySizeRefusesNothingBelowIt) {
  covers("FLOW-9", "FLOW-13", "FLOW-14", "FLOW-15", "FLOW-16");
  const std::vector bodies{set(100) + op(VarGet) + op(If, 1) + set(100) + op(VarGet) +
                               op(While, 2) + op(Number, 100) + op(Repeat, 3),
                           count_down() + op(VarGet) + op(If, 1), count_down(), op(True)};
  agree_at({"a limit's value", UINT64_MAX}, [&](FarCase& far, Trial& trial) {
    // Twice and half of it reach the sign bits.
    for (const std::uint64_t value : {far.size, far.size / 2 + 1, far.size * 2}) {
      for (const auto limit :
           {&Limits::iteration_cap, &Limits::max_depth, &Limits::max_steps, &Limits::max_stack}) {
        trial.run({.bodies = bodies, .limits = with(limit, value), .trace = far.choices.one_in(4)});
      }
    }
    far.reached(far.size);
  });
}

TEST(FarValue, LargeOneIsTestedAndCountedWhole) {
  covers("FLOW-7", "FLOW-12", "FLOW-14", "FLOW-20", "FLOW-22");
  agree_at({"a count or a condition", INT64_MAX}, [](FarCase& far, Trial& trial) {
    const auto value = static_cast<std::int64_t>(far.size);
    for (const Body& use :
         {op(If, 1), op(Repeat, 1), op(While, 1), op(RepeatUntil, 1), op(Not), op(True) + op(And),
          op(False) + op(Or), op(Peel) + op(VarGet), op(True) + op(VarGet) + op(Ternlog, 0x80)}) {
      for (const std::int64_t operand : {value, -value, 3 - value}) {
        RunCase run{.bodies = {op(far.choices.one_in(2) ? Constant : VarGet) + use, show(1)},
                    .constants = {operand},
                    .variables = {{0, operand}}};
        for (const std::uint64_t cap : {std::uint64_t{200}, far.size - 1, far.size}) {
          run.limits = {.iteration_cap = cap, .max_steps = 400};
          trial.run(run);
        }
        run.dialect = Dialect::Mask;
        trial.run(run);
      }
    }
    far.reached(far.size);
  });
}

TEST(FarValue, NumberKeepsAllThreeBytesOnEitherSideOfEveryOperation) {
  covers("FLOW-20", "FLOW-29");
  agree_at({"a number's index", 16'777'215}, [](FarCase& far, Trial& trial) {
    const Body number = op(Number, far.size);
    Body body = show(far.size) + number + op(VarChange, 1) + set(far.size - 1);
    for (const Op binary : {Add, Sub, Mul, Div, Mod, Eq, Neq, Lt, Lte, Gt, Gte, And, Or}) {
      for (const Body& operands : {op(VarGet) + number, number + op(VarGet), op(VarGet, 1) + number,
                                   op(VarGet) + op(Abs) + number}) {
        const Body value = operands + op(binary);
        body = body + value + op(Print) + value + op(If, 1) + value + op(VarSet, 2) +
               op(VarGet, 2) + op(Print);
      }
    }
    far.reached(static_cast<std::uint64_t>(trial.run({body, show(1)}).output.at(0)));
  });
}

TEST(FarValue, EachConstantIsItsOwnAndOnePastTheTableIsUnsupported) {
  covers("FLOW-20", "FLOW-22");
  agree_at({"constants", affordable, false}, [](FarCase& far, Trial& trial) {
    RunCase run{.constants = std::vector<std::int64_t>(far.size)};
    std::iota(run.constants.begin(), run.constants.end(), INT64_MIN);
    for (const std::uint64_t past : {far.size, far.size + 65'536, std::uint64_t{1} << 23U}) {
      run.dialect = far.choices.one_in(2) ? Dialect::Mask : Dialect::Integer;
      run.bodies = {op(Constant) + op(Constant, far.choices.up_to(far.size - 1)) +
                    op(Constant, far.size - 1) + op(Constant, past)};
      far.reached(static_cast<std::uint64_t>(trial.run(run).stack.at(2) - INT64_MIN) + 1);
    }
  });
}

TEST(FarValue, EveryVariableIsItsOwn) {
  covers("FLOW-20", "FLOW-22");
  agree_at({"variables", 256}, [](FarCase& far, Trial& trial) {
    for (const Dialect dialect : {Dialect::Integer, Dialect::Mask}) {
      Body writes;
      Body reads;
      for (std::uint64_t i = 0; i < far.size; ++i) {
        // The later immediates are ignored.
        const std::uint64_t variable = i + 256 * far.choices.up_to(65'535);
        writes = std::move(writes) + op(Number, 4 * i + 3) + op(VarSet, variable);
        reads = std::move(reads) + op(True) + op(dialect == Dialect::Mask ? Peel : VarChange, i) +
                op(VarGet, variable) + op(Print);
      }
      far.reached(trial.run({.dialect = dialect, .bodies = {writes + reads}}).variables.size());
    }
  });
}

}  // namespace
}  // namespace plumbline::far_engine
