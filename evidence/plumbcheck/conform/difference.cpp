#include "plumbcheck/conform/difference.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/conform/numbers.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// An answer's keys may be data, and so without end.
constexpr std::size_t most_paths = 16;

bool is_digits(const std::string& text) { return text::to_count(text).has_value(); }
bool is_a_count(const Json& value) {
  return value.is_number() || (value.is_string() && is_digits(value.get<std::string>()));
}

std::string text_of(const Json& value) {
  return (value.is_string() ? value.get<std::string>() : to_text(value)).substr(0, 100);
}

void gather_codes(const Json& value, std::vector<std::string>& codes) {
  if (!value.is_structured()) return;
  if (value.contains("code")) codes.push_back(text_of(value["code"]));
  if (const auto error = value.find("error");
      error != value.end() && !error->is_null() && !error->contains("code")) {
    codes.push_back(error->is_string() ? text_of(*error) : "error");
  }
  for (const Json& member : value) gather_codes(member, codes);
}

}  // namespace

std::vector<std::string> codes_in(const Json& answer) {
  std::vector<std::string> codes;
  gather_codes(answer, codes);
  return codes;
}

Difference::Difference(const Json& expected, const Json& actual) { compare(expected, actual, ""); }

void Difference::compare(const Json& a, const Json& b, const std::string& path) {
  if (a == b) return;
  const auto has_index = [](const Json& object) {
    return !object.empty() && is_digits(object.begin().key());
  };
  if (a.is_object() && b.is_object() && !has_index(a) && !has_index(b)) {
    const auto below = [&](const std::string& key) {
      return path.empty() ? key : path + "." + key;
    };
    for (const auto& [key, value] : a.items()) compare(value, b.value(key, Json()), below(key));
    for (const auto& [key, value] : b.items()) {
      if (!a.contains(key)) compare(Json(), value, below(key));
    }
  } else if (a.is_array() && b.is_array() && a.size() == b.size() && a[0].is_object()) {
    // Only the first, since whatever follows a wrong step differs in every way.
    const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin());
    compare(*left, *right, path + "[]");
  } else {
    if (paths.size() < most_paths) paths.insert(path.empty() ? "." : path.substr(0, 100));
    is_only_counts &= is_a_count(a) && is_a_count(b);
  }
}

Json differing_part(const Json& answer, const Json& other) {
  if (!answer.is_object() || !other.is_object()) return answer;
  Json part = Json::object();
  for (const auto& [key, value] : answer.items()) {
    if (!other.contains(key)) {
      part[key] = value;
    } else if (value != other[key]) {
      part[key] = differing_part(value, other[key]);
    }
  }
  return part;
}

/// `Json::diff` would take quadratic time over a long trace.
std::string first_difference(const Json& a, const Json& b) {
  if (a.is_array() && b.is_array()) {
    const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    const std::string index = fmt::format("[{}]", left - a.begin());
    return left == a.end() || right == b.end() ? index : index + first_difference(*left, *right);
  }
  if (!a.is_object() || !b.is_object()) return {};
  for (const auto& [one, other] : {std::pair(&a, &b), {&b, &a}}) {
    for (const auto& [key, value] : one->items()) {
      if (!other->contains(key)) return "." + key;
      if (value != (*other)[key]) return "." + key + first_difference(value, (*other)[key]);
    }
  }
  return {};
}

bool extends(const Json& larger, const Json& smaller) {
  if (!larger.is_object() || !smaller.is_object()) return false;
  bool goes_on = false;
  for (const auto& [key, list] : larger.items()) {
    const Json start = smaller.value(key, Json::array());
    if (!list.is_array() || !start.is_array()) continue;
    if (std::mismatch(start.begin(), start.end(), list.begin(), list.end()).first != start.end()) {
      return false;
    }
    goes_on |= list.size() > start.size();
  }
  return goes_on;
}

std::string abridged(const Json& json) {
  constexpr std::size_t most = 400;
  std::string text = with_large_numbers_unboxed(to_text(json));
  if (text.size() <= most) return text;
  return fmt::format("{}... ({} bytes)", text.substr(0, text::valid_length(text.substr(0, most))),
                     text.size());
}

}  // namespace plumbline::evidence
