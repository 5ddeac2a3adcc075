#include "plumbcheck/report/plots.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using Points = std::vector<std::pair<double, double>>;

/// Maps values, which are above 0, to a span of the picture.
struct Axis {
  double least;
  double most;
  bool is_logarithmic;
  double from;
  double to;

  [[nodiscard]] double place(double value) const {
    const auto scaled = [&](double v) { return is_logarithmic ? std::log(v) : v; };
    const double span = scaled(most) - scaled(least);
    return from + ((to - from) * (span > 0 ? (scaled(value) - scaled(least)) / span : 1));
  }
};

bool is_drawable(const Json& value) {
  return value.is_number() && value.get<double>() > 1e-12 && value.get<double>() < 1e18;
}

std::string brief(double value) {
  // Counts of edges often differ only in their last digit.
  if (value >= 100 && value < 1e5) return fmt::format("{:.0f}", value);
  for (const auto& [unit, letter] : {std::pair(1e9, "G"), {1e6, "M"}, {1e3, "k"}}) {
    if (value >= unit * 0.9995) return fmt::format("{:.3g}{}", value / unit, letter);
  }
  return fmt::format("{:.3g}", value);
}

std::string line(const Points& points, const Axis& x, const Axis& y, std::string_view style) {
  std::string places;
  for (const auto& [across, up] : points) {
    places += fmt::format("{:.0f},{:.0f} ", x.place(across), y.place(up));
  }
  return fmt::format(R"(<polyline class="{}" points="{}"/>)", style, places);
}

/// `guide` is drawn faintly. Both are in order across. The axes span just the values, so that a
/// small gain at the end can be seen.
std::string draw(const Points& points, const Points& guide, bool is_log_log,
                 std::string_view across) {
  Points all = points;
  all.insert(all.end(), guide.begin(), guide.end());
  const auto [lowest, highest] = std::ranges::minmax(all, {}, &Points::value_type::second);
  const Axis x{points.front().first, points.back().first, is_log_log, 44, 232};
  const Axis y{lowest.second, highest.second, is_log_log, 100, 10};
  return fmt::format(
      R"(<svg viewBox="0 0 240 120" role="img" aria-label="From {0} to {1}"><path class="axes" d="M44 6V100H236"/>{2}{3})"
      R"(<g text-anchor="end"><text x="40" y="14">{4}</text><text x="40" y="100">{5}</text><text x="236" y="114">{6}</text></g>)"
      R"(<text x="44" y="114">{7}</text><text x="140" y="114" text-anchor="middle">{8}</text></svg>)",
      brief(points.front().second), brief(points.back().second), line(guide, x, y, "guide"),
      line(points, x, y, "data"), brief(y.most), brief(y.least), brief(x.most), brief(x.least),
      across);
}

}  // namespace

std::string bar_plot(const Figure& figure, double most) {
  // Even the least bar can be seen.
  const auto width = [&](double value) {
    return most > 0 ? std::clamp(158 * value / most, 1.0, 158.0) : 1;
  };
  std::string shapes =
      fmt::format(R"(<rect y="2" height="9" width="{:.0f}"/>)", width(figure.value));
  if (!figure.peer.empty()) {
    shapes += fmt::format(R"(<rect class="peer" y="13" height="5" width="{:.0f}"/>)",
                          width(figure.level));
  }
  if (figure.target) {
    shapes += fmt::format(R"(<path class="target" d="M{:.0f} 0V20"/>)", width(*figure.target));
  }
  return fmt::format(R"(<svg width="160" height="20" role="img" aria-label="{}">{}</svg>)",
                     brief(figure.value), shapes);
}

std::vector<Plot> progress_plots(const Record& record) {
  Points points;
  for (const Json& step : record.list("progress")) {
    if (step.is_array() && step.size() == 2 && is_drawable(step[0]) && is_drawable(step[1])) {
      points.emplace_back(step[0].get<double>(), step[1].get<double>());
    }
  }
  if (points.empty()) return {};
  std::ranges::sort(points);
  // A long flat end shows that the fuzzer had stopped learning.
  points.emplace_back(std::max(points.back().first, static_cast<double>(record.cases)),
                      points.back().second);
  Points steps;
  for (const auto& [inputs, edges] : points) {
    if (!steps.empty()) steps.emplace_back(inputs, steps.back().second);
    steps.emplace_back(inputs, edges);
  }
  return {{record.check, draw(steps, {}, false, "inputs")}};
}

std::vector<Plot> scaling_plots(const Record& record) {
  constexpr std::string_view prefix = "scaling: ";
  std::vector<Plot> plots;
  for (const auto& [name, costs] : record.measures.items()) {
    if (!name.starts_with(prefix)) continue;
    Points points;
    for (const auto& [size, cost] : costs.items()) {
      const auto number = text::to_integer<std::uint32_t>(size).value_or(0);
      if (number > 0 && is_drawable(cost)) points.emplace_back(number, cost.get<double>());
    }
    if (points.size() < 2) continue;
    std::ranges::sort(points);
    const auto [size, cost] = points.front();
    const Points linear = {{size, cost}, {points.back().first, cost * points.back().first / size}};
    plots.push_back({name.substr(prefix.size()), draw(points, linear, true, "size")});
  }
  return plots;
}

}  // namespace plumbline::evidence
