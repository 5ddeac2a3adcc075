// Runs the shipped command on a store.
#pragma once

#include <cstdlib>

#include <unistd.h>

#include "checkpoint/optimised/large_runs.h"
#include "support/disk.h"

namespace plumbline::large_run {

/// These tests are not about syncs, which on a disk would take most of their time.
inline support::Folder folder_in_memory() {
  if (std::getenv("TMPDIR") || ::access("/dev/shm", W_OK) != 0) return {};
  ::setenv("TMPDIR", "/dev/shm", 1);
  support::Folder folder;
  ::unsetenv("TMPDIR");
  return folder;
}

/// A folder with the store runs.db.
struct Site : support::Folder {
  Site() : support::Folder(folder_in_memory()) {}

  std::string id = "demo";

  [[nodiscard]] std::string store() const { return *this / "runs.db"; }

  support::Ran command(std::vector<std::string> words) const {
    words.insert(words.end(), {"--store", store(), "--run", id});
    return support::run_shipped(std::move(words));
  }
  support::Ran checkpoint(std::vector<std::string> words) const {
    words.insert(words.begin(), "checkpoint");
    return command(std::move(words));
  }
  support::Ran flow(const std::string& listing, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"flow", "run", write("a.flow", listing)});
    return command(std::move(options));
  }
  support::Ran import(const std::string& archive) {
    return checkpoint({"import", write("in.run", archive), "--force"});
  }
  [[nodiscard]] std::string exported() const {
    return checkpoint({"export", "/dev/stdout"}).output;
  }
  [[nodiscard]] std::string status() const { return command({"flow", "status", "--json"}).output; }
  [[nodiscard]] std::string listed() const {
    return support::run_shipped({"checkpoint", "list", "--json", "--store", store()}).output;
  }

  /// Runs SQL on the store, as another program would.
  void sql(const std::string& statements) const {
    support::run_sql(store(), "PRAGMA synchronous = OFF;" + statements);
  }
};

}  // namespace plumbline::large_run
