// The benchmarks' figures, arranged so that none is read without its peer and its worst case.
#pragma once

#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

/// One measure on several inputs, from the best case to the worst. A lone figure is a group too.
struct FigureGroup {
  struct Member {
    Figure figure;
    const Record* record = nullptr;
  };

  /// Empty for a lone figure.
  std::string title;
  std::vector<Member> members{};

  /// Its name, marked if it is the best or the worst, then its result, its peer and its target.
  [[nodiscard]] std::vector<std::string> cells(const Member& member) const;
};

[[nodiscard]] std::vector<FigureGroup> figure_groups(const std::vector<const Record*>& records);

/// How the figures were had, with none twice.
[[nodiscard]] std::vector<std::string> workloads_of(const std::vector<const Record*>& records);

/// All of them, with a note for each workload.
[[nodiscard]] Table figures_table(const Summary& summary);

inline const std::vector<std::string> figure_heads = {"Figure", "Result", "Peer", "Target"};

inline constexpr std::string_view figures_legend =
    "Lower is better. The peer is what a figure is measured against, with the result that it "
    "would get. A figure \"over a tenth as many\" is divided by the same measure of a tenth of the "
    "input, so 10 is linear. Times are the least of interleaved repetitions, and are compared only "
    "within this run. A benchmark passes if it computed the right answer; missing a target on the "
    "clock fails nothing.";

}  // namespace plumbline::evidence
