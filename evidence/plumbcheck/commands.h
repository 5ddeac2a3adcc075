// The commands of `plumbcheck`, as spec/evidence.md describes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "console/console.h"
#include "plumbcheck/ledger/installation.h"

namespace plumbline::evidence {

using console::Console;

/// The machine's cores, up to as many children as an interrupt can end.
inline constexpr std::uint64_t most_jobs = 32;
[[nodiscard]] inline std::uint64_t default_jobs() {
  return std::clamp<std::uint64_t>(std::thread::hardware_concurrency(), 1, most_jobs);
}

struct VerifyOptions {
  std::vector<std::string> components;
  std::string profile = "standard";
  std::optional<std::uint64_t> seed;
  std::string ledger_folder;
  std::string only;
  std::string shard = "1/1";
  std::uint64_t mutants = 0;
  std::optional<std::string> reuse;
  std::uint64_t jobs = default_jobs();
};

struct FuzzOptions {
  std::vector<std::string> targets;
  std::uint64_t minutes = 1;
  std::optional<std::uint64_t> seed;
  std::string folder;
  std::uint64_t jobs = default_jobs();
};

/// What an implementation is held to, if not all of one of our components.
struct Terms {
  std::vector<std::string> without;
  std::optional<std::string> model;
  std::optional<std::string> contract;
};

struct ReplayOptions {
  std::string file;
  std::vector<std::string> command;
  std::string target;
  Terms terms;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
};

struct ConformOptions {
  std::string component;
  std::vector<std::string> command;
  std::optional<std::uint64_t> seed;
  std::uint64_t cases = 500;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  std::chrono::milliseconds shrink = std::chrono::seconds(5);
  std::string ledger_folder;
  std::optional<std::string> expected_failures;
  std::vector<std::string> only;
  Terms terms;
};

struct EffectsOptions {
  std::vector<std::string> command;
  std::optional<std::string> reconcile;
  bool allows_in_flight = false;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  std::string ledger_folder;
};

/// Which run to read: a file, or else the latest in a folder.
struct RunChoice {
  std::string file;
  std::string ledger_folder;

  [[nodiscard]] Result<os::Path> path(const Installation& installation) const {
    if (!file.empty()) return file;
    if (std::filesystem::is_regular_file(ledger_folder)) return ledger_folder;
    return installation.latest_ledger(ledger_folder);
  }
};

Result<> verify(const Installation& installation, const VerifyOptions& options, Console& console);
Result<> fuzz(const Installation& installation, const FuzzOptions& options, Console& console);
Result<> replay(const Installation& installation, const ReplayOptions& options, Console& console);
Result<> conform(const Installation& installation, const ConformOptions& options, Console& console);
Result<> effects(const Installation& installation, const EffectsOptions& options, Console& console);
Result<> schema(const std::string& component, Console& console);
Result<> show(const Installation& installation, const RunChoice& run,
              const std::string& requirement, Console& console);
Result<> audit(const Installation& installation, const RunChoice& run, Console& console);
Result<> report(const Installation& installation, const std::string& file,
                const std::string& folder, Console& console);
Result<> diff(const std::string& old_file, const std::string& new_file, Console& console);
Result<> merge(const Installation& installation, const std::vector<std::string>& files,
               const std::string& out, Console& console);
Result<> accept(const Installation& installation, const std::string& file, Console& console);

}  // namespace plumbline::evidence
