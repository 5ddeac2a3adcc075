#include "support/crash.h"

#include <algorithm>
#include <atomic>
#include <random>
#include <unordered_set>

#include <gtest/gtest.h>
#include <poll.h>

#include "plumbcheck/crash/power_loss.h"
#include "plumbcheck/crash/process_tree.h"
#include "plumbcheck/crash/recorder.h"
#include "support/files.h"
#include "support/program.h"
#include "support/record.h"

namespace plumbline::support::crash {
namespace {

namespace disk = evidence::disk;
using evidence::FileCall;
using Kind = disk::Call::Kind;

/// Records a command's calls, and holds the one with the number `fatal`.
class Witness : public evidence::Watcher {
 public:
  Witness(const os::Command& command, std::size_t fatal)
      : Watcher(os::real_path(command.directory)), recorder(folder), left_(fatal) {
    const auto tree =
        must(evidence::ProcessTree::start(installation() / "libexec/plumbline", command, this));
    const os::Deadline deadline = os::Clock::now() + std::chrono::seconds(50);
    while (!tree->has_ended() && !has_struck && os::Clock::now() < deadline) {
      ::poll(nullptr, 0, 1);
      tree->take_news();
    }
    tree->kill();
    if (has_struck || tree->end().exit.succeeded()) return;
    throw std::runtime_error("the traced command " + tree->end().exit.describe() +
                             tree->end().last_words());
  }

  bool before(const FileCall& /*call*/) final {
    if (--left_ == 0) has_struck = true;
    return !has_struck;
  }
  bool after(const FileCall& call, std::uint64_t result) final {
    recorder.add(call, result);
    return true;
  }
  void elsewhere(const FileCall& call) final { recorder.note_elsewhere(call); }

  disk::Recorder recorder;
  std::atomic<bool> has_struck = false;

 private:
  std::size_t left_;
};

/// It keeps its place in the trace, and makes nothing durable.
void make_idle(disk::Call& call) { call = {Kind::Sync, SIZE_MAX}; }

struct Disk {
  /// The number of calls that were made. All of them stands for the time after the exit.
  std::size_t point;
  std::size_t number;
};

/// First those that are likely to fail, just after each effect and at the exit. A sync that is
/// missing most often shows there, so every sample has them.
std::array<std::vector<Disk>, 2> disks_of(const Traced& traced) {
  const std::vector<disk::Call>& calls = traced.trace.calls;
  std::array<std::vector<Disk>, 2> disks;
  disk::Outage outage(traced.trace);
  for (std::size_t point = 0; point <= calls.size(); ++point) {
    const bool is_telling =
        point == calls.size() || std::ranges::count(traced.effects, point - 1) > 0;
    // Until a sync the unsynced calls only grow, so a later point has an earlier one's disks.
    if (!is_telling && calls[point].kind != Kind::Sync) continue;
    outage.advance_to(point);
    for (const std::size_t number : outage.disks()) {
      disks[is_telling && outage.is_likely_to_fail(number) ? 0 : 1].push_back({point, number});
    }
  }
  return disks;
}

/// Judges up to `most` that differ, in order. Gives the first objection, and how many it judged.
std::pair<std::string, std::size_t> judge_each(const Traced& traced, const std::vector<Disk>& disks,
                                               std::size_t most, const Judge& judge) {
  std::unordered_set<std::size_t> seen;
  for (const auto& [point, number] : disks) {
    if (seen.size() == most) break;
    disk::Outage outage(traced.trace);
    outage.advance_to(point);
    const disk::Loss loss = outage.loss_on(number);
    const disk::Nodes nodes = outage.nodes_after(loss);
    const Moment moment{static_cast<std::size_t>(std::ranges::lower_bound(traced.effects, point) -
                                                 traced.effects.begin()),
                        point == traced.trace.calls.size()};
    const std::string key = std::to_string(moment.effects) + (moment.has_exited ? "!" : "?");
    if (!seen.insert(std::hash<std::string>()(key + disk::spelling_of(nodes))).second) continue;
    disk::write_folder(traced.folder, nodes);
    if (const std::string objection = judge(moment); !objection.empty()) {
      return {"before call " + std::to_string(point) + ", having lost " +
                  testing::PrintToString(loss.lost) + " and torn " +
                  testing::PrintToString(loss.torn) + ": " + objection,
              seen.size()};
    }
  }
  return {"", seen.size()};
}

}  // namespace

/// EVIDENCE-17
Traced trace(const os::Command& command) {
  const Witness witness(command, 0);
  must(witness.recorder.check_whole());
  Traced traced{witness.folder, witness.recorder.trace()};
  for (std::size_t at = 0; disk::Call & call : traced.trace.calls) {
    if (call.text == "write to log") traced.effects.push_back(at);
    if (call.text.ends_with(" log")) make_idle(call);
    ++at;
  }
  return traced;
}

/// EVIDENCE-17
void expect_survival(const Traced& traced, const Judge& judge) {
  use_method("power");
  measure("most_unsynced_calls_for_all_subsets", disk::most_for_all_subsets);
  auto [sample, rest] = disks_of(traced);
  std::ranges::shuffle(rest, std::mt19937(seed()));
  const std::size_t most = sample.size() + by_profile(2, 10, rest.size());
  sample.insert(sample.end(), rest.begin(), rest.end());
  const auto [objection, judged] = judge_each(traced, sample, most, judge);
  count_cases(judged);
  ASSERT_EQ(objection, "");
  for (const bool of_folders : {false, true}) {
    Traced careless = traced;
    for (disk::Call& call : careless.trace.calls) {
      const bool is_a_sync = call.kind == Kind::Sync && call.node != SIZE_MAX;
      if (is_a_sync && S_ISDIR(traced.trace.start[call.node].mode) == of_folders) make_idle(call);
    }
    EXPECT_NE(judge_each(careless, disks_of(careless)[0], SIZE_MAX, judge).first, "")
        << "nothing was lost with no syncs of " << (of_folders ? "folders" : "files");
  }
}

bool kill_before_call(const os::Command& command, std::size_t number) {
  const bool has_struck = Witness(command, number).has_struck;
  if (has_struck) count_kills(1);
  return has_struck;
}

std::string spelling_of(const os::Path& folder) {
  return disk::spelling_of(disk::Recorder(folder).trace().start);
}

}  // namespace plumbline::support::crash
