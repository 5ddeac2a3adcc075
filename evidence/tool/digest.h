// SHA-256, of bytes and of sets of source files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace plumbline::evidence {

/// In lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The digest of the files and folders `inputs` under `root`, as they are now.
///
/// It hashes one line, "DIGEST  PATH", for each file in order of path, leaving out hidden files and
/// editors' backups. evidence/stamp.cmake computes the same at build time.
[[nodiscard]] Result<std::string> digest_of_sources(const os::Path& root,
                                                    const std::vector<std::string>& inputs);

}  // namespace plumbline::evidence
