// Runs the real programs, as a user would.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "json/json.h"
#include "os/process.h"
#include "support/files.h"

namespace plumbline::support {

struct Ran : os::Finished {
  /// Standard output, which must be one JSON value.
  [[nodiscard]] Json json() const;
};

std::ostream& operator<<(std::ostream& out, const Ran& ran);

/// "plumbline" or "plumbcheck", sanitized if the build has it so.
[[nodiscard]] std::string program_path(const std::string& name);

/// Puts both programs in the folder's bin/, where plumbcheck takes it for its tree.
void install_programs(const Folder& folder);

Ran run(const os::Command& command, std::string input = {});
Ran run_plumbline(std::vector<std::string> arguments, std::string input = {});
/// The optimised `plumbline`, for an input that the sanitized one would take too long over.
Ran run_shipped(std::vector<std::string> arguments, std::string input = {});

MATCHER(Succeeds, "") { return arg.exit.succeeded(); }

/// With the exit status that goes with the code, in either form of output.
MATCHER_P(ExitsWith, code, "") {
  const std::string word(name(code));
  return arg.exit.status == (code == Code::Usage ? 2 : 1) && arg.exit.signal == 0 &&
         (arg.errors.contains(": " + word + ": ") ||
          arg.output.contains(R"("error":{"code":")" + word + '"'));
}

}  // namespace plumbline::support
