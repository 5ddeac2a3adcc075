// Internal. Names in source text, as an editor that does not know the language sees them.
//
// A location on the first line of a file with a BOM is moved to where it fits the name that was
// asked about, or else whole words.
#pragma once

#include <string_view>

#include "plumbline/language/types.h"

namespace plumbline::lsp {

/// The letters, digits and underscores that a text ends with, and those that it starts with.
[[nodiscard]] std::string_view last_word(std::string_view text);
[[nodiscard]] std::string_view first_word(std::string_view text);

/// Whether an editor would still offer `candidate` once `typed` has been typed (LANGUAGE-20).
[[nodiscard]] bool is_offered_for(std::string_view typed, std::string_view candidate);

/// Takes out of a range's columns on the first line whatever the server counted for the file's BOM
/// (LANGUAGE-29). `text` is the file's, without the BOM, and `name` is what was asked about.
[[nodiscard]] language::Range without_bom(language::Range range, std::string_view text,
                                          std::string_view name);

}  // namespace plumbline::lsp
