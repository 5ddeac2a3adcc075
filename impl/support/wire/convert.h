// Internal. Cases share no type with the cores, so each component's values are copied across.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::protocol {

template <class T, class Convert>
[[nodiscard]] auto convert(const std::vector<T>& values, Convert one) {
  std::vector<std::invoke_result_t<Convert, const T&>> converted;
  converted.reserve(values.size());
  for (const T& value : values) converted.push_back(one(value));
  return converted;
}

[[nodiscard]] inline std::string code_of(const Error& error) {
  return std::string(name(error.code));
}

}  // namespace plumbline::protocol
