// What `plumbcheck effects` is asked to do.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "os/file.h"

namespace plumbline::evidence {

struct EffectsOptions {
  std::vector<std::string> command;
  std::optional<std::string> reconcile;
  std::optional<std::string> check;
  std::optional<std::string> setup;
  std::optional<std::string> teardown;
  std::vector<std::string> faults;
  /// The points of the one trial to make, if that is all.
  std::vector<std::string> at;
  bool allows_in_flight = false;
  bool allows_stop = false;
  /// Zero if it is to follow from the runs.
  std::chrono::milliseconds timeout{};
  std::chrono::milliseconds budget = std::chrono::seconds(20);
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> jobs;
  std::string ledger_folder;
  /// The folder of plumbcheck-effect and plumbcheck-keeper.
  os::Path helpers;

  /// For a run that nothing is known of yet.
  [[nodiscard]] std::chrono::milliseconds first_timeout() const {
    return timeout.count() > 0 ? timeout : std::chrono::seconds(60);
  }
};

}  // namespace plumbline::evidence
