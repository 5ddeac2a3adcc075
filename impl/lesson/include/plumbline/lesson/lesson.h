// Guarded edits to a lesson's text, and restoring its lines. See spec/lesson.md.
//
// These are pure functions, safe to call from any thread. Lines count from 1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::lesson {

struct Edit {
  std::uint64_t line = 0;
  std::string old_text;
  std::string new_text;
};

struct Refusal {
  std::size_t edit = 0;  ///< An index into the edits.
  Error error;
};

struct Edited {
  std::string text;
  /// The edits that changed the right option's text, by index.
  std::vector<std::size_t> reworded;
};

/// Applies every edit, or gives the refusal of each one that fails.
///
///     apply_edits("test: 2 + 2? | 3 | *4 | 5 | 22\n", {{{1, "22", "6"}}})
///
/// An edit sees those before it. Only the bytes of the options named change.
[[nodiscard]] std::expected<Edited, std::vector<Refusal>> apply_edits(std::string_view text,
                                                                      std::span<const Edit> edits);

/// Whether `text` is what these edits would have made of some lesson, so that none is left to do.
/// Edits that only exchange options' texts are always found, and can always be applied again.
[[nodiscard]] bool has_edits(std::string_view text, std::span<const Edit> edits);

struct Problem {
  std::uint64_t line = 0;
  Error error;
};

/// The option lines that already break a rule. `Encoding` if it is not UTF-8 text.
[[nodiscard]] Result<std::vector<Problem>> check(std::string_view text);

/// Both ends are included.
struct LineRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

struct Restored {
  std::string text;
  std::uint64_t changed = 0;  ///< How many of the chosen lines differed.
};

/// What to do with a chosen line whose question is no longer the copy's.
enum class IfRewritten : std::uint8_t { Refuse, Restore };

/// Gives `text` with the chosen lines as they are in `copy`.
/// `LineCountChanged`, then `LineOutOfRange`, `LinesMoved` and `QuestionChanged`.
[[nodiscard]] Result<Restored> restore_lines(std::string_view copy, std::string_view text,
                                             std::span<const LineRange> ranges,
                                             IfRewritten if_rewritten = IfRewritten::Refuse);

}  // namespace plumbline::lesson
