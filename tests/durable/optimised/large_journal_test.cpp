// Flows with long journals. Each real step syncs and starts a shell, so most of these journals are
// written from CHECKPOINT-30 and imported.
#include "site.h"

namespace plumbline::large_run {
namespace {

/// An entry, as a text of an archive.
std::string entry(std::initializer_list<std::string_view> fields) {
  std::string bytes;
  for (const std::string_view field : fields) bytes.append(field) += '\0';
  bytes.pop_back();
  return model::little_endian(bytes.size(), 8) + bytes;
}

/// The payload of the archive of a run that is bound to the listing, and has taken no step.
std::string bound(Site& site, const std::string& listing) {
  EXPECT_THAT(site.flow(listing, {"--max-steps", "0"}), ExitsWith(Code::StepBudget));
  const std::string archive = site.exported();
  return archive.substr(model::payload_offset,
                        archive.size() - model::payload_offset - model::checksum_size);
}

std::string pass(std::uint64_t number) { return "m:1@" + to_string(number) + "/b:2"; }

/// The two entries of each pass. It counts in place, since tests are not optimised.
std::string finished_passes(std::uint64_t count) {
  std::string entries;
  std::string both;
  std::size_t last_digits[2]{};
  for (std::uint64_t number = 1, longer_at = 1; number <= count; ++number) {
    if (number == longer_at) {
      both = entry({"effect", pass(number), "Unknown", "0"}) + entry({"step", pass(number), "0"});
      last_digits[0] = both.find("/b") - 1;
      last_digits[1] = both.rfind("/b") - 1;
      longer_at *= 10;
    }
    entries += both;
    for (const std::size_t at : last_digits) {
      char* digit = both.data() + at;
      for (; *digit == '9'; --digit) *digit = '0';
      ++*digit;
    }
  }
  return entries;
}

std::string loop_of(std::uint64_t passes) {
  return "m: number " + to_string(passes) +
         R"(; repeat b; b: true; var_change n; exec "echo $PLUMBLINE_STEP $PLUMBLINE_VAR_n")";
}

std::string echoed(std::uint64_t number) { return pass(number) + ' ' + to_string(number) + '\n'; }

TEST(LargeJournal, OneRunnerTakesHundredsOfStepsAndTheNextTakesNone) {
  covers("CHECKPOINT-20", "CHECKPOINT-22", "CHECKPOINT-29");
  const std::uint64_t passes = support::by_profile(258, 258, 1'030);
  std::string expected;
  for (std::uint64_t number = 1; number <= passes; ++number) expected += echoed(number);
  Site site;
  EXPECT_TRUE(site.flow(loop_of(passes)).output == expected);
  const auto again = site.flow(loop_of(passes));
  EXPECT_THAT(again, Succeeds());
  EXPECT_THAT(again.output, IsEmpty());
  support::note_reach("steps of one runner", passes);
}

TEST(LargeJournal, RunWithManyStepsIsCountedAndGoesOnAfterTheLast) {
  covers("CHECKPOINT-18", "CHECKPOINT-22", "CHECKPOINT-29", "CHECKPOINT-30", "CHECKPOINT-33");
  expect_sparingly("finished steps", Past16Bits::Always, [](std::uint64_t size) {
    Site site;
    const std::string listing = loop_of(size + 1);
    const std::string archive = model::seal_as(2, bound(site, listing) + finished_passes(size));
    ASSERT_THAT(site.import(archive), Succeeds());
    const bool is_thorough = size < support::by_profile(400, affordable, affordable);
    EXPECT_TRUE(!is_thorough || site.exported() == archive);
    EXPECT_EQ(site.flow(listing).output, echoed(size + 1));
    const std::string all = to_string(size + 1);
    EXPECT_EQ(site.status(),
              joined({R"({"state":"finished","done":)", all, R"(,"total":)", all, "}\n"}));
    if (!is_thorough) return;
    EXPECT_THAT(
        site.listed(),
        HasSubstr(joined({R"("steps":)", all, R"(,"corrections":0,"effects":)", all, ","})));
  });
}

TEST(LargeJournal, UnknownEffectAfterManyStepsStopsTheRunUntilItIsReconciled) {
  covers("CHECKPOINT-23", "CHECKPOINT-29");
  expect_sparingly("steps before an unknown effect", Past16Bits::InFull, [](std::uint64_t size) {
    Site site;
    const std::string listing = loop_of(size + 2);
    const std::string path = pass(size + 1);
    site.import(model::seal_as(
        2, bound(site, listing) + finished_passes(size) + entry({"effect", path, "Unknown", "0"})));
    const auto stopped = site.flow(listing, {"--json"});
    EXPECT_THAT(stopped, ExitsWith(Code::EffectUnknown));
    EXPECT_THAT(stopped.output, HasSubstr(R"("reference":")" + path + '"'));
    EXPECT_THAT(site.checkpoint({"effect", path, "applied", "--if-unknown"}), Succeeds());
    EXPECT_EQ(site.flow(listing).output, echoed(size + 2));
  });
}

TEST(LargeJournal, AmendmentThatChangesOnlyTheLastOfManyStepsIsRefusedByItsName) {
  covers("CHECKPOINT-31");
  expect_sparingly("steps before an amendment", Past16Bits::InFull, [](std::uint64_t size) {
    const auto listing = [&](std::uint64_t last_unchanged) {
      return loop_of(size + 1) + "; var_get n; number " + to_string(last_unchanged) +
             "; eq; var_change n";
    };
    Site site;
    site.import(model::seal_as(2, bound(site, loop_of(size + 1)) + finished_passes(size)));
    const auto refused = site.flow(listing(size - 1), {"--amend"});
    EXPECT_THAT(refused, ExitsWith(Code::ProgramChanged));
    EXPECT_THAT(refused.errors, HasSubstr('\'' + pass(size) + '\''));
    EXPECT_EQ(site.flow(listing(size), {"--amend"}).output,
              pass(size + 1) + ' ' + to_string(size + 2) + '\n');
  });
}

TEST(LargeJournal, ManyAnswersAreReplayedInOrderAndTheNextIsAsked) {
  covers("CHECKPOINT-21", "CHECKPOINT-22", "CHECKPOINT-30");
  expect_sparingly("stored answers", Past16Bits::Always, [](std::uint64_t size) {
    const std::string listing = "m: number " + to_string(size + 1) +
                                R"(; repeat b; b: probe "echo $PLUMBLINE_STEP"; print)";
    const std::string yes = entry({"answer", "1"});
    const std::string no = entry({"answer", "0"});
    Site site;
    site.import(model::seal_as(2, joined({bound(site, listing), repeated(yes + no + yes, size / 3),
                                          repeated(no, size % 3)})));
    const std::string replayed = repeated("1\n0\n1\n", size / 3) + repeated("0\n", size % 3);
    EXPECT_TRUE(site.flow(listing).output == replayed + "m:1@" + to_string(size + 1) + "/b:0\n1\n");
    EXPECT_TRUE(site.flow(listing).output == replayed + "1\n");
  });
}

TEST(LargeJournal, ChangeToTheFirstOrLastOfManyEntriesIsDamage) {
  covers("CHECKPOINT-16", "CHECKPOINT-29");
  expect_sparingly("entries under a seal", Past16Bits::InFull, [](std::uint64_t size) {
    Site site;
    const std::string payload = bound(site, loop_of(size)) + finished_passes(size);
    EXPECT_THAT(site.import(model::seal_as(2, payload + entry({"step"}))),
                ExitsWith(Code::Archive));
    site.import(model::seal_as(2, payload));
    // Exchanging two entries a second time undoes it.
    for (const std::uint64_t number : {std::uint64_t{4}, 2 * size + 2}) {
      const std::string one = to_string(number);
      const std::string other = to_string(number + 1);
      const std::string exchange =
          joined({"UPDATE journal SET number = 0 WHERE number = ", one,
                  "; UPDATE journal SET number = ", one, " WHERE number = ", other,
                  "; UPDATE journal SET number = ", other, " WHERE number = 0"});
      site.sql(exchange);
      EXPECT_THAT(site.checkpoint({"claim", "e"}), ExitsWith(Code::StoreDamaged));
      site.sql(exchange);
    }
    EXPECT_THAT(site.checkpoint({"claim", "e"}), ExitsWith(Code::EvidenceMissing));
  });
}

TEST(LargeJournal, NotAppliedIsTakenOnlyForTheLastOfManyAttempts) {
  covers("CHECKPOINT-23");
  expect_sparingly("attempts", Past16Bits::InFull, [](std::uint64_t size) {
    const std::string tried = entry({"effect", pass(1), "Unknown", "0"});
    const std::string failed = entry({"effect", pass(1), "NotApplied", "0"});
    Site site;
    site.import(
        model::seal_as(2, bound(site, loop_of(1)) + repeated(tried + failed, size - 1) + tried));
    EXPECT_THAT(site.status(), HasSubstr("--attempt " + to_string(size) + '"'));
    const auto reconcile = [&](std::uint64_t attempt) {
      return site.checkpoint(
          {"effect", pass(1), "not-applied", "--if-unknown", "--attempt", to_string(attempt)});
    };
    for (const std::uint64_t other :
         {size > 256 ? size - 256 : size + 256, size + (std::uint64_t{1} << 32U)}) {
      EXPECT_THAT(reconcile(other), ExitsWith(Code::UnknownName));
    }
    EXPECT_THAT(reconcile(size), Succeeds());
  });
}

TEST(LargeJournal, EntryMayHaveAsManyFieldsAsItsLimitAndNoMore) {
  covers("CHECKPOINT-30");
  Site site;
  const std::string payload = bound(site, loop_of(1));
  const auto archive = [&](std::uint64_t fields) {
    return model::seal_as(2,
                          payload + entry({"start", "/", "/", "9", "9", "9", "9",
                                           repeated(std::string{'a', '\0'}, fields - 8) + "last"}));
  };
  expect_at({"fields in an entry", 65'536}, [&](LargeCase& sample) {
    EXPECT_THAT(site.import(archive(sample.size)), Succeeds());
    EXPECT_TRUE(site.status().contains(repeated(" a", sample.size - 8) + " last"));
    sample.reached(sample.size);
  });
  EXPECT_THAT(site.import(archive(65'537)), ExitsWith(Code::Archive));
}

TEST(LargeJournal, ListMayHaveAMillionItemsAndOneThatNeverEndsIsLimit) {
  covers("CHECKPOINT-35");
  for (const char* command : {"seq 1000001", "trap '' PIPE; while :; do yes $(seq 999); done"}) {
    EXPECT_THAT(Site().flow(joined({"m: list \"", command, "\""})), ExitsWith(Code::Limit));
  }
  Site site;
  const std::string listing = R"(m: list "seq 1000000"; repeat b; b: true; var_change n
    var_get n; number 1000000; eq; if c; c: exec "echo $PLUMBLINE_ITEM")";
  EXPECT_EQ(site.flow(listing, {"--iteration-cap=1000000"}).output, "1000000\n");
  support::note_reach("items of a list", 1'000'000);
  EXPECT_THAT(site.import(model::seal_as(
                  3, bound(site, listing) + entry({"list", repeated("a\n", 1'000'001)}))),
              ExitsWith(Code::Archive));
}

TEST(LargeJournal, ThatOutgrowsMemoryIsOutOfMemoryInEachCommand) {
  covers("CLI-7", "CHECKPOINT-17");
  Site site;
  site.import(model::seal_as(2, bound(site, loop_of(200'000)) + finished_passes(200'000)));
  std::set<bool> outcomes;
  for (int megabytes = 60; megabytes <= 160;
       megabytes += static_cast<int>(support::by_profile(20, 10, 2))) {
    for (const char* command : {"checkpoint show", "flow status"}) {
      const auto ran =
          support::run({{"sh", "-c",
                         joined({"ulimit -v ", to_string(megabytes * 1024), "; exec \"$0\" ",
                                 command, " --json --store \"$1\" --run demo"}),
                         support::installation() / "bin/plumbline", site.store()}});
      outcomes.insert(ran.exit.succeeded());
      if (!ran.exit.succeeded()) EXPECT_THAT(ran, ExitsWith(Code::OutOfMemory)) << megabytes;
    }
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST(LargeJournal, FlowsStepIsListedAfterManyOthers) {
  covers("CHECKPOINT-29", "CHECKPOINT-30");
  expect_at({"effects before a flow's", 1'024}, [](LargeCase& sample) {
    Image image{.factor = 16};
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      image[List::Steps].push_back({to_string(i)});
      image[List::Effects].push_back({to_string(i), 1});
    }
    Site site;
    site.import(model::encode(image));
    EXPECT_EQ(site.flow(loop_of(1)).output, echoed(1));
    const std::string shown = site.checkpoint({"complete", "later", "--json"}).output;
    EXPECT_TRUE(
        shown.contains(joined({to_string(sample.size - 1), R"(",")", pass(1), R"(","later"])"})));
    EXPECT_TRUE(shown.contains(pass(1) + R"(","kind":"Applied"}])"));
    sample.reached(image[List::Effects].size());
  });
}

}  // namespace
}  // namespace plumbline::large_run
