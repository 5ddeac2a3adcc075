// The commands of `plumbcheck`, as spec/evidence.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "console/console.h"
#include "plumbcheck/conform/options.h"
#include "plumbcheck/effects/options.h"
#include "plumbcheck/run/plan.h"

namespace plumbline::evidence {

using console::Console;

struct FuzzOptions {
  std::vector<std::string> targets;
  std::uint64_t minutes = 1;
  std::optional<std::uint64_t> seed;
  std::string folder;
  std::string run_to_add;
  std::uint64_t jobs = default_jobs();
};

struct ReplayOptions {
  std::string file;
  std::vector<std::string> command;
  std::string target;
  Terms terms;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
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
Result<> effects(const Installation& installation, EffectsOptions options, Console& console);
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
