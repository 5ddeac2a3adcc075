#include "support/power/power.h"

#include <algorithm>
#include <random>
#include <unordered_set>

#include <gtest/gtest.h>

#include "support/record.h"

namespace plumbline::support::power {
namespace {

using Kind = Call::Kind;
using Indices = std::vector<std::size_t>;

/// Of more calls than this that are not synced, not every subset is taken.
constexpr std::size_t most_for_all_subsets = 8;

/// The disk after the calls before `point`, but for those that are `lost`.
struct State {
  /// One past the last call stands for the time after the program's exit.
  std::size_t point;
  Indices lost{};
  /// A write of which only the first half is there.
  std::optional<std::size_t> torn{};
};

Indices unsynced_before(const Trace& traced, std::size_t point) {
  Indices unsynced;
  for (std::size_t i = 0; i < point; ++i) {
    const Call& call = traced.calls[i];
    if (call.kind == Kind::Sync) {
      std::erase_if(unsynced, [&](std::size_t at) { return traced.calls[at].node == call.node; });
    } else if (call.kind != Kind::Command) {
      unsynced.push_back(i);
    }
  }
  return unsynced;
}

/// Each says which of `count` calls are kept.
std::vector<std::vector<bool>> subsets_of(std::size_t count) {
  std::vector<std::vector<bool>> subsets;
  const auto add = [&](const auto& keeps) {
    std::vector<bool>& kept = subsets.emplace_back(count);
    for (std::size_t i = 0; i < count; ++i) kept[i] = keeps(i);
  };
  if (count <= most_for_all_subsets) {
    for (std::size_t bits = 0; bits < std::size_t{1} << count; ++bits) {
      add([=](std::size_t i) { return ((bits >> i) & 1U) != 0; });
    }
    return subsets;
  }
  for (std::size_t n = 0; n <= count; ++n) {
    add([=](std::size_t i) { return i < n; });
    add([=](std::size_t i) { return i == n; });
    add([=](std::size_t i) { return i != n; });
  }
  return subsets;
}

/// EVIDENCE-17
void add_states_at(const Trace& traced, std::size_t point, std::vector<State>& states) {
  const Indices unsynced = unsynced_before(traced, point);
  for (const std::vector<bool>& kept : subsets_of(unsynced.size())) {
    State state{point};
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (!kept[i]) state.lost.push_back(unsynced[i]);
      if (kept[i] && traced.calls[unsynced[i]].kind == Kind::Write) state.torn = unsynced[i];
    }
    if (state.torn) states.push_back({point, state.lost});
    states.push_back(state);
  }
}

/// Just after each command starts, and at the exit, with all that is not synced lost, or only the
/// last of it. A sync that is missing most often shows here, so every sample has these.
std::vector<State> telling_states(const Trace& traced) {
  std::vector<State> states;
  for (std::size_t point = traced.calls.size(); point > 0; --point) {
    if (point < traced.calls.size() && traced.calls[point - 1].kind != Kind::Command) continue;
    const Indices unsynced = unsynced_before(traced, point);
    states.push_back({point, unsynced});
    if (!unsynced.empty()) states.push_back({point, {unsynced.back()}});
  }
  return states;
}

std::string describe(const State& state) {
  return "before call " + std::to_string(state.point) + ", having lost " +
         testing::PrintToString(state.lost) +
         (state.torn ? " and torn " + std::to_string(*state.torn) : "");
}

/// Judges up to `most` that differ, in order.
std::string judge_each(const Trace& traced, const std::vector<State>& states, std::size_t most,
                       const Judge& judge, std::size_t& judged) {
  std::unordered_set<std::size_t> seen;
  for (const State& state : states) {
    if (judged == most) break;
    Nodes nodes = traced.start;
    Moment moment{0, state.point == traced.calls.size()};
    for (std::size_t i = 0; i < state.point; ++i) {
      Call call = traced.calls[i];
      if (call.kind == Kind::Command) ++moment.commands;
      if (state.torn == i) call.text.resize(call.text.size() / 2);
      if (std::ranges::count(state.lost, i) == 0) call.apply_to(nodes);
    }
    const Tree tree = tree_of(nodes);
    const std::string key = std::to_string(moment.commands) + (moment.has_exited ? "!" : "?");
    if (!seen.insert(std::hash<std::string>()(key + spelling_of(tree))).second) continue;
    write_folder(traced.folder, tree, traced.outside);
    ++judged;
    if (const std::string objection = judge(moment); !objection.empty()) {
      return describe(state) + ": " + objection;
    }
  }
  return {};
}

std::string judge_a_sample(const Trace& traced, std::vector<State> first, std::vector<State> rest,
                           const Judge& judge) {
  std::ranges::shuffle(rest, std::mt19937(seed()));
  const std::size_t most = first.size() + by_profile(2, 10, rest.size());
  first.insert(first.end(), rest.begin(), rest.end());
  std::size_t judged = 0;
  std::string objection = judge_each(traced, first, most, judge, judged);
  count_cases(judged);
  return objection;
}

}  // namespace

/// EVIDENCE-17
std::string first_objection(const Trace& traced, const Judge& judge) {
  // Between two of these points the unsynced calls only grow, so the later has the earlier's
  // states.
  std::vector<State> states;
  for (std::size_t point = 0; point < traced.calls.size(); ++point) {
    const Kind next = traced.calls[point].kind;
    if (next == Kind::Sync || next == Kind::Command) add_states_at(traced, point, states);
  }
  add_states_at(traced, traced.calls.size(), states);
  measure("most_unsynced_calls_for_all_subsets", most_for_all_subsets);
  return judge_a_sample(traced, telling_states(traced), states, judge);
}

std::string first_objection_after_a_kill(const Trace& traced, const Judge& judge) {
  std::vector<State> states;
  states.reserve(traced.calls.size());
  for (std::size_t point = 0; point < traced.calls.size(); ++point) states.push_back({point});
  std::vector<State> telling = telling_states(traced);
  for (State& state : telling) state.lost.clear();
  return judge_a_sample(traced, telling, states, judge);
}

/// EVIDENCE-17
void expect_survival(const Trace& traced, const Judge& judge) {
  use_method("power");
  ASSERT_EQ(first_objection(traced, judge), "");
  for (const bool of_folders : {false, true}) {
    Trace careless = traced;
    std::erase_if(careless.calls, [&](const Call& call) {
      return call.kind == Kind::Sync && traced.start[call.node].is_folder == of_folders;
    });
    std::size_t judged = 0;
    EXPECT_NE(judge_each(careless, telling_states(careless), SIZE_MAX, judge, judged), "")
        << "nothing was lost with no syncs of " << (of_folders ? "folders" : "files");
  }
}

}  // namespace plumbline::support::power
