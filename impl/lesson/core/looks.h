// Internal. Texts that differ, though a reader cannot see it (LESSON-5).
#pragma once

#include <string>
#include <string_view>

namespace plumbline::lesson::internal {

[[nodiscard]] bool is_invisible(char32_t c);

/// The text with no invisible characters, and with one plain space for each gap between words.
[[nodiscard]] std::string visible(std::string_view text);

/// Equal for two texts if one may have been typed for the other. It is looser than LESSON-5, and
/// serves only to explain why a text was not found.
[[nodiscard]] std::string loose_form(std::string_view text);

/// How two texts with one `loose_form` differ, as in "they differ only in case".
[[nodiscard]] std::string unseen_difference(std::string_view one, std::string_view other);

}  // namespace plumbline::lesson::internal
