#include "plumbcheck/strength/coverage_export.h"

#include <algorithm>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

/// A region's first line and column, then its last.
using Region = std::array<unsigned, 4>;

Region place_of(const std::vector<Field>& region) {
  return {region[0].whole<unsigned>(), region[1].whole<unsigned>(), region[2].whole<unsigned>(),
          region[3].whole<unsigned>()};
}

std::vector<Field> region_of(const Field& field) {
  std::vector<Field> region = field.items();
  if (region.size() < 6) field.reject("a region has at least six numbers");
  return region;
}

bool encloses(const Region& outer, const Region& inner) {
  return std::pair(outer[0], outer[1]) <= std::pair(inner[0], inner[1]) &&
         std::pair(inner[2], inner[3]) <= std::pair(outer[2], outer[3]);
}

/// How often the code at each place ran, given as the places where that count changes.
std::map<std::pair<unsigned, unsigned>, double> counts_in(const Field& file) {
  std::map<std::pair<unsigned, unsigned>, double> counts = {{{0, 0}, 0}};
  for (const auto& segment : file.list("segments", region_of)) {
    counts[{segment[0].whole<unsigned>(), segment[1].whole<unsigned>()}] = segment[2].real();
  }
  return counts;
}

/// Returns where the conditions are, but for those that are constants.
std::vector<Region> add_branches(const Field& file, const std::string& name, Covered& covered) {
  std::map<Region, std::array<bool, 2>> taken;
  for (const auto& region : file.list("branches", region_of)) {
    auto& ways = taken[place_of(region)];
    ways = {ways[0] || region[4].real() > 0, ways[1] || region[5].real() > 0};
  }
  const auto counts = counts_in(file);
  std::vector<Region> places;
  for (const auto& [place, ways] : taken) {
    // A constant has no counters, so it alone can run and yet go neither way.
    const bool has_run = std::prev(counts.upper_bound({place[0], place[1]}))->second > 0;
    if (has_run && !ways[0] && !ways[1]) continue;
    places.push_back(place);
    for (std::size_t way = 0; way < ways.size(); ++way) {
      ++covered.branches.total;
      if (ways[way]) {
        ++covered.branches.covered;
      } else {
        covered.untaken.push_back({name, place[0], place[1], way == 0});
        covered.missed.push_back(
            fmt::format("{}:{}:{} is never {}", name, place[0], place[1], way == 0));
      }
    }
  }
  return places;
}

void add_decisions(const Field& file, const std::string& name,
                   const std::vector<Region>& conditions, Covered& covered) {
  std::map<Region, std::vector<bool>> decisions;
  for (const auto& region : file.list("mcdc_records", region_of)) {
    const std::vector<bool> shown = region.back().list(&Field::flag);
    std::vector<bool>& merged = decisions[place_of(region)];
    merged.resize(std::max(merged.size(), shown.size()));
    for (std::size_t i = 0; i < shown.size(); ++i) merged[i] = merged[i] || shown[i];
  }
  for (const auto& [place, shown] : decisions) {
    // A condition that is a constant is listed here, but can never be shown to decide anything.
    const auto variable = std::ranges::count_if(conditions, std::bind_front(encloses, place));
    const auto total = static_cast<std::uint64_t>(std::min(variable, std::ssize(shown)));
    const auto count = std::min(total, static_cast<std::uint64_t>(std::ranges::count(shown, true)));
    covered.mcdc.total += total;
    covered.mcdc.covered += count;
    if (count == total) continue;
    covered.missed.push_back(fmt::format("{}:{}:{} has MC/DC for {} of {} conditions", name,
                                         place[0], place[1], count, total));
  }
}

}  // namespace

Result<Covered> read_coverage(std::string_view json,
                              const std::function<std::string(const std::string&)>& name_of) {
  return read_json_text(json, [&](const Field& root) {
    Covered covered;
    const Field data = root["data"].items(1).front();
    for (const Field& file : data["files"].items()) {
      const std::string name = name_of(file["filename"].text());
      if (name.empty()) continue;
      // ccache rewrites paths under a preset and not under plain ninja, so a mixed build has both.
      if (!covered.files.insert(name).second) {
        file.reject(name +
                    " was compiled under two paths, so it would count twice; remove "
                    "build/sanitized and run ./dev build");
      }
      const Field lines = file["summary"]["lines"];
      covered.lines.covered += lines["covered"].whole<unsigned>();
      covered.lines.total += lines["count"].whole<unsigned>();
      add_decisions(file, name, add_branches(file, name, covered), covered);
    }
    return covered;
  });
}

}  // namespace plumbline::evidence
