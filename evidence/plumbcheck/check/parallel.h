// Spreads work over the machine's cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::evidence {

/// The machine's cores, up to as many children as an interrupt can end.
inline constexpr std::uint64_t most_jobs = 32;
[[nodiscard]] inline std::uint64_t default_jobs() {
  return std::clamp<std::uint64_t>(std::thread::hardware_concurrency(), 1, most_jobs);
}

/// Calls `work(item, worker)` for each item, in order of starting, on up to `jobs` workers. Each
/// value goes to `keep(item, value)`, which is called by one worker at a time. After a refusal from
/// either, no more work starts.
template <class Items, class Work, class Keep>
Result<> in_parallel(const Items& items, std::size_t jobs, Work work, Keep keep) {
  std::atomic<std::size_t> next = 0;
  std::mutex turn;
  Result<> outcome;
  const auto serve = [&](std::size_t worker) {
    for (std::size_t index = next++; index < items.size(); index = next++) {
      auto value = work(items[index], worker);
      const std::scoped_lock lock(turn);
      Result<> kept =
          value ? keep(items[index], std::move(*value)) : std::unexpected(value.error());
      if (kept) continue;
      outcome = std::move(kept);
      next = items.size();
    }
  };
  std::vector<std::future<void>> workers(std::min(jobs, items.size()));
  for (std::size_t i = 0; i < workers.size(); ++i) {
    workers[i] = std::async(std::launch::async, serve, i);
  }
  for (std::future<void>& worker : workers) worker.get();
  return outcome;
}

}  // namespace plumbline::evidence
