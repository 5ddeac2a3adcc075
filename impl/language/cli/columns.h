// Internal. Places in a text as editors show them: lines and characters, both from 1.
#pragma once

#include <string>
#include <string_view>

#include "language/fast/line_index.h"
#include "plumbline/error.h"

namespace plumbline::cli {

struct Place {
  std::uint64_t line = 1;
  std::uint64_t character = 1;
};

/// Reads "3:14", or is `Usage`.
[[nodiscard]] Result<Place> parse_place(std::string_view text);

/// Converts between places and the protocol's positions.
class Columns {
 public:
  /// The text must be UTF-8, and must outlive this.
  explicit Columns(std::string_view text) : text_(text), index_(text) {}

  [[nodiscard]] Result<language::Position> position(Place place) const;
  /// "3:5-3:9". A position that this text lacks is shown as if its line were ASCII.
  [[nodiscard]] std::string show(language::Range range) const;
  /// The range must be valid.
  [[nodiscard]] std::string_view excerpt(language::Range range) const;

 private:
  [[nodiscard]] std::string show(language::Position position) const;

  std::string_view text_;
  language::internal::LineIndex index_;
  /// The last position shown, and its character. Tokens come in order, and a line may be long.
  mutable std::pair<language::Position, std::uint64_t> latest_{{}, 1};
};

}  // namespace plumbline::cli
