// Internal. JavaScript's whitespace (PLAYGROUND-1).
#pragma once

#include <string_view>

namespace plumbline::playground {

inline bool is_whitespace(char32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
  constexpr std::u32string_view others = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return (c >= 0x2000 && c <= 0x200A) || others.contains(c);
}

}  // namespace plumbline::playground
