// What was built, found relative to this program. A build tree and an installed tree are alike:
//
//     bin/                        plumbline, plumbcheck
//     libexec/plumbline/          the checks' programs
//     share/plumbline/manifest/   one list of checks for each CMake tree; see evidence/checks.cmake
//     share/plumbline/spec/       the requirements and vectors, as they were when it was built
//     share/plumbline/fuzz/       corpora and dictionaries
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/file.h"
#include "tool/requirements.h"

namespace plumbline::evidence {

enum class Driver : std::uint8_t { GoogleTest, LibFuzzer, Canary };

/// One entry of a manifest.
struct Program {
  std::string name;
  std::string component;
  Driver driver = Driver::GoogleTest;
  /// Unless a check names another as it runs.
  std::string method;
  /// The first word is relative to the installation.
  std::vector<std::string> command;
  bool needs_source = false;
  /// The files and folders of the source that it depends on, and their digest when it was built.
  std::vector<std::string> inputs;
  std::string digest;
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
  Requirements requirements;

  static Result<Installation> find();

  [[nodiscard]] const Program* program(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> command_of(const Program& program) const;
  /// The command that starts the reference's adapter.
  [[nodiscard]] std::vector<std::string> reference(const std::string& component) const;
  [[nodiscard]] os::Path share() const { return root / "share" / "plumbline"; }
  [[nodiscard]] os::Path default_ledger_folder() const;

  /// The newest run in `folder`. If that is empty, it is the default folder, and then the ledger
  /// kept with the source.
  [[nodiscard]] Result<os::Path> latest_ledger(const std::string& folder) const;
};

}  // namespace plumbline::evidence
