// Internal. Signs that a cell is not what its author typed (LESSON-20).
//
// An error value is # and a name with no dot, which has two of these three signs: it is one word;
// it is in capitals; it has a /, or ends in ! or ?. It may also be a short word and a number from
// 500 to 599.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::lesson::internal {

/// Such as #N/A, #WERT!, #ЗНАЧ! or Err:502. It goes by their shape, since each language has its
/// own.
[[nodiscard]] bool is_error_value(std::string_view cell);

/// Other than the tab and the line ends, which LESSON-3 refuses in its own words.
[[nodiscard]] bool has_control_character(std::string_view cell);

/// What may have happened to a cell, as a sentence about it; or empty. `quotes_were_guessed` says
/// that its quotes were kept because the table has tabs.
[[nodiscard]] std::string suspected_damage(std::string_view cell, bool quotes_were_guessed);

}  // namespace plumbline::lesson::internal
