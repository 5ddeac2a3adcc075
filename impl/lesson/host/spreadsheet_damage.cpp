#include "lesson/host/spreadsheet_damage.h"

#include <algorithm>

#include "lesson/core/looks.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

constexpr auto npos = std::string_view::npos;

bool has_any(std::string_view text, bool (*test)(char32_t)) {
  while (!text.empty()) {
    const auto [code_point, bytes] = text::first_or_stray(text);
    if (test(code_point)) return true;
    text.remove_prefix(bytes);
  }
  return false;
}

/// In `shape`, 9 stands for a digit and a for a letter.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text::ascii_lower(text.substr(0, shape.size() + 1)), shape,
                            [](char c, char wanted) {
                              if (wanted == '9') return c >= '0' && c <= '9';
                              return wanted == 'a' ? c >= 'a' && c <= 'z' : c == wanted;
                            });
}

bool ends_in_shape(std::string_view text, std::string_view shape) {
  return text.size() > shape.size() && has_shape(text.substr(text.size() - shape.size()), shape);
}

/// The joiners, marks of direction, variation selectors and tags, which emoji, Persian, Hebrew and
/// Mongolian need.
bool shapes_other_characters(char32_t c) {
  return c == 0x34F || c == 0x61C || (c >= 0x180B && c <= 0x180F) || (c >= 0x200C && c <= 0x200F) ||
         (c >= 0xFE00 && c <= 0xFE0F) || c >= 0xE0020;
}

bool has_stray_invisible(std::string_view cell) {
  if (!has_any(cell, [](char32_t c) { return c >= 0x80 && !is_invisible(c); })) {
    return has_any(cell, [](char32_t c) { return c >= 0x80; });  // ASCII needs none of them.
  }
  return has_any(cell, [](char32_t c) {
    return c == 0x2028 || c == 0x2029 || (is_invisible(c) && !shapes_other_characters(c));
  });
}

/// What keeps a spreadsheet from reading a text as a formula, a number or a date.
bool is_guarded(std::string_view cell) {
  if (cell.starts_with("=\"") || cell.starts_with("\"=\"")) return true;
  return cell.size() > 1 && cell[0] == '\'' && !cell.substr(1).contains('\'') &&
         std::string_view("=+-@0123456789").contains(cell[1]);
}

/// With a zero before each digit that stands alone.
std::string zero_padded(std::string_view text) {
  const auto is_digit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  std::string padded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_digit(at) && !is_digit(at - 1) && !is_digit(at + 1)) padded += '0';
    padded += text[at];
  }
  return padded;
}

/// A spreadsheet that makes a date of 1/2 gives it the present year, so other centuries pass.
bool is_converted(std::string_view cell) {
  const std::string padded = zero_padded(cell.substr(0, 20));
  for (const char* shape : {"99-aaa", "99/99/2099", "99.99.2099", "99-99-2099", "2099/99/99",
                            "2099-99-99", "9999-99-99 00:00:00", "99:99:00", "99:99:00 am"}) {
    if (has_shape(padded, shape)) return true;
  }
  for (const char* shape : {"aaa-99", "9-aaa-99", "99-aaa-99", "09. aaa", "99/99/99", "99.99.99"}) {
    if (has_shape(cell, shape)) return true;
  }
  return (has_shape(cell, "9e+99") || ends_in_shape(cell, "9e+99")) && cell.contains('E');
}

/// Wrapped in quotes; or the start of such a cell, if a tab or a line end inside has cut it.
bool may_be_wrapped(std::string_view cell) {
  const std::size_t second = cell.find('"', 1);
  return cell.starts_with('"') && (second == npos || second == cell.size() - 1);
}

}  // namespace

/// LESSON-20
bool is_error_value(std::string_view cell) {
  if (ends_in_shape(cell, ":599") && cell.size() < 24) {
    return cell.find_first_of("0123456789") == cell.size() - 3;
  }
  if (cell.size() < 3 || !cell.starts_with('#') || cell[1] == ' ' || cell.contains('.')) {
    return false;
  }
  const std::string_view name = cell.substr(1);
  if (name.find_first_not_of("0123456789ABCDEF") == npos) return false;  // A number or a colour.
  const bool is_one_word = !name.contains(' ');
  const bool is_in_capitals = name.find_first_of("abcdefghijklmnopqrstuvwxyz") == npos;
  const bool is_marked = name.ends_with('!') || name.ends_with('?') || name.contains('/');
  return is_marked ? is_one_word || is_in_capitals : is_one_word && is_in_capitals;
}

bool has_control_character(std::string_view cell) {
  return has_any(cell, [](char32_t c) {
    return (c < 0x20 && c != '\t' && c != '\n' && c != '\r') || (c >= 0x7F && c < 0xA0);
  });
}

/// LESSON-20
std::string suspected_damage(std::string_view cell, bool quotes_were_guessed) {
  const char* doubt = nullptr;
  if (is_error_value(cell)) {
    doubt = " looks like a spreadsheet's error value";
  } else if (is_guarded(cell)) {
    doubt = " looks like a guard against formulas";
  } else if (quotes_were_guessed && may_be_wrapped(cell)) {
    doubt = " would keep its quotes; if a spreadsheet added them, use --quotes spreadsheet";
  } else if (is_converted(cell)) {
    doubt = " looks like a date or a number that a spreadsheet made of another text";
  } else if (cell.contains("_x000") || has_any(cell, [](char32_t c) { return c == 0xFFFD; })) {
    doubt = " has what stands for a character that was lost in saving";
  } else if (has_stray_invisible(cell)) {
    doubt = " has an invisible character";
  }
  return doubt == nullptr ? "" : text::quote(cell) + doubt;
}

}  // namespace plumbline::lesson::internal
