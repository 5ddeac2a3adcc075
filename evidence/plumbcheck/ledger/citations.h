// Finds where the code says which requirement it implements (spec/evidence.md, "Places").
#pragma once

#include <map>
#include <string>
#include <vector>

#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

/// By requirement's id, in order of path and line.
using Citations = std::map<std::string, std::vector<Place>>;

/// The ids in a line's `//` comment. One in double quotes is only an example.
[[nodiscard]] std::vector<std::string> ids_cited_in(std::string_view line);

/// Of the C++ files among and under `paths`.
[[nodiscard]] Result<Citations> find_citations(const os::Path& root,
                                               const std::vector<std::string>& paths);

/// With no line ends.
[[nodiscard]] Result<std::vector<std::string>> read_lines(const os::Path& file);

/// How long the id at the start of `text` is, or 0 if there is none.
[[nodiscard]] std::size_t length_of_id(std::string_view text);

/// Where the first id at or after `from` starts.
[[nodiscard]] std::size_t find_id(std::string_view text, std::size_t from = 0);

}  // namespace plumbline::evidence
