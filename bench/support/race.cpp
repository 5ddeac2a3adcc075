#include "support/race.h"

#include <algorithm>
#include <cmath>

#include "support/record.h"

namespace plumbline::bench {
namespace {

struct Minima : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const double time = std::round(run.GetAdjustedRealTime() * 10) / 10;
      double& best = nanoseconds.try_emplace(run.run_name.function_name, time).first->second;
      best = std::min(best, time);
      support::count_cases(1);
    }
  }

  std::map<std::string, double> nanoseconds;
};

}  // namespace

std::map<std::string, double> race(const std::map<std::string, Work>& contestants,
                                   double seconds_a_round) {
  for (const auto& [name, work] : contestants) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library's registry owns it.
    benchmark::RegisterBenchmark(name.c_str(), work)->MinTime(seconds_a_round)->UseRealTime();
  }
  Minima minima;
  for (std::size_t round = support::by_profile(3, 15, 60); round > 0; --round) {
    benchmark::RunSpecifiedBenchmarks(&minima, "all");
  }
  benchmark::ClearRegisteredBenchmarks();
  support::measure("nanoseconds", minima.nanoseconds);
  return minima.nanoseconds;
}

void plot(const std::string& title, const std::map<double, double>& cost_by_size) {
  std::map<std::string, double> points;
  for (const auto& [size, cost] : cost_by_size) points[std::to_string(std::llround(size))] = cost;
  support::measure("scaling: " + title, points);
}

double fitted_exponent(const std::map<double, double>& time_by_size) {
  double mean = 0;
  for (const auto& [size, time] : time_by_size) mean += std::log(size);
  mean /= static_cast<double>(time_by_size.size());
  double covariance = 0;
  double variance = 0;
  for (const auto& [size, time] : time_by_size) {
    const double offset = std::log(size) - mean;
    covariance += offset * std::log(time);
    variance += offset * offset;
  }
  return covariance / variance;
}

}  // namespace plumbline::bench
