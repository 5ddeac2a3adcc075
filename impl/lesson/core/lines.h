// Internal. A lesson's lines, and the options on them (LESSON-1, 2 and 5).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::lesson::internal {

/// Takes the next line off `rest`, with its ending.
std::string_view take_line(std::string_view& rest);

[[nodiscard]] std::uint64_t count_lines(std::string_view text);

[[nodiscard]] std::unexpected<Error> out_of_range(std::uint64_t line, std::uint64_t count);

[[nodiscard]] bool is_whitespace(char32_t c);
[[nodiscard]] std::string_view trim(std::string_view text);

struct Option {
  /// Points into the line, even if it is empty, so that it also says where new text goes.
  std::string_view text;
  bool starred = false;
};

/// Nothing unless it is an option line. `number` says whether a BOM may start it.
[[nodiscard]] std::optional<std::vector<Option>> options_of(std::string_view line,
                                                            std::uint64_t number);

/// Of an option line.
[[nodiscard]] std::string_view question_of(std::string_view line);

/// The index of the first that is starred, or else 0.
[[nodiscard]] std::size_t right_option(std::span<const Option> options);

/// Equal for texts that differ only in case and in canonical form. The text must be UTF-8.
[[nodiscard]] std::string fold(std::string_view text);

/// NFKD.
[[nodiscard]] std::string compatibility_form(std::string_view text);

}  // namespace plumbline::lesson::internal
