// Runs flows and the commands on a store, in this process and in others.
#pragma once

#include "checkpoint/support.h"
#include "durable/core/programs.h"
#include "durable/host/open_run.h"
#include "durable/host/shell.h"

namespace plumbline::checkpoint {

/// A runner of the run "demo", with its journal.
struct StoredRunner : durable::Runner {
  explicit StoredRunner(host::Database& database)
      : StoredRunner(std::make_unique<host::OpenRun>(database, "demo")) {}
  explicit StoredRunner(std::unique_ptr<host::OpenRun> opened)
      : Runner(*opened), journal(std::move(opened)) {}

  [[nodiscard]] const durable::History& stored() const { return journal->history(); }

  std::unique_ptr<host::OpenRun> journal;
};

/// As `flow run` does it, but in this process.
[[nodiscard]] Result<> run_flow(host::Database& database, const durable::Program& program,
                                const durable::Attempt& attempt = {});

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

[[nodiscard]] os::Deadline in_half_a_minute();

/// For what another process does and no pipe tells of. It throws if that never comes.
void await(const std::function<bool()>& has_come);

/// Whether it has, even if nobody has reaped it.
[[nodiscard]] bool has_ended(int process);

}  // namespace plumbline::checkpoint
