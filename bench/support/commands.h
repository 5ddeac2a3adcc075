// Measures whole commands: the real program, and its peers.
#pragma once

#include <string>
#include <vector>

#include "os/process.h"
#include "support/record.h"

namespace plumbline::bench {

/// The release build of `plumbline`, with these arguments.
[[nodiscard]] os::Command plumbline_command(std::vector<std::string> arguments);

// Each of these throws unless the command succeeds.

[[nodiscard]] std::string output_of(const os::Command& command);

/// As valgrind counts them, so the same on a busy machine as on an idle one.
[[nodiscard]] double instructions_of(os::Command command, std::string* output = nullptr);

/// A ratio of such counts. It does not depend on the clock, so missing its target fails the check.
void counted_figure(const std::string& name, double value, double at_most,
                    const support::Beside& beside = {});

/// The most resident memory, as GNU time reports it.
[[nodiscard]] double peak_bytes_of(os::Command command);

/// Wall time, for a command too slow to race.
[[nodiscard]] double seconds_of(const os::Command& command);

}  // namespace plumbline::bench
