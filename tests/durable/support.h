// Runs flows and the commands on a store, in this process and in others.
#pragma once

#include "checkpoint/support.h"
#include "durable/host/journal.h"

namespace plumbline::checkpoint {

/// With its variables at 0.
[[nodiscard]] host::DurableProgram program_of(std::string_view listing);

/// As `flow run` does it, but in this process.
[[nodiscard]] Result<> run_flow(host::Database& database, const host::DurableProgram& program,
                                const host::Attempt& attempt = {});

/// The run "demo", read from a store.
[[nodiscard]] host::OpenRun demo_in(host::Database& database);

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
