// The files of a user's project that a run of their program depends on (PROTOCOL-10).
#pragma once

#include <span>

#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {

/// Those with this extension, at any depth. It passes over hidden folders, installed packages, and
/// the folders that plumbcheck's runs have written.
[[nodiscard]] std::set<os::Path> files_under(const os::Path& folder, std::string_view extension);

/// The contract's folder, which may be empty, and each file that the commands name. A program is
/// seldom one file, so with a file of the project go all under its folder that have its extension.
[[nodiscard]] Inputs their_inputs(const os::Path& project, std::span<const std::string> commands,
                                  const std::string& contract);

/// Of a file, or of a pattern such as "src/**.py".
[[nodiscard]] std::string digest_of_their_input(const os::Path& project, const std::string& input);

}  // namespace plumbline::evidence
