// Internal. Digests by which texts are told apart, and sources compared, without being kept.
// Stores hold them, so they never change.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "plumbline/playground/match.h"

namespace plumbline::playground {

[[nodiscard]] std::uint64_t digest_of_bytes(std::string_view bytes);

/// Of a prompt's normal form.
[[nodiscard]] inline std::uint64_t digest_of_text(std::string_view content) {
  return digest_of_bytes(normal_form(content));
}

/// The digests of a source's lines, in order. Of a long source it has only the smallest, which are
/// then the same sample in any two.
using Sketch = std::vector<std::uint32_t>;

[[nodiscard]] Sketch sketch_of(std::string_view source);

/// PLAYGROUND-26. It is 0 if either is empty.
[[nodiscard]] Score likeness_of(const Sketch& one, const Sketch& other);

}  // namespace plumbline::playground
