// What the model asks of Unicode. ICU answers, because the core asks utf8proc.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::oracles::lesson {

/// Overlong forms, surrogates and values past U+10FFFF are not UTF-8. NUL is.
[[nodiscard]] bool is_utf8(std::string_view bytes);

/// NFD, then full case folding, then NFD again (LESSON-5). Throws unless `is_utf8(utf8)`.
[[nodiscard]] std::string fold(std::string_view utf8);

/// What a reader sees of it (LESSON-5). Throws unless `is_utf8(utf8)`.
[[nodiscard]] std::string visible(std::string_view utf8);

/// Libraries agree only on the characters that all of them know.
[[nodiscard]] bool is_in_unicode_15(char32_t point);

}  // namespace plumbline::oracles::lesson
