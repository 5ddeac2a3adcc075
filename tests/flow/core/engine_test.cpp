#include "plumbline/flow/check.h"
#include "support.h"

namespace plumbline::flow {
namespace {

TEST(Branch, OnlyAReferenceThatIsFollowedIsChecked) {
  covers("FLOW-7", "FLOW-8");
  EXPECT_THAT(run_listing("main: false; if 9; number 1; print").output, ElementsAre(1));
  EXPECT_THAT(run_listing("main: true; if 9"), FailsAt(Code::UnresolvedBody, 0, 1));
  EXPECT_THAT(run_listing("main: false; if_else 9 no\nno: number 2; print").output, ElementsAre(2));
}

TEST(Branch, EntryCannotBeEnteredAgain) {
  covers("FLOW-8");
  const Ran ran = run_listing("main: number 1; print; true; if main");
  EXPECT_THAT(ran, FailsAt(Code::UnresolvedBody, 0, 3));
  EXPECT_THAT(ran.output, ElementsAre(1));
}

TEST(Depth, CycleWhoseReferencesAllResolveIsStopped) {
  covers("FLOW-9");
  constexpr std::string_view cycle = R"(
    main: true; if ping
    ping: number 1; var_change depth; true; if pong
    pong: number 1; var_change depth; true; if ping)";
  for (const Fault& problem : check(listing_of(cycle).program, IntegerDialect::vocabulary)) {
    ASSERT_EQ(problem.code, Code::RecursionDepth);
  }
  const Ran ran = run_listing(cycle);
  EXPECT_THAT(ran, FailsAt(Code::RecursionDepth, 2, 3));
  EXPECT_EQ(ran.variables.at("depth"), 64);
}

TEST(Depth, AMillionBodiesNestAndUnwindWithoutTheNativeStack) {
  covers("FLOW-9");
  constexpr std::string_view descent =
      "main: true; if down\ndown: number -1; var_change n; var_get n; if down";
  EXPECT_THAT(run_listing(descent, {.max_depth = 1'000'000}, {{"n", 1'000'000}}), Completes());
  const Ran ran = run_listing(descent, {.max_depth = 1'000'000}, {{"n", 1'000'001}});
  EXPECT_THAT(ran, FailsAt(Code::RecursionDepth, 1, 3));
  EXPECT_EQ(ran.variables.at("n"), 1);
}

TEST(Repeat, CountPastTheCapIsRefusedBeforeAnyPass) {
  covers("FLOW-14");
  constexpr std::string_view loop =
      "main: var_get n; repeat body\nbody: number 1; var_change passes";
  EXPECT_EQ(run_listing(loop, {}, {{"n", 100'000}}).variables.at("passes"), 100'000);
  const Ran ran = run_listing(loop, {}, {{"n", 100'001}});
  EXPECT_THAT(ran, FailsAt(Code::IterationCap, 0, 1));
  EXPECT_EQ(ran.variables.at("passes"), 0);
}

TEST(Repeat, CountIsTakenOnce) {
  covers("FLOW-14");
  const Ran ran =
      run_listing("main: var_get n; repeat body\nbody: number 1; var_change n", {}, {{"n", 3}});
  EXPECT_EQ(ran.variables.at("n"), 6);
}

TEST(While, VoidCallsInTheSpanRunBeforeEveryTest) {
  covers("FLOW-10", "FLOW-12");
  const Ran ran = run_listing(R"(
    main: number 3; var_set n; var_get n; number 7; print; while dec
    dec: var_get n; print; number -1; var_change n)");
  EXPECT_THAT(ran, Completes());
  EXPECT_THAT(ran.output, ElementsAre(7, 3, 7, 2, 7, 1, 7));
}

TEST(While, WhatTheBodyLeavesOnTheStackIsNotTheCondition) {
  covers("FLOW-12");
  const Ran ran = run_listing("main: var_get n; while dec\ndec: number -1; var_change n; number 9",
                              {}, {{"n", 2}});
  EXPECT_THAT(ran, Completes());
  EXPECT_THAT(ran.stack, ElementsAre(9, 9));
}

TEST(While, ExactlyTheCapOfPassesSucceeds) {
  covers("FLOW-13");
  constexpr std::string_view loop = "main: var_get n; while dec\ndec: number -1; var_change n";
  for (const std::int64_t cap : {0, 1, 1000}) {
    const Limits limits{.iteration_cap = static_cast<std::uint64_t>(cap)};
    EXPECT_THAT(run_listing(loop, limits, {{"n", cap}}), Completes());
    const Ran ran = run_listing(loop, limits, {{"n", cap + 1}});
    EXPECT_THAT(ran, FailsAt(Code::IterationCap, 0, 1));
    EXPECT_EQ(ran.variables.at("n"), 1);
  }
}

TEST(While, BadSpanFailsThoughTheStackHoldsACondition) {
  covers("FLOW-11");
  for (const std::int64_t condition : {0, 1}) {
    const Ran ran =
        run_listing("main: var_get c; true; if inner\ninner: while body\nbody: true; print", {},
                    {{"c", condition}});
    EXPECT_THAT(ran, FailsAt(Code::StackUnderflow, 1, 0));
    EXPECT_THAT(ran.stack, ElementsAre(condition));
    EXPECT_THAT(ran.output, IsEmpty());
  }
}

TEST(Budget, NestedEmptyLoopsUnderTheCapAreStopped) {
  covers("FLOW-15");
  const Ran ran = run_listing(R"(
    main: number 100000; repeat a
    a: number 100000; repeat b
    b: number 100000; repeat empty
    empty:)",
                              {.max_steps = 1'000'000});
  EXPECT_THAT(ran, FailsAt(Code::StepBudget, 2, 1));
  EXPECT_EQ(ran.steps, 1'000'000U);
}

TEST(Budget, ChainOfBranchesWithNoLoopIsStopped) {
  covers("FLOW-15");
  std::string chain;
  for (int i = 0; i < 64; ++i) {
    chain +=
        "b" + std::to_string(i) + ":" + repeated(" true; if " + std::to_string(i + 1) + ";", 2);
  }
  chain += "last:";
  ASSERT_THAT(check(listing_of(chain).program, IntegerDialect::vocabulary), IsEmpty());
  const Ran ran = run_listing(chain, {.max_steps = 100'000});
  ASSERT_TRUE(ran.fault);
  EXPECT_EQ(ran.fault->code, Code::StepBudget);
  EXPECT_EQ(ran.steps, 100'000U);
}

TEST(Budget, EveryBudgetAcrossSeveralSlicesIsSpentExactly) {
  covers("FLOW-15");
  constexpr std::string_view loop = "main: var_get n; while dec\ndec: number -1; var_change n";
  constexpr std::uint64_t needed = 3 + (4 * 300);
  for (std::uint64_t budget = 0; budget <= needed + 1; ++budget) {
    const Ran ran = run_listing(loop, {.max_steps = budget}, {{"n", 300}});
    ASSERT_EQ(ran.steps, std::min(budget, needed));
    ASSERT_EQ(ran.fault.has_value(), budget < needed) << budget;
  }
}

TEST(Stack, HoldsExactlyItsLimit) {
  covers("FLOW-16");
  constexpr std::string_view pile = "main: var_get n; repeat push\npush: true";
  EXPECT_THAT(run_listing(pile, {}, {{"n", 65'536}}), Completes());
  const Ran ran = run_listing(pile, {}, {{"n", 65'537}});
  EXPECT_THAT(ran, FailsAt(Code::StackLimit, 1, 0));
  EXPECT_EQ(ran.stack.size(), 65'536U);
}

TEST(Limits, LargestValuesChangeNoResult) {
  covers("FLOW-9", "FLOW-13", "FLOW-15", "FLOW-16");
  const Ran ran = run_listing("main: number 2; repeat body\nbody: true; print",
                              {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX});
  EXPECT_THAT(ran, Completes());
  EXPECT_THAT(ran.output, ElementsAre(1, 1));
}

TEST(Entry, ProgramWithNoBodyIsRefusedAndAnEmptyOneIsNot) {
  covers("FLOW-4");
  EXPECT_THAT(run_listing("# nothing"), FailsAt(Code::MissingEntryBody, 0, 0));
  EXPECT_THAT(run_listing("main:"), Completes());
}

TEST(Errors, RunIsReportedAsFarAsItGot) {
  covers("FLOW-17", "FLOW-21");
  const Ran ran =
      run_listing("main: number 4; print; true; if bad\nbad: number 6; false; div; true; print");
  EXPECT_THAT(ran, FailsAt(Code::Dialect, 1, 2));
  EXPECT_EQ(ran.cause, Cause::DivideByZero);
  EXPECT_THAT(ran.output, ElementsAre(4));
  EXPECT_THAT(ran.stack, ElementsAre(6, 0));
  EXPECT_EQ(ran.steps, 9U);
}

TEST(Check, ProblemsAreListedInBodiesThatNoRunReaches) {
  covers("FLOW-19");
  constexpr std::string_view text = "main: true; print\nunused: break; while 9; true; if unused";
  EXPECT_THAT(run_listing(text), Completes());
  EXPECT_THAT(
      check(listing_of(text).program, IntegerDialect::vocabulary),
      ElementsAre(Fault{Code::UnhandledControlFlow, {1, 0}}, Fault{Code::StackUnderflow, {1, 1}},
                  Fault{Code::UnresolvedBody, {1, 1}}, Fault{Code::RecursionDepth, {1, 3}}));
}

}  // namespace
}  // namespace plumbline::flow
