#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline::checkpoint {
namespace {

const bool vectors = support::VectorTest<oracles::Checkpoint, protocol::Checkpoint>::register_all();

TEST(Model, AgreesOnGeneratedHistories) {
  // A case here is some fifty operations, some with texts of 64 KiB.
  support::expect_agreement<oracles::Checkpoint, protocol::Checkpoint>(
      support::by_profile(300, 750, 10'000));
}

TEST(Kinds, HaveTheNamesThatTheManualGivesThem) {
  covers("CHECKPOINT-2", "CHECKPOINT-3");
  EXPECT_THAT((std::array{name(Correction::Kind::Override), name(Correction::Kind::Refusal),
                          name(Effect::Kind::NotApplied), name(Effect::Kind::Applied),
                          name(Effect::Kind::Unknown)}),
              ElementsAre("Override", "Refusal", "NotApplied", "Applied", "Unknown"));
}

struct List {
  std::string name;
  std::size_t ceiling;
  Result<> (*add)(Checkpoint&, std::string_view);
  std::size_t most_bytes = 4'096;
};

std::vector<List> lists() {
  return {
      {"completed steps", 256, [](Checkpoint& c, std::string_view t) { return c.complete(t); }},
      {"user corrections", 64,
       [](Checkpoint& c, std::string_view t) { return c.correct(Correction::Kind::Refusal, t); },
       65'536},
      {"effect notes", 64,
       [](Checkpoint& c, std::string_view t) {
         return c.observe_effect(t, Effect::Kind::Unknown);
       }},
      {"evidence references", 64,
       [](Checkpoint& c, std::string_view t) { return c.record_evidence(t); }}};
}

TEST(Ceiling, LastEntryIsAcceptedAndTheNextIsRefusedAndAbsent) {
  covers("CHECKPOINT-5", "CHECKPOINT-6", "CHECKPOINT-11");
  for (const unsigned factor : {1U, 16U}) {
    Checkpoint checkpoint = must(Checkpoint::with_ceiling_factor(factor));
    for (const List& list : lists()) {
      const std::size_t ceiling = list.ceiling * factor;
      for (std::size_t i = 0; i < ceiling; ++i) must(list.add(checkpoint, std::to_string(i)));
      const Checkpoint full = checkpoint;
      const Result<> refused = list.add(checkpoint, "one more");
      ASSERT_THAT(refused, IsRefused(Code::Limit));
      EXPECT_THAT(refused.error().message,
                  HasSubstr(list.name + " would reach " + std::to_string(ceiling + 1) +
                            ", past the ceiling of " + std::to_string(ceiling)));
      EXPECT_EQ(checkpoint, full);
    }
    EXPECT_EQ(must(from_record(must(to_record({checkpoint})))).checkpoint, checkpoint);
  }
}

TEST(Ceiling, RepeatsAndReplacementsAreNeverRefused) {
  covers("CHECKPOINT-1", "CHECKPOINT-3", "CHECKPOINT-4", "CHECKPOINT-5");
  Checkpoint checkpoint;
  for (const List& list : lists()) {
    for (std::size_t i = 0; i < list.ceiling; ++i) must(list.add(checkpoint, std::to_string(i)));
    ASSERT_THAT(list.add(checkpoint, "new"), IsRefused(Code::Limit));
  }
  EXPECT_TRUE(checkpoint.complete("7"));
  EXPECT_TRUE(checkpoint.record_evidence("7"));
  EXPECT_TRUE(checkpoint.observe_effect("7", Effect::Kind::Applied));
  EXPECT_EQ(checkpoint.effects()[7], (Effect{"7", Effect::Kind::Applied}));
  EXPECT_EQ(checkpoint.unknowns(), 63U);
}

TEST(Ceiling, FactorIsFromOneToSixteen) {
  covers("CHECKPOINT-6");
  for (const unsigned factor : {0U, 17U, 257U}) {
    EXPECT_THAT(Checkpoint::with_ceiling_factor(factor), IsRefused(Code::Limit));
  }
}

TEST(Text, EachListHoldsItsTextsToTheSameRules) {
  covers("CHECKPOINT-7");
  for (const List& list : lists()) {
    Checkpoint checkpoint;
    EXPECT_THAT(list.add(checkpoint, ""), IsRefused(Code::EmptyText));
    const Result<> refused = list.add(checkpoint, std::string(list.most_bytes + 1, '\xFF'));
    ASSERT_THAT(refused, IsRefused(Code::Limit));
    EXPECT_THAT(refused.error().message, HasSubstr(std::to_string(list.most_bytes + 1) + " bytes"));
    EXPECT_THAT(list.add(checkpoint, "a long enough caf\xE9"), IsRefused(Code::Encoding));
    EXPECT_EQ(checkpoint, Checkpoint());
    EXPECT_TRUE(list.add(checkpoint, std::string(list.most_bytes, '\0')));
  }
}

TEST(Text, ViewIntoTheCheckpointItselfMayBeAdded) {
  covers("CHECKPOINT-2");
  Checkpoint checkpoint;
  must(checkpoint.correct(Correction::Kind::Refusal, "no"));
  for (int i = 0; i < 8; ++i) {
    must(checkpoint.correct(Correction::Kind::Refusal, checkpoint.corrections()[0].text));
  }
  EXPECT_EQ(checkpoint.corrections().size(), 9U);
  EXPECT_EQ(checkpoint.corrections().back().text, "no");
}

TEST(Errors, SayWhetherRetryingCanHelp) {
  covers("CHECKPOINT-9");
  std::vector<std::string_view> passing;
  for (std::uint16_t value = 0; !name(Code{value}).empty(); ++value) {
    if (!is_permanent(Code{value})) passing.push_back(name(Code{value}));
  }
  EXPECT_THAT(passing, testing::UnorderedElementsAre("RunBusy", "StoreBusy", "Io", "CommandFailed",
                                                     "Timeout", "OutOfMemory", "EffectNotApplied"));
}

}  // namespace
}  // namespace plumbline::checkpoint
