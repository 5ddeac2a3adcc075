// Internal. Standard input as lines, for the programs that serve JSON lines.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>

#include "plumbline/error.h"

namespace plumbline::os {

/// The next line that is not blank, or nothing at the end. A longer line than `most_bytes` is
/// `Limit`, and the rest of it stays unread.
[[nodiscard]] Result<std::optional<std::string>> read_line(std::istream& input,
                                                           std::size_t most_bytes);

}  // namespace plumbline::os
