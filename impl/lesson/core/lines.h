// Internal. A lesson's lines, and the options on them (LESSON-1, 2 and 5).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::lesson::internal {

/// Takes the next line off `rest`, with its ending.
std::string_view take_line(std::string_view& rest);

[[nodiscard]] std::uint64_t count_lines(std::string_view text);

[[nodiscard]] std::unexpected<Error> out_of_range(std::uint64_t line, std::uint64_t count);

[[nodiscard]] std::string_view trim(std::string_view text);

struct Option {
  /// Points into the line, even if it is empty, so that it also says where new text goes.
  std::string_view text;
  bool starred = false;
};

/// Nothing unless it is an option line. `number` says whether a BOM may start it.
[[nodiscard]] std::optional<std::vector<Option>> options_of(std::string_view line,
                                                            std::uint64_t number);

/// Two options are the same if these are equal. The text must be UTF-8.
[[nodiscard]] std::string fold(std::string_view text);

}  // namespace plumbline::lesson::internal
