// Sample runs, and ways to reach a store from outside.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "checkpoint/host/journal.h"
#include "plumbline/store.h"
#include "support/program.h"
#include "support/test.h"

namespace plumbline::checkpoint {

using host::Store;
using support::ExitsWith;
using support::Succeeds;

/// It has every kind of entry, and a flow's memory. The golden files hold it.
[[nodiscard]] Run sample_run();

[[nodiscard]] std::string golden(const std::string& name, const std::string& folder = "version-1");

/// With its variables at 0.
[[nodiscard]] host::DurableProgram program_of(std::string_view listing);

/// As `flow run` does it, but in this process.
[[nodiscard]] Result<> run_flow(host::Database& database, const host::DurableProgram& program,
                                const host::Attempt& attempt = {});

/// The run "demo", read from a store.
[[nodiscard]] host::OpenRun demo_in(host::Database& database);

/// Runs SQL on a file, as another program would.
void run_sql(const std::string& path, const std::string& sql);

/// A real process, which exits with what `work` returns. No store may be open here meanwhile.
[[nodiscard]] pid_t fork_to(const std::function<int()>& work);

/// A folder in which `plumbline` runs, on the run "demo" of the store runs.db.
struct Workplace : support::Folder {
  [[nodiscard]] os::Command command(std::vector<std::string> arguments,
                                    const std::string& id = "demo") const;
  support::Ran checkpoint(std::vector<std::string> arguments) const;
  /// Runs the listing in the file a.flow.
  support::Ran flow(std::vector<std::string> options = {}) const;

  /// Runs a script, as a user would who pasted it.
  support::Ran shell(const std::string& script) const;

  [[nodiscard]] Json status() const {
    return support::run(command({"flow", "status", "--json"})).json();
  }
  [[nodiscard]] Json shown() const { return checkpoint({"show", "--json"}).json(); }
  /// The lines of the file "log", to which the tests' commands append.
  [[nodiscard]] std::vector<std::string> log() const;

  /// Writes a.flow. Each APPEND in it is an `exec` that logs its step.
  void write_flow(std::string listing);
};

[[nodiscard]] Workplace with_flow(const std::string& listing);

}  // namespace plumbline::checkpoint
