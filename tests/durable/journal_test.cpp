// A flow's journal: long runs, damage, archives, and what the library sees of it.
#include <sqlite3.h>

#include "durable/core/archive.h"
#include "store/schema.h"
#include "support.h"

namespace plumbline::checkpoint {
namespace {

using namespace std::string_literals;
using durable::History;
using host::Access;
using Verb = durable::Step::Verb;

std::string pass(std::size_t number) { return "main:1@" + std::to_string(number) + "/body:0"; }

/// Stores the run "demo" as if its flow had made these passes, without starting their commands.
void store_passes(const Workplace& here, std::size_t passes) {
  const auto database = must(host::open_store(here / "runs.db", Access::Create));
  const auto program = program_of(support::contents(here / "a.flow"));
  must(StoredRunner(*database).start(program, {.folder = here.path()}));
  must(host::OpenRun(*database, "demo").update([&](History& history) {
    for (std::size_t number = 1; number <= passes; ++number) {
      history.note_effect(pass(number), Effect::Kind::Unknown);
      history.complete(pass(number));
    }
    return Result<>();
  }));
}

/// A step is taken with one byte to spare, and then with none.
void expect_refusal_when_full(Verb verb) {
  const Workplace here;
  const auto database = must(host::open_store(here / "runs.db", Access::Create));
  StoredRunner journal(*database);
  // Only `full` fills a journal of the real size.
  const std::uint64_t limit =
      support::by_profile(4'096, 4'096, durable::Attempt().max_journal_bytes);
  must(journal.start(program_of("main:"), {.max_journal_bytes = limit}));
  const std::size_t around_its_message = "end\0Limit\0"s.size();
  while (journal.stored().bytes() < limit - 1) {
    const std::uint64_t room = limit - 1 - journal.stored().bytes() - around_its_message;
    std::ignore =
        journal.end(refuse(Code::Limit, std::string(std::min<std::uint64_t>(room, 1 << 24), 'x')));
  }
  int launches = 0;
  const auto launch = [&] { return ++launches, durable::Ending{}; };
  EXPECT_TRUE(journal.take({verb, "main:0"}, launch));
  EXPECT_THAT(journal.take({verb, "main:1"}, launch), IsRefused(Code::Limit));
  EXPECT_EQ(launches, 1);
}

TEST(Journal, FlowGoesPastEveryCeilingAndIsShownExportedAndImportedWhole) {
  covers("CHECKPOINT-29", "CHECKPOINT-17", "CHECKPOINT-18");
  const std::size_t passes = support::by_profile(300, 300, 100'000);
  const std::string listing =
      "main: number " + std::to_string(passes) + "; repeat body\nbody: APPEND";
  const Workplace here = with_flow(listing);
  store_passes(here, passes - 2);
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre(pass(passes - 1), pass(passes)));
  EXPECT_THAT(here.checkpoint({"effect", "by hand", "applied"}), Succeeds());
  const Json shown = here.shown();
  EXPECT_EQ(shown["steps"].size(), passes);
  EXPECT_EQ(shown["effects"].size(), passes + 1);
  EXPECT_EQ(shown["effects"].back()["reference"], "by hand");

  Workplace there = with_flow(listing + "\nspare: APPEND");
  ASSERT_THAT(here.checkpoint({"export", there / "demo.run"}), Succeeds());
  ASSERT_THAT(there.checkpoint({"import", "demo.run"}), Succeeds());
  EXPECT_TRUE(there.shown() == shown);
  EXPECT_THAT(there.flow({"--amend"}), Succeeds());
  EXPECT_THAT(there.log(), IsEmpty());
}

TEST(Journal, RunThatFilledItsCheckpointInFormat1CarriesOn) {
  covers("CHECKPOINT-29", "CHECKPOINT-13");
  Workplace here;
  here.write("a.flow", golden("stranded.flow"));
  here.write("runs.db", golden("stranded.db"));
  ASSERT_EQ(here.shown()["effects"].size(), 64U);
  EXPECT_EQ(here.status()["state"], "stopped");
  EXPECT_THAT(here.flow(), Succeeds());
  EXPECT_THAT(here.log(), ElementsAre(pass(65), pass(66)));
  EXPECT_EQ(here.shown()["steps"].size(), 66U);
  EXPECT_EQ(here.shown()["steps"][64], pass(65));
}

TEST(Exec, StepWithNoRoomIsRefusedBeforeItsCommand) {
  covers("CHECKPOINT-20", "CHECKPOINT-29");
  expect_refusal_when_full(Verb::Exec);
  for (const std::size_t bytes : {4'096U, 4'097U}) {
    const Workplace here = with_flow(std::string(bytes - 2, 'a') + ": APPEND");
    EXPECT_EQ(here.flow().errors.contains(": Limit: "), bytes > 4'096);
    EXPECT_EQ(here.log().empty(), bytes > 4'096);
  }
}

TEST(Probe, WithNoRoomForItsAnswerIsNotAsked) {
  covers("CHECKPOINT-21", "CHECKPOINT-29");
  expect_refusal_when_full(Verb::Probe);
}

TEST(Probe, IsAskedThoughTheCheckpointHasNoRoomForAnswers) {
  covers("CHECKPOINT-21", "CHECKPOINT-29");
  const Workplace here =
      with_flow(R"(main: number 65537; repeat ask; ask: probe "echo asked >>log"; var_change yes)");
  ASSERT_THAT(here.flow({"--iteration-cap", "1"}), ExitsWith(Code::IterationCap));
  const auto database = must(host::open_store(here / "runs.db", Access::Write));
  must(host::OpenRun(*database, "demo").update([](History& history) {
    history.own.flow->answers.resize(65'536);
    return Result<>();
  }));
  EXPECT_EQ(here.flow({"--json"}).json()["variables"]["yes"], 1);
  EXPECT_THAT(here.log(), ElementsAre("asked"));
}

TEST(Journal, GoldenStoreAndArchiveOpenWholeAndGoOn) {
  covers("CHECKPOINT-13", "CHECKPOINT-30");
  for (const bool is_imported : {false, true}) {
    Workplace here;
    here.write("a.flow", golden("demo.flow", "version-3"));
    if (is_imported) {
      here.write("demo.run", golden("demo.run", "version-3"));
      ASSERT_THAT(here.checkpoint({"import", "demo.run"}), Succeeds());
    } else {
      here.write("runs.db", golden("runs.db", "version-3"));
    }
    EXPECT_EQ(to_text(here.shown()),
              R"({"steps":["by hand","main:0","main:2/found:0"],"corrections":[],"effects":[)"
              R"({"reference":"main:0","kind":"Applied"},)"
              R"({"reference":"main:2/found:0","kind":"Applied"},)"
              R"({"reference":"main:3","kind":"Unknown"}],"evidence":["folds"],"unknowns":1})");
    EXPECT_EQ(here.status()["stopped_by"]["code"], "CommandFailed");
    ASSERT_THAT(here.checkpoint({"export", "again.run"}), Succeeds());
    EXPECT_EQ(support::contents(here / "again.run"), golden("demo.run", "version-3"));
    here.write("ready", "");
    EXPECT_THAT(here.flow({"--set", "n=7", "--amend"}), Succeeds());  // It ran in another folder.
    EXPECT_THAT(here.log(), ElementsAre("last 7"));
  }
}

TEST(Journal, EntryThatIsLostChangedOrMovedIsDamage) {
  covers("CHECKPOINT-16", "CHECKPOINT-29");
  std::vector<std::string> damages = {
      "DELETE FROM journal",
      "DELETE FROM runs",
      "UPDATE runs SET seal = NULL",
      "PRAGMA user_version = 2",
      "UPDATE journal SET entry = x'616e737765720030' WHERE number = 5",
      "UPDATE journal SET number = 100 WHERE number = 3"};
  Workplace here;
  const std::string whole = golden("runs.db", "version-3");
  const auto load = [&] {
    return host::OpenRun(*must(host::open_store(here / "runs.db", Access::Read)), "demo").load();
  };
  here.write("runs.db", whole);
  const auto entries =
      demo_in(*must(host::open_store(here / "runs.db", Access::Read))).history().entries();
  ASSERT_GT(entries, 5U);
  for (std::size_t number = 1; number <= entries; ++number) {
    damages.push_back("DELETE FROM journal WHERE number = " + std::to_string(number));
  }
  for (const std::string& damage : damages) {
    run_sql(here.write("runs.db", whole), damage);
    EXPECT_THAT(load(), IsRefused(Code::StoreDamaged)) << damage;
  }
  here.write("a.flow", golden("demo.flow", "version-3"));
  EXPECT_THAT(here.flow({"--set", "n=7"}), ExitsWith(Code::StoreDamaged));
  EXPECT_THAT(here.log(), IsEmpty());
  here.write("demo.run", golden("demo.run", "version-3"));
  EXPECT_THAT(here.checkpoint({"import", "demo.run", "--force"}), Succeeds());
  EXPECT_TRUE(load());
}

TEST(Journal, NoDamagedByteMakesARunLookNewOrDifferent) {
  covers("CHECKPOINT-16", "CHECKPOINT-29");
  support::use_exhaustive("every used byte of one store");
  support::Folder folder;
  const auto read = [&](const std::string& bytes) -> Result<std::string> {
    const auto database = host::open_store(folder.write("runs.db", bytes), Access::Read);
    if (!database) return std::unexpected(database.error());
    host::OpenRun run(**database, "demo");
    durable::WholeRun all;
    const auto loaded = run.load_each([&](std::string& entry) { all.entries.push_back(entry); });
    all.own = run.history().own;
    return loaded ? durable::to_archive(all) : std::unexpected(loaded.error());
  };
  const std::string whole = golden("runs.db", "version-3");
  const std::string expected = golden("demo.run", "version-3");
  ASSERT_EQ(must(read(whole)), expected);
  // The bound: each byte that is not 0, and so not free space, and each byte of a page's header.
  support::measure("bits_flipped_in_each_byte", static_cast<double>(support::by_profile(1, 1, 8)));
  support::measure("one_byte_in_past_the_first_page",
                   static_cast<double>(support::by_profile(7, 3, 1)));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (whole[at] == 0 && at % 4'096 >= 120) continue;
    if (at >= 4'096 && at % support::by_profile(7, 3, 1) != 0) continue;
    for (std::size_t bit = 0; bit < support::by_profile(1, 1, 8); ++bit) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 << bit));
      support::count_cases(1);
      ASSERT_TRUE(read(damaged).value_or(expected) == expected) << "byte " << at << ", bit " << bit;
    }
  }
}

TEST(Journal, ArchiveThatIsCutOrHasABadEntryIsRefused) {
  covers("CHECKPOINT-30", "CHECKPOINT-12");
  const std::string whole = golden("demo.run", "version-3");
  EXPECT_THAT(from_record(whole), IsRefused(Code::NewerVersion));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    ASSERT_THAT(durable::from_archive(whole.substr(0, length)), IsRefused(Code::Archive)) << length;
  }
  for (const std::string& entry :
       {""s, "other\0x"s, "end"s, "answer\0002"s, "answer"s, "step\0a"s, "step\0\0000"s,
        "step\0a\0x"s, "step\0\xff\0000"s, "effect\0a\0Maybe\0000"s, "folded\0"s,
        "end" + std::string(65'536, '\0')}) {
    EXPECT_THAT(durable::from_archive(must(durable::to_archive({{}, {entry}}))),
                IsRefused(Code::Archive))
        << testing::PrintToString(entry.substr(0, 20));
  }
}

TEST(Exec, OutcomeWaitsForAStoreThatIsHeldForLongerThanAWriterWould) {
  covers("CHECKPOINT-15", "CHECKPOINT-20");
  // Sleeps take no time.
  static sqlite3_vfs sleepless = *sqlite3_vfs_find(nullptr);
  sleepless.zName = "sleepless";
  sleepless.xSleep = [](sqlite3_vfs*, int microseconds) { return microseconds; };
  sqlite3_vfs_register(&sleepless, 1);
  const support::Folder folder;
  const auto ours = must(host::open_store(folder / "runs.db", Access::Create));
  const auto theirs = must(host::open_store(folder / "runs.db", Access::Write));
  StoredRunner journal(*ours);
  must(journal.start(program_of("main:"), {}));
  int waits = 0;
  journal.on_wait = [&] {
    if (++waits == 3) must(theirs->execute("ROLLBACK"));
  };
  EXPECT_TRUE(journal.take({Verb::Exec, "main:0"}, [&] {
    must(theirs->execute("BEGIN; SELECT * FROM runs"));
    return durable::Ending{};
  }));
  EXPECT_EQ(waits, 3);
  EXPECT_TRUE(demo_in(*theirs).history().completed("main:0"));
  sqlite3_vfs_unregister(&sleepless);
}

}  // namespace
}  // namespace plumbline::checkpoint
