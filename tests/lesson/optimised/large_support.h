// What the tests of large sizes share.
#pragma once

#include "support/large.h"

namespace plumbline::lesson {

inline std::string utf8(char32_t point) {
  const unsigned more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const unsigned lead = more == 0 ? 0 : 0xF80U >> more;
  std::string bytes(1, static_cast<char>(lead | (point >> (6 * more))));
  for (unsigned i = more; i-- > 0;) bytes += static_cast<char>(0x80U | ((point >> (6 * i)) & 63U));
  return bytes;
}

inline const std::string sound_line = "test:?|a|b|c|d\n";
/// What editing "a" to "e" makes of it.
inline const std::string edited_line = "test:?|e|b|c|d\n";

}  // namespace plumbline::lesson
