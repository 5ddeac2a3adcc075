// Code points, normal forms and previews. Every `std::string_view` here must be UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "common/oracle.h"

namespace plumbline::oracles::playground {

/// The list in PLAYGROUND-1.
inline constexpr std::u32string_view whitespace =
    U" \t\n\v\f\r\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A"
    U"\u2028\u2029\u202F\u205F\u3000\uFEFF";

std::u32string decode(std::string_view text);
std::string encode(std::u32string_view text);

/// PLAYGROUND-1.
std::u32string normal_form(std::string_view content);

/// PLAYGROUND-10, with ICU's clusters. ICU joins Indic conjuncts, which Unicode 15.0 does not, so
/// this is wrong for a cut that falls inside one.
std::string preview(std::string_view content, Notes& notes);

}  // namespace plumbline::oracles::playground
