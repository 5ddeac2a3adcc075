// SHA-256, of bytes and of sets of source files.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace plumbline::evidence {

/// In lower-case hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

/// The files that `inputs` name, by their paths from `root`. An input is a file, a folder with all
/// that is under it, or "FOLDER/*END" for the folder's own files whose names end so. Hidden files
/// and editors' backups are left out.
[[nodiscard]] std::set<std::string> source_files(const os::Path& root,
                                                 const std::vector<std::string>& inputs);

/// Of an input's files as they are now: 16 digits of the hash of one line, "DIGEST  PATH", for each
/// in order of path. ../run/stamp.cmake computes the same at build time.
[[nodiscard]] Result<std::string> digest_of_input(const os::Path& root, const std::string& input);

/// What a check depends on, each with its digest.
using Inputs = std::map<std::string, std::string>;

[[nodiscard]] std::string digest_of(const Inputs& inputs);

}  // namespace plumbline::evidence
