#include "plumbcheck/conform/simplify_json.h"

#include <cmath>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// Each is a copy of the whole, so a large value would otherwise take quadratic memory.
constexpr std::size_t most_forms = 400;

std::vector<Json> simpler(const Json& value);

/// Without each half, then each quarter, and so on.
template <class List, class Add>
void drop_runs(const List& items, Add add) {
  for (std::size_t length = items.size(), count = 0; length > 0; length /= 2) {
    for (std::size_t first = 0; first + length <= items.size() && ++count < most_forms / 2;
         first += length) {
      List rest = items;
      const auto start = rest.begin() + static_cast<std::ptrdiff_t>(first);
      rest.erase(start, start + static_cast<std::ptrdiff_t>(length));
      add(std::move(rest));
    }
  }
}

/// The gaps halve, so that greedy shrinking finds a threshold by bisection.
template <class Number>
std::vector<Json> nearer_zero(Number value) {
  std::vector<Json> nearer;
  for (Number gap = value; gap != 0; gap /= 2) nearer.emplace_back(value - gap);
  return nearer;
}

std::vector<Json> simpler_texts(const std::string& text) {
  std::vector<Json> forms;
  // 64-bit integers travel as decimal strings.
  if (const auto number = text::to_integer<std::int64_t>(text)) {
    for (const Json& nearer : nearer_zero(*number)) forms.emplace_back(to_text(nearer));
    return forms;
  }
  drop_runs(text, [&](std::string rest) {
    if (text::is_valid(rest)) forms.emplace_back(std::move(rest));
  });
  return forms;
}

void add_with_simpler_members(const Json& whole, bool is_an_operation, std::vector<Json>& forms) {
  for (std::size_t place = 0; const auto& [key, member] : whole.items()) {
    const std::size_t at = place++;
    if (forms.size() >= most_forms || (is_an_operation && key == "op")) continue;
    for (Json& form : simpler(member)) {
      Json& copy = forms.emplace_back(whole);
      (copy.is_array() ? copy[at] : copy[key]) = std::move(form);
    }
  }
}

std::vector<Json> simpler(const Json& value) {
  if (value.is_string()) return simpler_texts(value.get<std::string>());
  if (value.is_number_unsigned()) return nearer_zero(value.get<std::uint64_t>());
  if (value.is_number_integer()) return nearer_zero(value.get<std::int64_t>());
  std::vector<Json> forms;
  if (value == true) forms.emplace_back(false);
  if (value.is_number_float()) {
    const double whole = std::trunc(value.get<double>());
    forms.emplace_back(std::abs(whole) < 1e18 ? static_cast<std::int64_t>(whole) : 0);
  }
  if (value.is_array()) {
    drop_runs(value.get<Json::array_t>(),
              [&](Json::array_t rest) { forms.emplace_back(std::move(rest)); });
  }
  if (value.is_structured()) add_with_simpler_members(value, false, forms);
  return forms;
}

}  // namespace

std::vector<Json> simpler_operations(const Json& operation) {
  std::vector<Json> forms;
  add_with_simpler_members(operation, true, forms);
  return forms;
}

}  // namespace plumbline::evidence
