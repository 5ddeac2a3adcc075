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
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/file.h"
#include "plumbcheck/ledger/requirements.h"

namespace plumbline::evidence {

/// The last four have no program of their own. They measure how strong the others are.
enum class Driver : std::uint8_t {
  GoogleTest,
  LibFuzzer,
  Canary,
  Coverage,
  HostCoverage,
  Faults,
  Mutants
};

/// One entry of a manifest.
struct Program {
  std::string name;
  std::string component;
  Driver driver = Driver::GoogleTest;
  /// Unless a check names another as it runs.
  std::string method;
  /// The first word is relative to the installation. For coverage these are LLVM's two tools, and
  /// for `Faults` and `Mutants` the source's script that rebuilds a check. After those,
  /// `HostCoverage` and `Mutants` have any further components whose checks count.
  std::vector<std::string> command;
  bool needs_source = false;
  /// The files and folders of the source that it depends on, and their digest when it was built.
  std::vector<std::string> inputs;
  std::string digest;
  /// The folders of the source that it measures, or whose patches it applies. Coverage with
  /// none is of its component's core.
  std::vector<std::string> subject{};
  /// The starts of the names of its benchmarks that read no clock.
  std::vector<std::string> untimed{};
  /// Whether it checks the shipped build, and not the sanitized one.
  bool is_optimised = false;
  /// Empty unless this build cannot run it, and then why.
  std::string lacks{};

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
  /// The source's components whose checks were not built.
  std::set<std::string> left_out;
  Requirements requirements;

  static Result<Installation> find();

  [[nodiscard]] const Program* program(const std::string& name) const;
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
