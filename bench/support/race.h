// Times pieces of work against each other, with Google Benchmark.
//
// One program's speed varies nearly twofold between runs on a shared machine. So contestants take
// turns within one run, each is given its best round, and only ratios are reported as figures.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace plumbline::bench {

using Work = std::function<void(benchmark::State&)>;

/// Calls `once` in the timed loop, where it can be inlined, and keeps its result alive.
template <class Once>
Work timed(const Once& once) {
  return [once](benchmark::State& state) {
    while (state.KeepRunning()) {
      auto result = once();
      benchmark::DoNotOptimize(result);
    }
  };
}

/// Nanoseconds of wall time for each, by name. They go into the record too.
[[nodiscard]] std::map<std::string, double> race(const std::map<std::string, Work>& contestants,
                                                 double seconds_a_round = 0.002);

/// Has the report plot these costs against their sizes, which are whole numbers.
void plot(const std::string& title, const std::map<double, double>& cost_by_size);

/// The power of the size that best fits the times, by least squares on their logarithms.
[[nodiscard]] double fitted_exponent(const std::map<double, double>& time_by_size);

}  // namespace plumbline::bench
