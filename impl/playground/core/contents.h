// Internal. Prompts of any kind, as the matcher takes them.
#pragma once

#include <string_view>
#include <vector>

namespace plumbline::playground::internal {

/// The views point into `prompts`.
template <class Prompt>
[[nodiscard]] std::vector<std::string_view> contents_of(const std::vector<Prompt>& prompts) {
  std::vector<std::string_view> contents;
  contents.reserve(prompts.size());
  for (const Prompt& prompt : prompts) contents.emplace_back(prompt.content);
  return contents;
}

}  // namespace plumbline::playground::internal
