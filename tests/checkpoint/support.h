// Sample runs, and ways to reach a store from outside.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "plumbline/store.h"
#include "support/program.h"
#include "support/test.h"

namespace plumbline::checkpoint {

using host::Store;
using support::ExitsWith;
using support::Succeeds;

/// It has every kind of entry, and a flow's memory. The golden files hold it.
[[nodiscard]] Run sample_run();

[[nodiscard]] std::string golden(const std::string& name);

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

  [[nodiscard]] Json shown() const { return checkpoint({"show", "--json"}).json(); }
  /// The lines of the file "log", to which the tests' commands append.
  [[nodiscard]] std::vector<std::string> log() const;
};

}  // namespace plumbline::checkpoint
