// A flow's program as it is stored, walked and rehearsed, with no store and no command.
#include "durable/host/rehearsal.h"

#include <xxhash.h>

#include "support.h"

namespace plumbline::checkpoint {
namespace rehearsal_test {
namespace {

using host::DurableProgram;
using host::History;
using enum Effect::Kind;

History bound_to(const DurableProgram& program) {
  History history;
  history.own.flow.emplace().digest = program.digest();
  history.add(History::Note::Program, program.to_fields());
  return history;
}

Result<> amend(const History& history, std::string_view listing, const flow::Limits& limits = {}) {
  return host::check_amendment(history, program_of(listing), limits);
}

Result<bool> pass_over(const host::Step& /*step*/) { return false; }

/// It has every variable that a program may, and the last starts at 7.
DurableProgram with_every_variable() {
  std::string listing = "main: exec \"true\"\nspare:";
  for (int i = 0; i < 256; ++i) listing += "\nvar_get v" + std::to_string(i);
  DurableProgram program = program_of(listing);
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
  const DurableProgram program = with_every_variable();
  const DurableProgram back = DurableProgram::of(bound_to(program)).value();
  EXPECT_EQ(back.listing.variables, program.listing.variables);
  EXPECT_EQ(back.start.variables.back(), 7);
}

TEST(StoredProgram, ThatIsNotTheBoundOneIsNotUsed) {
  covers("CHECKPOINT-30", "CHECKPOINT-24");
  for (const char* listing : {"other:", "no listing"}) {
    History history = bound_to(program_of("main:"));
    history.add(History::Note::Program, {listing});
    EXPECT_FALSE(DurableProgram::of(history)) << listing;
  }
}

TEST(StoredStart, ComesBackWithAnyNumberOfArguments) {
  covers("CHECKPOINT-30");
  for (const std::size_t count : {0U, 250U}) {
    History history;
    history.add(History::Note::Start, host::Start{"a", "b", {}, {count, "word"}}.to_fields());
    EXPECT_EQ(host::Start::of(history).value().arguments.size(), count);
  }
}

TEST(Walk, VerbWrittenAsANumberWithNoTextRunsNothing) {
  covers("CHECKPOINT-19");
  const auto walked = host::walk(program_of("main: number 1; print; 0xA0"), pass_over);
  EXPECT_EQ(walked.fault.value().code, Code::Dialect);
  EXPECT_EQ(walked.cause, flow::Cause::Unsupported);
  EXPECT_THAT(walked.memory.output, ElementsAre(1));
}

TEST(Walk, RefusedStepIsTracedAndGivesItsReasonAndNoCause) {
  covers("CHECKPOINT-19");
  int events = 0;
  const auto walked =
      host::walk(program_of(R"(main: exec "a"; exec "b")"),
                 [](const host::Step&) -> Result<bool> { return refuse(Code::Io, "why"); },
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
    const host::Step step{host::Step::Verb::Exec, "main:0", command, names, {}};
    EXPECT_EQ(step.mentions(0), rest.empty() || rest == " ") << rest;
  }
}

TEST(Rehearsal, RunWithOnlyADigestIsAmendedUnlessAStepIsFinished) {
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

TEST(Rehearsal, ProgramWithNoBodyIsAmendedToAny) {
  covers("CHECKPOINT-31");
  EXPECT_TRUE(amend(bound_to(program_of("")), R"(main: exec "a")"));
}

TEST(Rehearsal, LimitThatStrikesAfterTheLastFinishedStepIsNoObstacle) {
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

TEST(Rehearsal, StepThatIsNotFinishedMayChangeThoughALaterOneIs) {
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

TEST(Outlook, CommandThatMentionsNoVariableShowsThoseThatAreNot0) {
  covers("CHECKPOINT-33");
  const auto variables = host::look_ahead({}, with_every_variable(), {}).next.value().variables;
  ASSERT_EQ(variables.size(), 1U);
  EXPECT_EQ(variables[0].first, "v255");
  EXPECT_EQ(variables[0].second, 7);
}

TEST(Outlook, HasNoTotalUntilEveryProbeHasAnswered) {
  covers("CHECKPOINT-33");
  const DurableProgram program =
      program_of(R"(main: exec "a"; probe "b"; if more; more: exec "c")");
  History history;
  EXPECT_FALSE(host::look_ahead(history, program, {}).total);
  history.add_answer(true);
  EXPECT_EQ(host::look_ahead(history, program, {}).total.value(), 2U);
}

}  // namespace
}  // namespace rehearsal_test
}  // namespace plumbline::checkpoint
