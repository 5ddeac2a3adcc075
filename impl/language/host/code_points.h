// Internal. For a server that counts columns in code points, against the protocol (LANGUAGE-25).
#pragma once

#include <string_view>

#include "plumbline/language/types.h"

namespace plumbline::lsp {

/// `line` is the text from the start of the position's line on, and the position is valid.
[[nodiscard]] language::Position in_code_points(std::string_view line, language::Position position);

/// The reverse. Whatever lies past the line's end is taken for ASCII.
[[nodiscard]] language::Position in_utf16(std::string_view line, language::Position position);

}  // namespace plumbline::lsp
