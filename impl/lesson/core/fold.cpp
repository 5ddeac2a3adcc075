#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include <utf8proc.h>

#include "lines.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

/// Maps each character, and puts the marks after each base in canonical order. `utf8proc_map` does
/// both, but its sort takes quadratic time on a long run of marks.
std::string decompose(std::string_view text, unsigned options) {
  // Which base, the combining class, the place that it came from, and the character.
  std::vector<std::tuple<std::size_t, int, std::size_t, utf8proc_int32_t>> parts;
  std::size_t bases = 0;
  while (const auto character = text::first_character(text)) {
    text.remove_prefix(character->bytes);
    std::array<utf8proc_int32_t, 18> room{};  // Unicode's longest expansion of one character.
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character->code_point), room.data(),
                                room.size(), static_cast<utf8proc_option_t>(options), nullptr);
    for (const utf8proc_int32_t part : std::span(room.data(), static_cast<std::size_t>(count))) {
      const int order = utf8proc_get_property(part)->combining_class;
      if (order == 0) ++bases;
      parts.emplace_back(bases, order, parts.size(), part);
    }
  }
  std::ranges::sort(parts);
  std::string decomposed;
  for (const auto& part : parts) text::append(decomposed, static_cast<char32_t>(std::get<3>(part)));
  return decomposed;
}

}  // namespace

/// LESSON-5
std::string fold(std::string_view text) {
  // Folding turns U+0345 from a mark into a letter, so the marks must be in order before it.
  return decompose(decompose(text, UTF8PROC_DECOMPOSE), UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
}

std::string compatibility_form(std::string_view text) {
  return decompose(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
}

}  // namespace plumbline::lesson::internal
