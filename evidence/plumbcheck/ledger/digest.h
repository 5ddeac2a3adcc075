// SHA-256, of bytes and of sets of source files.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace plumbline::evidence {

/// In lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The files among and under `inputs`, by their paths from `root`. Hidden files and editors'
/// backups are left out.
[[nodiscard]] std::set<std::string> source_files(const os::Path& root,
                                                 const std::vector<std::string>& inputs);

/// The digest of those files, as they are now. It hashes one line, "DIGEST  PATH", for each in
/// order of path. ../run/stamp.cmake computes the same at build time.
[[nodiscard]] Result<std::string> digest_of_sources(const os::Path& root,
                                                    const std::vector<std::string>& inputs);

}  // namespace plumbline::evidence
