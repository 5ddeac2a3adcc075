// The one header that a test or a benchmark needs for the harness and the standard containers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "support/program.h"
#include "support/property.h"

namespace plumbline {

using support::covers;
using support::ExitsWith;
using support::must;
using support::Succeeds;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline void PrintTo(Code code, std::ostream* out) { *out << name(code); }

/// It doubles, since a loop over each piece is slow without optimisation.
inline std::string repeated(std::string_view piece, std::size_t count) {
  std::string text(piece);
  const std::size_t size = piece.size() * count;
  while (text.size() < size) text.append(text, 0, size - text.size());
  text.resize(size);
  return text;
}

/// For a `Result`.
MATCHER_P(IsRefused, code, "") {
  if (arg) return false;
  *result_listener << name(arg.error().code) << ": " << arg.error().message;
  return arg.error().code == code;
}

}  // namespace plumbline
