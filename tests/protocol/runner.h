// Runs `plumbcheck conform` on adapters that are shell scripts.
#pragma once

#include "support/test.h"

namespace plumbline {

class Runner : public support::Folder {
 public:
  Runner() {
    support::install_programs(*this);
    std::filesystem::create_symlink(support::installation() / "share", *this / "share");
    std::filesystem::create_directory_symlink(support::installation() / "libexec",
                                              *this / "libexec");
    std::filesystem::create_directory(*this / "tmp");
  }

  support::Ran plumbcheck(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), *this / "bin/plumbcheck");
    return support::run({arguments, {{"TMPDIR", *this / "tmp"}}, path()});
  }

  [[nodiscard]] bool has_left_no_temporary_folder() const {
    return std::filesystem::is_empty(*this / "tmp");
  }

  /// Of the processes whose ids are in the file `pids`. A zombie has no command line.
  [[nodiscard]] bool has_left_no_child() const {
    return support::run(
               {{"sh", "-c", "for p in $(cat pids); do cat /proc/$p/cmdline; done"}, {}, path()})
        .output.empty();
  }

  /// In the script, `$ours` is the reference's adapter.
  support::Ran conform(const std::string& component, const std::string& script,
                       std::vector<std::string> options = {}) const {
    if (std::ranges::count(options, "--cases") == 0) {
      options.insert(options.end(), {"--cases", "0"});
    }
    if (std::ranges::count(options, "--seed") == 0) options.insert(options.end(), {"--seed", "1"});
    options.insert(options.begin(), {"conform", component});
    options.insert(options.end(),
                   {"--", "sh", "-c", "ours='bin/plumbline adapter " + component + "'; " + script});
    return plumbcheck(options);
  }
};

}  // namespace plumbline
