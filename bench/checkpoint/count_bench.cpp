// What archives allocate and steps sync, counted for every size and order within a bound.
#include <gtest/gtest.h>

#include "bare_store.h"
#include "checkpoint/host/journal.h"
#include "support/allocations.h"
#include "support/enumerate.h"
#include "support/files.h"

namespace plumbline::checkpoint {
namespace {

using support::must;

using Append = Result<> (*)(Checkpoint&, const std::string&);

/// Fills one list, and saves and loads the run at each length on the way.
void expect_linear_allocation(Append append, unsigned ceiling, unsigned factor) {
  Run run{must(Checkpoint::with_ceiling_factor(factor))};
  for (unsigned length = 1; length <= ceiling * factor; ++length) {
    must(append(run.checkpoint, "main:1@" + std::to_string(length) + "/deploy:3/upload:0"));
    std::string record;
    Run loaded;
    const auto saving = bench::allocations_of([&] { record = must(to_record(run)); });
    const auto loading = bench::allocations_of([&] { loaded = must(from_record(record)); });
    support::count_cases(1);
    ASSERT_EQ(loaded, run);
    // A buffer that doubles asks for under four times its size. The rest is for Boost's tables.
    const std::size_t allowed = (4 * record.size()) + 2'048;
    ASSERT_LE(saving.bytes, allowed) << length << " entries";
    ASSERT_LE(loading.bytes, allowed) << length << " entries";
  }
}

TEST(Archive, AllocatesInProportionToItsSizeAtEveryLengthOfEachList) {
  support::covers("CHECKPOINT-27");
  support::use_exhaustive("every length of each list, at `ceiling_factor`");
  support::limits_cost("bytes");
  const auto factor = static_cast<unsigned>(support::by_profile(4, 16, 16));
  support::measure("ceiling_factor", factor);
  must(from_record(must(to_record({}))));  // Boost registers its classes on first use.
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) { return to.complete(text); }, 256, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) {
        return to.correct(Correction::Kind::Refusal, text);
      },
      64, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) {
        return to.observe_effect(text, Effect::Kind::Applied);
      },
      64, factor);
  expect_linear_allocation(
      [](Checkpoint& to, const std::string& text) { return to.record_evidence(text); }, 64, factor);
}

/// Runs the flow's first `length` calls, of which an earlier run has made the first `done`.
void expect_commits(host::Database& database, const std::vector<char>& calls, std::size_t done,
                    std::size_t length, bench::CommitCounter& counter) {
  const auto launch = [] { return Result<os::Exit>(); };
  host::Journal journal(database, "run");
  must(journal.start({}, {}));
  for (std::size_t call = 0; call < length; ++call) {
    const auto verb = calls[call] == 'e' ? host::Step::Verb::Exec : host::Step::Verb::Probe;
    const auto step = [&] { return journal.take(verb, "main:" + std::to_string(call), launch); };
    const int cost = calls[call] == 'e' ? 2 : 1;
    EXPECT_EQ(counter.commits_of(step), call < done ? 0 : cost)
        << "call " << call << " of " << std::string(calls.begin(), calls.end()) << ", after "
        << done;
  }
}

TEST(Step, EveryShortFlowResumedAnywhereSyncsTwiceAnExecAndOnceAProbe) {
  support::covers("CHECKPOINT-28");
  support::limits_cost("commits");
  bench::CommitCounter counter;
  const auto resume_anywhere = [&](const std::vector<char>& calls) {
    for (std::size_t stop = 0; stop <= calls.size(); ++stop) {
      const support::Folder folder;
      const auto database = must(host::open_store(folder / "runs.db", host::Access::Create));
      expect_commits(*database, calls, 0, stop, counter);
      expect_commits(*database, calls, stop, calls.size(), counter);
    }
  };
  support::for_each_sequence<char>({'e', 'p'}, support::by_profile(4, 5, 6), resume_anywhere);
}

}  // namespace
}  // namespace plumbline::checkpoint
