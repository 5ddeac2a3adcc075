#include "looks.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <iterator>
#include <set>
#include <span>
#include <tuple>

#include "lines.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

using CharacterRange = std::array<char32_t, 2>;

bool is_within(char32_t c, std::span<const CharacterRange> ranges) {
  return std::ranges::any_of(ranges,
                             [&](const auto& ends) { return c >= ends[0] && c <= ends[1]; });
}

/// U+2800 is Braille's blank.
bool is_gap(char32_t c) { return is_whitespace(c) || c == 0x2800; }

/// The scripts from Arabic to Sinhala, and emoji, whose shapes a joiner changes.
bool is_joinable(char32_t c) {
  return is_within(c, {{{0x600, 0xDFF}, {0x2600, 0x27BF}, {0x1F300, 0x1FAFF}}});
}

/// Its invisible characters, and its spaces other than U+0020.
std::multiset<char32_t> unseen_in(std::string_view text) {
  std::multiset<char32_t> unseen;
  while (const auto character = text::first_character(text)) {
    text.remove_prefix(character->bytes);
    const char32_t c = character->code_point;
    if (c != ' ' && (is_gap(c) || is_invisible(c))) unseen.insert(c);
  }
  return unseen;
}

std::string name_of_unseen(char32_t c) {
  std::string name = is_gap(c) ? "an unusual space" : "an invisible character";
  if (c == 0xA0 || c == 0x2007 || c == 0x202F) name = "a no-break space";
  std::array<char, 16> number{};
  std::ignore = std::snprintf(number.data(), number.size(), " (U+%04X)", unsigned{c});
  return name + number.data();
}

}  // namespace

/// LESSON-5
bool is_invisible(char32_t c) {
  // The controls that are not white space, and then Unicode's Default_Ignorable_Code_Point.
  static constexpr auto ranges = std::to_array<CharacterRange>(
      {{0x00, 0x08},      {0x0E, 0x1F},     {0x7F, 0x84},       {0x86, 0x9F},
       {0xAD, 0xAD},      {0x34F, 0x34F},   {0x61C, 0x61C},     {0x115F, 0x1160},
       {0x17B4, 0x17B5},  {0x180B, 0x180F}, {0x200B, 0x200F},   {0x202A, 0x202E},
       {0x2060, 0x206F},  {0x3164, 0x3164}, {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
       {0xFFA0, 0xFFA0},  {0xFFF0, 0xFFF8}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
       {0xE0000, 0xE0FFF}});
  return is_within(c, ranges);
}

/// LESSON-5
std::string visible(std::string_view text) {
  constexpr char32_t black_flag = 0x1F3F4;
  std::string shown;
  char32_t last = ' ';  // Of those that are not invisible.
  char32_t joiner = 0;  // The latest since then.
  while (const auto character = text::first_character(text)) {
    text.remove_prefix(character->bytes);
    const char32_t c = is_gap(character->code_point) ? U' ' : character->code_point;
    if (is_invisible(c)) {
      if (c == 0x200C || c == 0x200D) joiner = c;
      if (c >= 0xE0020 && c <= 0xE007F && last == black_flag) text::append(shown, c);
      continue;
    }
    if (joiner != 0 && is_joinable(last) && is_joinable(c)) text::append(shown, joiner);
    if (c != ' ' || last != ' ') text::append(shown, c);
    last = c;
    joiner = 0;
  }
  if (shown.ends_with(' ')) shown.pop_back();
  return shown;
}

std::string loose_form(std::string_view text) {
  std::string kept;
  while (const auto character = text::first_character(text)) {
    text.remove_prefix(character->bytes);
    const char32_t c = character->code_point;
    if (!is_gap(c) && !is_invisible(c)) text::append(kept, c);
  }
  return fold(compatibility_form(kept)).append(text);  // With any bytes that are not UTF-8.
}

/// LESSON-3, LESSON-5 and LESSON-13
std::string unseen_difference(std::string_view one, std::string_view other) {
  std::u32string unseen;
  std::ranges::set_symmetric_difference(unseen_in(one), unseen_in(other),
                                        std::back_inserter(unseen));
  if (!unseen.empty()) return "they differ by " + name_of_unseen(unseen.front());
  if (compatibility_form(one) == compatibility_form(other)) {
    return "they differ only in Unicode's normal form, such as in how accents are encoded";
  }
  return fold(compatibility_form(one)) == fold(compatibility_form(other))
             ? "they differ only in case"
             : "they differ in their spaces or invisible characters";
}

}  // namespace plumbline::lesson::internal
