// What continuous fuzzing has added up to, as evidence/fuzzing.json keeps it (EVIDENCE-16).
//
// The file has `version` 1, the `runs` that it counts, and the fields of a `FuzzTotal` for each of
// its `targets`. Seconds are the processor's, but the clock's for a turn that failed. Away from the
// source it is in the fuzzers' folder.
#pragma once

#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

struct FuzzTotal {
  std::uint64_t seconds = 0;
  std::uint64_t inputs = 0;
  /// A digest of the code under test at the latest turn, and that turn's time.
  std::string code{};
  std::string time{};
  /// Since that code changed.
  std::uint64_t recent_seconds = 0;
  std::uint64_t recent_inputs = 0;
  /// When a turn last reached more than the corpus that it started from, and the seconds since.
  std::string last_edge{};
  std::uint64_t quiet_seconds = 0;

  /// As it stands for a target with these inputs.
  [[nodiscard]] FuzzTotal of(const Inputs& sources) const;
  void add(const Record& turn, const std::string& when);
  [[nodiscard]] bool has_levelled_off() const;
};

[[nodiscard]] Json to_json(const FuzzTotal& total);
[[nodiscard]] FuzzTotal read_fuzz_total(const Field& field);

struct FuzzTotals {
  static constexpr const char* file_in_the_source = "evidence/fuzzing.json";

  std::map<std::string, FuzzTotal> targets;
  /// Those that are counted, each as its start and its seed.
  std::set<std::string> runs;

  /// Empty if there is no such file.
  [[nodiscard]] static Result<FuzzTotals> read(const os::Path& file);
  [[nodiscard]] Result<> write(const os::Path& file) const;

  /// False if the run is counted already.
  bool count(const Header& run) {
    return runs.insert(run.started + ' ' + std::to_string(run.seed)).second;
  }
};

}  // namespace plumbline::evidence
