// A flow's program as it is stored, walked and amended, with no store and no command.
#include <xxhash.h>

#include "durable/core/status.h"
#include "durable/core/step_paths.h"
#include "programs.h"

namespace plumbline::checkpoint {
namespace program_test {
namespace {

using durable::History;
using durable::Program;
using enum Effect::Kind;

Result<> amend(const History& history, std::string_view listing, const flow::Limits& limits = {}) {
  return durable::check_amendment(history, program_of(listing), {}, limits);
}

Result<durable::Answer> pass_over(const durable::Step& /*step*/) { return {}; }

/// It has every variable that a program may, and the last starts at 7.
Program with_every_variable() {
  std::string listing = "main: exec \"true\"\nspare:";
  for (int i = 0; i < 256; ++i) listing += "\nvar_get v" + std::to_string(i);
  Program program = program_of(listing);
  program.start.variables.back() = 7;
  return program;
}

TEST(StoredProgram, DigestCountsLongListsAndTextsInFull) {
  covers("CHECKPOINT-24");
  // Stored runs hold the digest, so its spelling is fixed: each list and text follows its size.
  const std::string command(256, 'x');
  const auto constant = program_of("main: constant 7").listing.program[0][0].opcode;
  std::string listing = "main:";
  std::string calls = "512 ";
  std::string constants = "256 ";
  std::string texts = "256 ";
  std::string values;
  for (int i = 0; i < 256; ++i) {
    listing += "\nconstant 7; exec \"" + command + '"';
    for (const int each : {int{std::to_underlying(constant)}, i, 0xA0, i}) {
      calls += std::to_string(each) + ' ';
    }
    constants += "7 ";
    texts += "256 " + command;
    values += "0 ";
  }
  const std::string spelt = "1 4 main" + calls + constants + texts + "0 " + values;
  XXH128_canonical_t expected{};
  XXH128_canonicalFromHash(&expected, XXH3_128bits(spelt.data(), spelt.size()));
  EXPECT_EQ(program_of(listing).digest(), std::to_array(expected.digest));
}

TEST(StoredProgram, ComesBackWithEveryVariable) {
  covers("CHECKPOINT-30");
  const Program program = with_every_variable();
  const Program back = Program::of(bound_to(program)).value();
  EXPECT_EQ(back.listing.variables, program.listing.variables);
  EXPECT_EQ(back.start.variables.back(), 7);
}

TEST(StoredProgram, ThatIsNotTheBoundOneIsNotUsed) {
  covers("CHECKPOINT-30", "CHECKPOINT-24");
  for (const char* listing : {"other:", "no listing"}) {
    History history = bound_to(program_of("main:"));
    history.add(History::Note::Program, {listing});
    EXPECT_FALSE(Program::of(history)) << listing;
  }
}

TEST(StoredStart, ComesBackWithAnyNumberOfArguments) {
  covers("CHECKPOINT-30");
  for (const std::size_t count : {0U, 250U}) {
    History history;
    history.add(History::Note::Start, durable::Start{"a", {}, {count, "word"}}.to_fields());
    EXPECT_EQ(durable::Start::of(history).value().arguments.size(), count);
  }
}

TEST(Walk, VerbWrittenAsANumberWithNoTextRunsNothing) {
  covers("CHECKPOINT-19");
  const auto walked = durable::walk(program_of("main: number 1; print; 0xA0"), pass_over);
  EXPECT_EQ(walked.fault.value().code, Code::Dialect);
  EXPECT_EQ(walked.cause, flow::Cause::Unsupported);
  EXPECT_THAT(walked.memory.output, ElementsAre(1));
}

TEST(Walk, RefusedStepIsTracedAndGivesItsReasonAndNoCause) {
  covers("CHECKPOINT-19");
  int events = 0;
  const auto walked = durable::walk(
      program_of(R"(main: exec "a"; exec "b")"),
      [](const durable::Step&) -> Result<durable::Answer> { return refuse(Code::Io, "why"); },
      {.trace = [&](const flow::internal::Event&) { ++events; }});
  EXPECT_EQ(walked.stop.value().message, "why");
  EXPECT_FALSE(walked.cause);
  EXPECT_EQ(events, 1);
}

TEST(Walk, CommandMentionsAVariableOnlyByItsWholeName) {
  covers("CHECKPOINT-31");
  const std::vector<std::string> names = {std::string(300, 'n')};
  for (const std::string rest : {"", " ", "_", "2"}) {
    const std::string command = "echo $PLUMBLINE_VAR_" + names[0] + rest;
    const durable::Step step{durable::Step::Verb::Exec, "main:0", command, {}, names};
    EXPECT_EQ(step.mentions(0), rest.empty() || rest == " ") << rest;
  }
}

TEST(Amendment, RunWithOnlyADigestIsAmendedUnlessAStepIsFinished) {
  covers("CHECKPOINT-31");
  for (const std::string finished : {"", "step", "effect", "answer"}) {
    History history;
    history.own.flow.emplace().answers.resize(finished == "answer" ? 1 : 0);
    Checkpoint& own = history.own.checkpoint;
    if (finished == "step") must(own.complete("main:0"));
    must(own.observe_effect("main:1", finished == "effect" ? Applied : NotApplied));
    EXPECT_EQ(amend(history, "main:").has_value(), finished.empty()) << finished;
  }
}

TEST(Amendment, ProgramWithNoBodyIsAmendedToAny) {
  covers("CHECKPOINT-31");
  EXPECT_TRUE(amend(bound_to(program_of("")), R"(main: exec "a")"));
}

TEST(Amendment, LimitThatStrikesAfterTheLastFinishedStepIsNoObstacle) {
  covers("CHECKPOINT-31");
  const char* listing = R"(main: number 256; repeat a; number 999; repeat idle; exec "b"
                           a: exec "a"; idle:)";
  History history = bound_to(program_of(listing));
  for (int pass = 1; pass <= 256; ++pass) {
    history.complete("main:1@" + std::to_string(pass) + "/a:0");
  }
  history.note_effect("main:4", NotApplied);
  history.note_effect("by hand", Applied);
  EXPECT_TRUE(amend(history, listing, {.iteration_cap = 300}));
}

TEST(Amendment, StepThatIsNotFinishedMayChangeThoughALaterOneIs) {
  covers("CHECKPOINT-31");
  for (const std::string ending : {"", R"(; probe "not asked")"}) {
    History history = bound_to(program_of(R"(main: exec "a"; exec "b")" + ending));
    history.complete("main:1");
    history.complete("main:9");  // Noted by hand, and no step of the program.
    EXPECT_TRUE(amend(history, R"(main: exec "new"; exec "b")"));
    EXPECT_THAT(amend(history, R"(main: exec "a"; exec "new")"), IsRefused(Code::ProgramChanged));
    EXPECT_THAT(amend(history, R"(main: probe "a"; exec "b")"), IsRefused(Code::ProgramChanged));
  }
}

TEST(Amendment, RefusalNamesTheVariableOrTheItemThatDiffers) {
  covers("CHECKPOINT-31");
  const char* listing = R"(main: var_get total; list "ls"; repeat a; a: exec "a")";
  Program program = program_of(listing);
  program.start.variables[0] = 2;
  History history = bound_to(program);
  history.add_list("x\n");
  history.complete("main:2@1/a:0");
  EXPECT_THAT(amend(history, listing).error().message, HasSubstr("with --set total=2\n"));
  const auto message_for = [&](std::string_view other, std::int64_t total) {
    Program amended = program_of(other);
    amended.start.variables[0] = total;
    return check_amendment(history, amended, {"total"}, {}).error().message;
  };
  EXPECT_THAT(message_for(listing, 3),
              HasSubstr("'main:1' would now have total=3 in place of total=2\n"));
  EXPECT_THAT(message_for(R"(main: var_get total; list "ls"; while a; a: exec "a")", 2),
              HasSubstr("no $PLUMBLINE_ITEM in place of $PLUMBLINE_ITEM=x\n"));
}

TEST(Amendment, StepNotedBehindAProbeKeepsItsValuesThoughOnlyAConstantChanges) {
  covers("CHECKPOINT-31");
  const auto listing = [](const std::string& amount) {
    return R"(main: probe "a"; if_else b pay; b:; pay: number )" + amount +
           R"(; var_set n; exec "pay $PLUMBLINE_VAR_n")";
  };
  History history = bound_to(program_of(listing("-1")));
  history.note_effect("main:1/pay:2", Applied);
  EXPECT_TRUE(amend(history, listing("-1") + R"(; exec "more")"));
  EXPECT_THAT(amend(history, listing("-2")), IsRefused(Code::ProgramChanged));
}

TEST(Mentions, OfACallThatWasWrittenAsANumberSetNoVariable) {
  covers("CHECKPOINT-19");
  const Program program = program_of(R"(main: true; 0x81 7; exec "echo $PLUMBLINE_VAR_n")");
  EXPECT_THAT(durable::check_mentions({}, program, {}, {}), IsRefused(Code::UnknownName));
  EXPECT_TRUE(durable::check_mentions({}, program, {"n"}, {}));
  EXPECT_EQ(program.computation(), program_of("main: true; 0x81 7").computation());
}

TEST(Mentions, InFinishedStepsAreNotExcusedIfALimitHidesThem) {
  covers("CHECKPOINT-19");
  const Program program =
      program_of(R"(main: number 3; repeat a; a: exec "echo $PLUMBLINE_VAR_n")");
  History history = bound_to(program);
  history.complete("main:1@3/a:0");
  EXPECT_TRUE(durable::check_mentions(history, program, {}, {}));
  EXPECT_THAT(durable::check_mentions(history, program, {}, {.iteration_cap = 2}),
              IsRefused(Code::IterationCap));
}

TEST(StepPath, ThatNoRunCouldGiveHasNoCommand) {
  covers("CHECKPOINT-31");
  const Program program = program_of(R"(main: exec "a")");
  EXPECT_EQ(durable::command_at(program.listing, "main:0"), "a");
  for (const char* path : {"main:x", "main:1", "other:0"}) {
    EXPECT_FALSE(durable::command_at(program.listing, path)) << path;
  }
  EXPECT_FALSE(durable::command_at(program_of("").listing, "main:0"));
}

TEST(Outlook, IsOnlyACountWithoutAStartAndStopsAtAnUnansweredProbe) {
  covers("CHECKPOINT-33");
  const Program program = program_of(R"(main: probe "a"; exec "b")");
  History history = bound_to(program);
  ASSERT_TRUE(
      history.read(std::string("step\0main:1\0"
                               "1",
                               13)));
  const auto outlook = look_ahead(history, durable::Look::ToTheEnd);
  EXPECT_EQ(outlook.next.value().path, "main:0");
  EXPECT_FALSE(outlook.total);
  History unstarted;
  unstarted.own = history.own;
  unstarted.add(History::Note::Program, program.to_fields());
  EXPECT_FALSE(look_ahead(unstarted, durable::Look::ToTheEnd).next);
}

TEST(Outlook, CommandThatMentionsNoVariableShowsThoseThatAreNot0) {
  covers("CHECKPOINT-33");
  const auto variables = look_ahead(bound_to(with_every_variable()), durable::Look::ToTheNextStep)
                             .next.value()
                             .variables;
  ASSERT_EQ(variables.size(), 1U);
  EXPECT_EQ(variables[0].first, "v255");
  EXPECT_EQ(variables[0].second, 7);
}

TEST(Outlook, HasNoTotalUntilEveryProbeHasAnswered) {
  covers("CHECKPOINT-33");
  const Program program = program_of(R"(main: exec "a"; probe "b"; if more; more: exec "c")");
  History history = bound_to(program);
  EXPECT_FALSE(look_ahead(history, durable::Look::ToTheEnd).total);
  history.add_answer(true);
  EXPECT_EQ(look_ahead(history, durable::Look::ToTheEnd).total.value(), 2U);
}

}  // namespace
}  // namespace program_test
}  // namespace plumbline::checkpoint
