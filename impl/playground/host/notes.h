// Internal. An entry's note, and the store's words, as the store holds them (PLAYGROUND-18).
#pragma once

#include "playground/core/notes.h"

namespace plumbline::host {

/// Each is ended by a NUL.
[[nodiscard]] std::string join_fields(std::span<const std::string> fields);
[[nodiscard]] std::vector<std::string> split_fields(std::string_view bytes);

[[nodiscard]] std::string spell_note(const playground::Note& note);
[[nodiscard]] playground::Note read_note(std::string_view bytes);

}  // namespace plumbline::host
