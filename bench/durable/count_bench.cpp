// What steps sync, counted for every order within a bound.
#include "bare_store.h"
#include "durable/host/open_run.h"
#include "support/enumerate.h"

namespace plumbline::checkpoint {
namespace {

/// Runs the flow's first `length` calls, of which an earlier run has made the first `done`.
void expect_commits(host::Database& database, const std::vector<char>& calls, std::size_t done,
                    std::size_t length, bench::CommitCounter& counter) {
  const auto launch = [] { return Result<durable::Ending>(); };
  host::OpenRun journal(database, "run");
  durable::Runner runner(journal);
  must(runner.start({}, {}));
  for (std::size_t call = 0; call < length; ++call) {
    const auto verb = calls[call] == 'e' ? durable::Step::Verb::Exec : durable::Step::Verb::Probe;
    const auto step = [&] { return runner.take({verb, "main:" + std::to_string(call)}, launch); };
    const int cost = calls[call] == 'e' ? 2 : 1;
    EXPECT_EQ(counter.commits_of(step), call < done ? 0 : cost)
        << "call " << call << " of " << std::string(calls.begin(), calls.end()) << ", after "
        << done;
  }
}

TEST(Step, EveryShortFlowResumedAnywhereSyncsTwiceAnExecAndOnceAProbe) {
  covers("CHECKPOINT-28");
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
