// What the large tests of this folder share.
#pragma once

#include "plumbline/playground/match.h"
#include "support/large.h"

namespace plumbline::playground {

using support::by_profile;
using Texts = std::vector<std::string>;

inline constexpr std::uint64_t past_8_bits = 400;
inline constexpr std::uint64_t past_16_bits = 100'000;
/// Leaves out the size that is further on, for a check that takes long at each.
inline constexpr std::uint64_t just_past_16_bits = 65'536 + 32;
inline constexpr std::uint64_t past_32_bits = std::uint64_t{1} << 33U;
inline constexpr std::uint64_t most_prompts = 2'000;
inline constexpr std::uint64_t most_prompt_bytes = std::uint64_t{256} << 10U;

/// For a dimension that is slow at its limit. The other profiles stop at `otherwise`.
inline support::Dimension limit_in_full(const std::string& name, std::uint64_t limit,
                                        std::uint64_t otherwise) {
  const std::uint64_t most = by_profile(otherwise, otherwise, limit);
  return {name, most, most == limit};
}

/// `most` is only what the check can afford.
inline void as_far_as(std::uint64_t most, const std::string& name,
                      const std::function<void(LargeCase&)>& check) {
  expect_at({name, most, false}, check);
}

/// For a dimension that is slow at 2^16: only the full profile goes past that, and only once.
inline void once_past_16_bits(const std::string& name,
                              const std::function<void(LargeCase&)>& check) {
  as_far_as(past_8_bits, name, check);
  if (by_profile(0, 0, 1) == 0 || testing::Test::HasFailure()) return;
  const std::array bytes = {static_cast<std::uint8_t>(support::seed())};
  LargeCase sample{just_past_16_bits, oracles::Choices(bytes)};
  SCOPED_TRACE(name + " at " + std::to_string(sample.size));
  check(sample);
  support::count_cases(1);
  support::note_reach(name, sample.size);
}

/// A smaller number, which a narrowed integer would take for this one if any would.
inline std::uint64_t wrapped(std::uint64_t number) {
  for (const unsigned bits : {32U, 16U, 8U}) {
    if (number >> bits != 0) return number % (std::uint64_t{1} << bits);
  }
  return 0;
}

/// Random, and in lower case.
inline std::string letters(LargeCase& sample, std::size_t count) {
  std::string all(count, 'a');
  std::uint64_t state = sample.choices.up_to(UINT32_MAX);
  for (char *at = all.data(), *end = at + count; at != end; ++at) {
    state = (state * 6'364'136'223'846'793'005U) + 1'442'695'040'888'963'407U;
    *at = static_cast<char>('a' + ((state >> 33U) % 26));
  }
  return all;
}

/// "before0after", "before1after" and so on.
inline Texts numbered(const std::string& before, std::size_t count, const std::string& after = "") {
  Texts texts(count, before);
  std::size_t number = 0;
  for (std::string& text : texts) text.append(std::to_string(number++)).append(after);
  return texts;
}

inline std::vector<std::string_view> views(const Texts& texts) {
  return {texts.begin(), texts.end()};
}

inline std::string same_as(std::size_t old) { return "old " + std::to_string(old); }

inline std::string near_to(std::size_t old, std::size_t distance, std::size_t length) {
  return same_as(old) + " at " + std::to_string(distance) + "/" + std::to_string(length);
}

/// "new", or as `same_as` and `near_to` put it.
inline std::string told(const Match& match) {
  if (!match.is_matched()) return "new";
  if (match.reason == Match::Reason::Content) return same_as(match.old_index);
  return near_to(match.old_index, match.distance, match.length);
}

/// The first number below `count` for which `holds` is false, or else `count`.
template <class Holds>
std::size_t holds_up_to(std::size_t count, Holds holds) {
  std::size_t number = 0;
  while (number < count && holds(number)) ++number;
  return number;
}

}  // namespace plumbline::playground
