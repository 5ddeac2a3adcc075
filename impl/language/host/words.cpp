#include "language/host/words.h"

#include <algorithm>
#include <clocale>
#include <cwctype>

#include "language/fast/line_index.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

/// Not the host's own locale, which is "C" unless it has chosen one.
locale_t unicode_locale() {
  static const locale_t locale = [] {
    const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return unicode != nullptr ? unicode : ::newlocale(LC_CTYPE_MASK, "C", nullptr);
  }();
  return locale;
}

char32_t lowered(char32_t c) { return ::towlower_l(c, unicode_locale()); }
bool is_letter_or_digit(char32_t c) { return ::iswalnum_l(c, unicode_locale()) != 0; }
bool is_in_word(char32_t c) { return c == '_' || is_letter_or_digit(c); }

/// As at each capital of "kettleLevel", and at the `l` of "kettle_level".
bool starts_part(char32_t before, char32_t c) {
  return !is_letter_or_digit(before) || !is_letter_or_digit(c) ||
         (lowered(c) != c && lowered(before) == before);
}

/// How much a place looks like the start or the end of a definition.
int fit_of_start(std::string_view before, std::string_view after, std::string_view name) {
  if (first_word(after).empty()) return after.empty() || after[0] == ' ' ? 0 : 1;
  if (!last_word(before).empty()) return 0;
  return first_word(after) == name ? 3 : 1;
}
int fit_of_end(std::string_view before, std::string_view after) {
  if (last_word(before).empty()) return before.ends_with(' ') ? 0 : 1;
  return first_word(after).empty() ? 1 : 0;
}

}  // namespace

std::string_view last_word(std::string_view text) {
  std::size_t start = text.size();
  for (std::size_t at = start; at-- > 0;) {
    if ((static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) continue;
    if (!is_in_word(text::first_or_stray(text.substr(at)).code_point)) break;
    start = at;
  }
  return text.substr(start);
}

std::string_view first_word(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const auto [c, bytes] = text::first_or_stray(text.substr(end));
    if (!is_in_word(c)) break;
    end += bytes;
  }
  return text.substr(0, end);
}

/// LANGUAGE-20
bool is_offered_for(std::string_view typed, std::string_view candidate) {
  typed.remove_prefix(std::min(typed.find_first_not_of(" \t"), typed.size()));
  bool has_begun = false;
  for (char32_t before = ' '; !typed.empty() && !candidate.empty();) {
    const text::Character wanted = text::first_or_stray(typed);
    const auto [c, bytes] = text::first_or_stray(candidate);
    if (lowered(c) == lowered(wanted.code_point) && (has_begun || starts_part(before, c))) {
      has_begun = true;
      typed.remove_prefix(wanted.bytes);
    }
    before = c;
    candidate.remove_prefix(bytes);
  }
  return typed.empty();
}

/// LANGUAGE-29. Opening the file and asking again was turned down: clangd reads an included file
/// from the disk even while it is open.
language::Range without_bom(language::Range range, std::string_view text, std::string_view name) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const language::internal::LineIndex index(line);
  language::Range best = range;
  int best_fit = -1;
  // A server counts a BOM as nothing, as one character, or as its three bytes. For an open file,
  // ccls counts the character and then takes off the bytes, which only the very name can show.
  for (const int counted : {0, 1, 3, -2}) {
    language::Range moved = range;
    int fit = 0;
    for (language::Position* end : {&moved.start, &moved.end}) {
      if (end->line != 0) continue;
      end->column = static_cast<std::uint32_t>(
          std::clamp<std::int64_t>(std::int64_t{end->column} - counted, 0, UINT32_MAX));
      const auto offset = index.offset(*end);
      if (!offset) continue;
      const std::string_view before = line.substr(0, std::to_underlying(*offset));
      const std::string_view after = line.substr(before.size());
      fit += end == &moved.start ? fit_of_start(before, after, name) : fit_of_end(before, after);
    }
    const bool is_name =
        fit > 3 && moved.end.column - moved.start.column == text::count_utf16_units(name);
    if (fit <= best_fit || (counted < 0 && !is_name)) continue;
    best = moved;
    best_fit = fit;
  }
  return best;
}

}  // namespace plumbline::lsp
