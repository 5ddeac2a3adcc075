// Runs the programs in the manifest, and turns what they did into records.
//
// A check is told its seed, its profile and a folder through the environment. It leaves its own
// account in that folder; tests/support/record.h is the other side of this.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "os/process.h"
#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

struct Profile {
  std::string_view name;
  int fuzz_seconds;
  /// For one check, before it counts as hung.
  std::chrono::seconds timeout;
  /// The deepest checks that it runs.
  Depth depth = Depth::Standard;
  /// For making a fuzzer's finding smaller.
  std::chrono::seconds minimising{30};

  /// Null if there is none.
  [[nodiscard]] static const Profile* named(std::string_view name);
};

/// Each tries harder than those before it.
inline constexpr std::array profiles = {
    Profile{"smoke", 2, std::chrono::seconds(60), Depth::Standard, std::chrono::seconds(5)},
    Profile{"core", 2, std::chrono::seconds(600), Depth::Core},
    Profile{"standard", 4, std::chrono::seconds(600)},
    Profile{"full", 60, std::chrono::seconds(1800), Depth::Full}};

struct CheckRun;

/// How to run checks. Each path may be empty.
struct Setting {
  /// With no seconds to fuzz for, a fuzzer runs only its corpus.
  Profile profile = profiles.front();
  std::uint32_t seed = 1;
  /// Where a failure's input is kept. Without it, a failure is not made smaller either.
  os::Path findings{};
  /// Where a fuzzer keeps what it learns.
  os::Path corpus{};
  /// Whether a fuzzer starts from its committed corpus.
  bool takes_the_corpus = true;
  /// Where the counts of what ran are written.
  os::Path coverage{};
  /// Added to each check's.
  std::map<std::string, std::string> environment{};
  /// Makes a failure's saved case smaller, and says whether it replays as a case.
  bool (*shrink)(CheckRun&) = nullptr;
};

/// One run of one check.
struct CheckRun {
  const Installation& installation;
  const Program& program;
  Setting setting;
  /// An empty folder that is the check's own.
  os::Path scratch;
  /// Its names and seed are filled in beforehand, and the rest by the driver.
  Record record;

  /// What the driver found besides: the check's output, and a failure's input.
  std::string log{};
  std::string saved_case{};
  std::optional<std::string> fuzz_input{};

  enum class Saving : std::uint8_t { OnFailure, EachCase };

  /// Runs the program with more arguments. Under `EachCase` it saves each case before trying it,
  /// which is slow, but leaves the one that it crashed on.
  Result<os::Finished> run(const std::vector<std::string>& arguments,
                           Saving saving = Saving::OnFailure) const;

  /// Takes in the requirements, counts and measures that the check left, and any saved case.
  /// Returns the outcome that it claimed: nothing if it did not get to its end.
  std::optional<Outcome> read_account();

  /// Concludes that the program crashed or hung.
  void conclude_died(const os::Finished& finished);
};

/// The names of the tests in a GoogleTest program.
[[nodiscard]] Result<std::vector<std::string>> list_tests(const CheckRun& check_run);

/// Runs one test in a process of its own, so that a crash loses no other result.
void run_test(CheckRun& check_run, const std::string& test);

void run_fuzzer(CheckRun& check_run);

/// Saves a failed check's log and its smallest input, and points its record at them.
[[nodiscard]] Result<> keep_findings(CheckRun& check_run);

/// The line of a check's output that best says why it died.
[[nodiscard]] std::string diagnosis(const os::Finished& finished);

}  // namespace plumbline::evidence
