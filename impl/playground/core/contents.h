// Internal. What the resolver and a project share: prompts as the matcher takes them, and scores.
#pragma once

#include <string_view>
#include <vector>

#include "plumbline/playground/match.h"

namespace plumbline::playground::internal {

/// PLAYGROUND-6 and PLAYGROUND-26
inline constexpr Score enough_in_place = {3, 5};
inline constexpr Score enough_anywhere = {2, 5};

/// The views point into `prompts`.
template <class Prompt>
[[nodiscard]] std::vector<std::string_view> contents_of(const std::vector<Prompt>& prompts) {
  std::vector<std::string_view> contents;
  contents.reserve(prompts.size());
  for (const Prompt& prompt : prompts) contents.emplace_back(prompt.content);
  return contents;
}

}  // namespace plumbline::playground::internal
