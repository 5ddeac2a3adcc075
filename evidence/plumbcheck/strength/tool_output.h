// Runs a tool that is not ours, such as CMake, patch or llvm-cov.
#pragma once

#include "os/process.h"

namespace plumbline::evidence {

/// `CommandFailed` unless it succeeds, with a compiler's first error or else its last words.
[[nodiscard]] Result<std::string> output_of(const os::Command& command,
                                            os::Clock::duration timeout);

/// A compiler's first error or else the last words, after a colon.
[[nodiscard]] std::string complaint_of(const os::Finished& finished);

}  // namespace plumbline::evidence
