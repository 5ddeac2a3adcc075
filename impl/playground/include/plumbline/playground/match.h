// Decides which of a file's new prompts are which of its old ones.
// See "Matching prompts" in spec/playground.md. These are pure functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::playground {

/// Prompts' contents, in source order. A byte that is not UTF-8 counts as a character of its own.
using Contents = std::span<const std::string_view>;

struct Match {
  enum class Reason : std::uint8_t { Content, Distance, New };
  Reason reason = Reason::New;
  std::size_t old_index = 0;
  /// For `Distance`: the edits between the normal forms, and the length of the longer.
  std::size_t distance = 0;
  std::size_t length = 0;

  [[nodiscard]] bool is_matched() const { return reason != Reason::New; }
  /// 1 for the same content, down to 0.4 for the most distant match; 0 for a new prompt.
  [[nodiscard]] double score() const;
};

/// One for each new prompt.
using Matches = std::vector<Match>;

/// Trimmed, with each run of whitespace as one space.
[[nodiscard]] std::string normal_form(std::string_view content);

/// Pairs identical texts in order, and then those with the same normal form.
[[nodiscard]] Matches match_by_content(Contents old_prompts, Contents new_prompts);

/// Pairs the nearest first, as far as a distance of 0.6 of the length.
[[nodiscard]] Matches match_by_distance(Contents old_prompts, Contents new_prompts);

/// By content, and then what is left by distance.
[[nodiscard]] Matches match_prompts(Contents old_prompts, Contents new_prompts);

/// The same, but it measures no more distances once it has used up `work`, which it lowers. A unit
/// is 64 cells of a table of distances. Prompts that it did not get to are `New`.
[[nodiscard]] Matches match_prompts_within(Contents old_prompts, Contents new_prompts,
                                           std::int64_t& work);

/// A fraction, so that thresholds and ties are exact. 0 out of 0 counts as 1.
struct Score {
  std::size_t matched = 0;
  std::size_t out_of = 0;

  [[nodiscard]] bool is_below(Score other) const;
};

[[nodiscard]] Score score(std::size_t old_count, std::span<const Match> matches);

}  // namespace plumbline::playground
