#include "plumbcheck/conform/numbers.h"

#include <cmath>

#include <fmt/format.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view box_start = R"({"<whole number>":")";
constexpr std::string_view box_end = R"("})";

bool is_large(std::string_view number) {
  return text::to_count(number.substr(number.starts_with('-') ? 1 : 0)) &&
         !text::to_integer<std::int64_t>(number);
}

}  // namespace

std::string with_large_numbers_boxed(std::string_view json) {
  std::string boxed;
  while (!json.empty()) {
    std::size_t size = std::min(json.find_first_not_of("0123456789+-.eE"), json.size());
    if (json.front() == '"') {
      for (size = 1; size < json.size() && json[size] != '"';) size += json[size] == '\\' ? 2U : 1U;
      ++size;
    }
    const std::string_view token = json.substr(0, std::max<std::size_t>(size, 1));
    json.remove_prefix(token.size());
    if (is_large(token)) {
      boxed.append(box_start).append(token).append(box_end);
    } else {
      boxed += token;
    }
  }
  return boxed;
}

std::string with_large_numbers_unboxed(std::string json) {
  for (auto at = json.find(box_start); at != std::string::npos; at = json.find(box_start, at + 1)) {
    const std::size_t first = at + box_start.size();
    const std::string digits = json.substr(first, json.find(box_end, first) - first);
    // Shrinking may have cut them short.
    if (is_large(digits) || text::to_integer<std::int64_t>(digits)) {
      json.replace(at, box_start.size() + digits.size() + box_end.size(), digits);
    }
  }
  return json;
}

Json as_whole_if_it_is(double number) {
  if (number != std::trunc(number)) return number;
  return parse_json(with_large_numbers_boxed(fmt::format("{:.0f}", number + 0.0))).value_or(number);
}

}  // namespace plumbline::evidence
