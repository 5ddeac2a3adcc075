// A journal's entries in memory, and the archive that holds them.
#include <xxhash.h>

#include "checkpoint/core/sample.h"
#include "durable/core/archive.h"
#include "programs.h"

namespace plumbline::checkpoint {
namespace history_test {
namespace {

using namespace std::string_literals;
using durable::History;
using enum Effect::Kind;

std::string number(std::uint64_t value) {
  std::string bytes;
  for (unsigned i = 0; i < 8; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string sized(const std::string& bytes) { return number(bytes.size()) + bytes; }

std::string enveloped(const std::string& payload, char version = 2) {
  const std::string bytes = "PLUMBRUN"s + version + "\0\0\0"s + sized(payload);
  return bytes + number(XXH64(bytes.data(), bytes.size(), 0));
}

TEST(History, EntryWithTooManyFieldsIsNotRead) {
  covers("CHECKPOINT-30");
  std::string more;
  for (int i = 0; i < 256; ++i) more += "\0001"s;
  for (const std::string& entry : {"step\0a\0001"s, "effect\0a\0Applied\0001"s, "answer\0001"s}) {
    EXPECT_TRUE(History().read(entry));
    EXPECT_FALSE(History().read(entry + more)) << entry;
  }
  EXPECT_FALSE(History().read("end" + std::string(65'537, '\0')));
}

TEST(History, StartRemovesTheEndBeforeIt) {
  covers("CHECKPOINT-30", "CHECKPOINT-33");
  History history;
  history.add(History::Note::End, {"", ""});
  EXPECT_FALSE(durable::is_finished(history)) << "no flow has used it";
  history.own.flow.emplace();
  EXPECT_TRUE(durable::is_finished(history));
  history.add(History::Note::Start, durable::Start().to_fields());
  EXPECT_FALSE(durable::End::of(history));
  history.add(History::Note::End, History::Fields(258));
  EXPECT_FALSE(durable::End::of(history)) << "an end has two fields";
}

TEST(History, StepThatIsCompletedTwiceIsListedOnceAndHasNoEffect) {
  covers("CHECKPOINT-1", "CHECKPOINT-30");
  History history;
  history.complete("a");
  history.complete("a");
  EXPECT_THAT(history.steps(), ElementsAre("a"));
  EXPECT_FALSE(history.journal_has_effect("a"));
  must(history.own.checkpoint.complete("a"));
  EXPECT_THAT(history.steps(), ElementsAre("a"));
}

TEST(History, CheckpointsKindStandsOverTheJournals) {
  covers("CHECKPOINT-30", "CHECKPOINT-23");
  History history;
  history.note_effect("exec", Unknown);
  must(history.own.checkpoint.observe_effect("exec", Applied));
  EXPECT_FALSE(history.first_unknown(true));
  // An `ensure` that has succeeded will not be tried again, so nothing excuses this.
  history.note_repeatable("ensure");
  history.complete("ensure");
  must(history.own.checkpoint.observe_effect("ensure", Unknown));
  EXPECT_EQ(*history.first_unknown(false), (Effect{"ensure"}));
}

TEST(History, EnsureThatTheCheckpointHoldsAsUnknownMayStillBeTriedAgain) {
  covers("CHECKPOINT-30", "CHECKPOINT-23");
  History history;
  must(history.own.checkpoint.observe_effect("ensure", NotApplied));
  history.note_repeatable("ensure");
  EXPECT_FALSE(history.first_unknown(false));
  EXPECT_EQ(*history.first_unknown(true), (Effect{"ensure"}));
}

TEST(History, EnsureIsListedAfterEveryEarlierEffect) {
  covers("CHECKPOINT-29");
  History history;
  history.own.checkpoint = must(Checkpoint::with_ceiling_factor(5));
  for (int i = 0; i < 257; ++i) {
    must(history.own.checkpoint.observe_effect(std::to_string(i), Applied));
  }
  history.note_repeatable("last");
  EXPECT_EQ(history.effects().back().get().reference, "last");
}

TEST(History, FoldedEntryLeavesTheCheckpointAloneInCharge) {
  covers("CHECKPOINT-29", "CHECKPOINT-30");
  History history;
  history.note_effect("a", Unknown);
  history.complete("b");
  history.add_answer(true);
  ASSERT_TRUE(history.read("folded"));
  EXPECT_FALSE(history.completed("b") || history.effect("a") || history.first_unknown(true));
  EXPECT_EQ(history.steps().size() + history.effects().size() + history.answers(), 0U);
}

TEST(WholeArchive, HoldsTheRunAndThenEachEntry) {
  covers("CHECKPOINT-30");
  durable::WholeRun run{sample_run(), {"folded"}};
  must(run.own.checkpoint.complete(std::string(300, 'a')));
  EXPECT_EQ(must(durable::to_archive(run)),
            enveloped(sized(must(to_record(run.own))) + sized("folded")));
  run.own.flow.value().acknowledged = 99;
  EXPECT_THAT(durable::to_archive(run), IsRefused(Code::Archive));
}

TEST(WholeArchive, WithAListIsOfFormat3AndEachItemIsALine) {
  covers("CHECKPOINT-30", "CHECKPOINT-35");
  const std::string entry = "list\0a\nb\r\n"s;
  const std::string bytes = must(durable::to_archive({{}, {entry}}));
  EXPECT_EQ(bytes, enveloped(sized(must(to_record({}))) + sized(entry), 3));
  EXPECT_THAT(must(durable::from_archive(bytes)).entries, ElementsAre(entry));
  History history;
  ASSERT_TRUE(history.read(entry));
  EXPECT_THAT(*history.lists().at(0), ElementsAre("a", "b\r"));
  for (const std::string& bad : {"list"s, "list\0a"s, "list\0a\n\n"s, "list\0a\n\0b\n"s}) {
    EXPECT_FALSE(History().read(bad));
  }
}

TEST(WholeArchive, BadPayloadInASoundEnvelopeIsRefusedWithItsPlace) {
  covers("CHECKPOINT-30", "CHECKPOINT-12");
  const std::string run = sized(must(to_record({})));
  const std::string entry = sized("folded");
  std::string many;
  for (int i = 0; i < 299; ++i) many += entry;
  ASSERT_TRUE(durable::from_archive(enveloped(run + entry)));
  EXPECT_THAT(durable::from_archive(enveloped(run + entry, 4)), IsRefused(Code::NewerVersion));
  for (const auto& [payload, place] : {std::pair(""s, "no checkpoint"),
                                       {sized("other") + entry, "no checkpoint"},
                                       {run, "entry 1 of"},
                                       {run + number(7) + "folded", "entry 1 of"},
                                       {run + entry + "\0\0\0"s, "entry 2 of"},
                                       {run + many + sized("other"), "entry 300 of"}}) {
    const auto read = durable::from_archive(enveloped(payload));
    ASSERT_THAT(read, IsRefused(Code::Archive)) << place;
    EXPECT_THAT(read.error().message, HasSubstr(place));
  }
}

}  // namespace
}  // namespace history_test
}  // namespace plumbline::checkpoint
