#include "durable/wire/cases.h"

#include <algorithm>

namespace plumbline::cases {

bool durable::is_variable(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

bool durable::is_command(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

template struct Forms<durable::Operation, durable::Answer>;

}  // namespace plumbline::cases
