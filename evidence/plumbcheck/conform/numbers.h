// Keeps the numbers of a user's contract exact (PROTOCOL-14).
//
// The JSON library rounds a whole number past 64 bits, and takes -1 for 2^64 - 1. So inside the
// runner one past 2^63 is an object that holds its digits. Everywhere outside, it is a number.
#pragma once

#include "json/json.h"

namespace plumbline::evidence {

/// Both take and give the text of some JSON.
[[nodiscard]] std::string with_large_numbers_boxed(std::string_view json);
[[nodiscard]] std::string with_large_numbers_unboxed(std::string json);

/// Of a number with a fraction or an exponent: the whole number that it is, if it is one.
[[nodiscard]] Json as_whole_if_it_is(double number);

}  // namespace plumbline::evidence
