// Programs as text. See FLOW-23 and FLOW-24 in spec/flow.md.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/flow/program.h"

namespace plumbline::flow {

/// A place in a listing, in lines and characters from 1.
struct Location {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  bool operator==(const Location&) const = default;
};

/// A program, with the tables that its immediates point into and the way back to its text.
struct Listing {
  Program program;
  std::vector<std::int64_t> constants;
  std::vector<std::string> texts;
  /// The names of the variables and bodies, by index.
  std::vector<std::string> variables;
  std::vector<std::string> labels;
  /// Where each call was written, indexed as `program` is.
  std::vector<std::vector<Location>> locations;
};

/// The code is `Syntax` or `Limit`. The message leaves the location to the caller.
struct ListingError : Error {
  Location at;
};

/// Reads UTF-8 text in the words of `vocabulary`. The result keeps no reference to either.
[[nodiscard]] std::expected<Listing, ListingError> parse_listing(std::string_view text,
                                                                 const Vocabulary& vocabulary);

}  // namespace plumbline::flow
