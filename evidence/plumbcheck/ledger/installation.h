// What was built, found relative to this program. A build tree and an installed tree are alike:
//
//     bin/                        plumbline, plumbcheck
//     libexec/plumbline/          the checks' programs
//     share/plumbline/manifest/   one list of checks for each CMake tree; see run/manifest.cmake
//     share/plumbline/spec/       the requirements and vectors, as they were when it was built
//     share/plumbline/fuzz/       corpora and dictionaries
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/file.h"
#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/ledger/requirements.h"

namespace plumbline::evidence {

/// The last five have no program of their own. They measure how strong the others are.
enum class Driver : std::uint8_t {
  GoogleTest,
  LibFuzzer,
  Canary,
  CoreCoverage,
  HostCoverage,
  LineCoverage,
  Faults,
  Mutants
};

/// The first profile that runs a check.
enum class Depth : std::uint8_t { Core, Standard, Full };

/// One entry of a manifest.
struct Program {
  /// One of several of a kind has a '/', as in "mutants/impl/store/schema.cpp".
  std::string name;
  std::string component;
  Driver driver = Driver::GoogleTest;
  /// Unless a check names another as it runs.
  std::string method;
  Depth depth = Depth::Standard;
  /// The first word is relative to the installation. For coverage these are LLVM's two tools, and
  /// then any sources that have no counters. For `Faults` and `Mutants` it is the source's script
  /// that rebuilds a check.
  std::vector<std::string> command;
  bool needs_source = false;
  /// As they were when it was built, and the digest of them all.
  std::shared_ptr<const Inputs> inputs;
  std::string digest;
  /// What it measures or mutates, or the patch that it applies.
  std::vector<std::string> subject{};
  /// The components whose checks it measures.
  std::vector<std::string> checked_by{};
  /// The source's file that explains its survivors, or the branches that no test takes.
  std::string reasons{};
  /// The starts of the names of its benchmarks that read no clock, and of its tests that only
  /// `full` runs.
  std::vector<std::string> untimed{};
  std::vector<std::string> slow{};
  /// Whether it checks the shipped build, and not the sanitized one.
  bool is_optimised = false;
  /// Empty unless this build cannot run it, and then why.
  std::string lacks{};

  [[nodiscard]] Depth depth_of(const std::string& check) const;
  /// Whether its inputs are as they were, in this source.
  [[nodiscard]] bool is_built_from(const os::Path& source) const;
  [[nodiscard]] bool is_benchmark() const { return method == "bench"; }
  /// Whether it is a test that compiles the source as it runs, as a proof does.
  [[nodiscard]] bool reads_source() const { return driver == Driver::GoogleTest && needs_source; }
  /// Whether it is one of the tests and fuzzers that have counters.
  [[nodiscard]] bool is_sanitized() const {
    return driver <= Driver::LibFuzzer && !is_benchmark() && !is_optimised && !reads_source();
  }
  /// Those, and the tests of the optimised build, which reach the large inputs.
  [[nodiscard]] bool meets_mutants() const {
    return is_sanitized() || (is_optimised && driver == Driver::GoogleTest);
  }
};

/// What a manifest says of a component. Nothing else here knows one from another.
struct Component {
  std::string name{};
  /// The files and folders of the source that are covered and mutated. A file in both is the
  /// core's.
  std::vector<std::string> core{};
  std::vector<std::string> hosts{};
  std::string oracle{};
  /// Any files of models that are not in the oracle's folder.
  std::vector<std::string> models{};
};

[[nodiscard]] std::set<os::Path> files_in(const os::Path& folder, std::string_view extension);

/// Relative to the working directory if it lies under it.
[[nodiscard]] std::string display_path(const os::Path& path);

struct Installation {
  os::Path root;
  /// The checkout that it was built from, if that is still there.
  std::optional<os::Path> source;
  std::string commit;
  bool dirty = false;
  std::string compiler;
  std::vector<Program> programs;
  std::map<std::string, Component> described;
  /// The folders of the source whose comments say which requirements they implement.
  std::vector<std::string> code;
  /// Of every program, when it was last built.
  Inputs inputs;
  Requirements requirements;

  static Result<Installation> find();

  /// The one that has this name, or a check of this name. Null if there is none.
  [[nodiscard]] const Program* program(const std::string& check) const;
  /// With only its name, if no manifest describes it.
  [[nodiscard]] Component component(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> command_of(const Program& program) const;
  /// The command that starts the reference's adapter.
  [[nodiscard]] std::vector<std::string> reference(const std::string& component) const;
  [[nodiscard]] os::Path share() const { return root / "share" / "plumbline"; }
  [[nodiscard]] os::Path default_ledger_folder() const;
  /// Those that have a check, in order.
  [[nodiscard]] std::set<std::string> components() const;

  /// The newest run in `folder`. If that is empty, it is the default folder, and then the ledger
  /// kept with the source.
  [[nodiscard]] Result<os::Path> latest_ledger(const std::string& folder) const;
};

}  // namespace plumbline::evidence
