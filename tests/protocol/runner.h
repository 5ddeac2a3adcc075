// Runs `plumbcheck conform` on adapters that are shell scripts.
#pragma once

#include <filesystem>

#include "support/program.h"
#include "support/test.h"

namespace plumbline {

class Runner : public support::Folder {
 public:
  Runner() {
    support::install_programs(*this);
    std::filesystem::create_symlink(support::installation() / "share", *this / "share");
  }

  support::Ran plumbcheck(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), *this / "bin/plumbcheck");
    return support::run({arguments, {}, path()});
  }

  /// In the script, `$ours` is the reference's adapter.
  support::Ran conform(const std::string& component, const std::string& script,
                       std::vector<std::string> options = {}) const {
    if (std::ranges::count(options, "--cases") == 0) {
      options.insert(options.end(), {"--cases", "0"});
    }
    options.insert(options.begin(), {"conform", component, "--seed", "1"});
    options.insert(options.end(),
                   {"--", "sh", "-c", "ours='bin/plumbline adapter " + component + "'; " + script});
    return plumbcheck(options);
  }
};

}  // namespace plumbline
