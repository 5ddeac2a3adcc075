#include "plumbcheck/conform/verdict.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/conform/difference.h"

namespace plumbline::evidence {
namespace {

/// Of two long lists, leaves the few items from their first difference on, after a count of those
/// before.
void cut_lists(Json& a, Json& b) {
  if (a.is_object() && b.is_object()) {
    for (const auto& [key, value] : a.items()) {
      if (b.contains(key)) cut_lists(value, b[key]);
    }
  }
  if (!a.is_array() || !b.is_array()) return;
  const auto same = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  for (Json* list : {&a, &b}) {
    auto& items = list->get_ref<Json::array_t&>();
    if (const auto after = std::ssize(items) - same - 3; after > 1) {
      items.resize(static_cast<std::size_t>(same + 3));
      items.emplace_back(fmt::format("... {} more", after));
    }
    if (same <= 3) continue;
    items.erase(items.begin() + 1, items.begin() + same);
    items[0] = fmt::format("... {} alike", same);
  }
}

}  // namespace

std::string as_word(std::string_view text) {
  std::string word;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    word += byte <= ' ' || byte > '~' || std::string_view("#%*,=").contains(c)
                ? fmt::format("%{:02X}", byte)
                : std::string(1, c);
  }
  return word;
}

std::string Signature::to_text() const {
  std::string text =
      fmt::format("{} {} expected={}", result_names[std::to_underlying(kind)], op, expected_code);
  if (kind == Kind::Wrong) {
    text += fmt::format(" actual={} at={}", actual_code, fmt::join(paths, ","));
  }
  return text;
}

std::string Signature::describe() const {
  const std::string start = fmt::format("{} {}", result_names[std::to_underlying(kind)], op);
  if (kind != Kind::Wrong) {
    return expected_code == no_code ? start : start + ", where " + expected_code + " was due";
  }
  const std::string places = fmt::format("at {}", fmt::join(paths, ", "));
  if (expected_code == actual_code) {
    return fmt::format("{}{} {}", start, expected_code == no_code ? "" : " (" + expected_code + ")",
                       places);
  }
  if (actual_code == no_code) {
    return fmt::format("{}: no {}, {}", start, expected_code == "error" ? "refusal" : expected_code,
                       places);
  }
  return fmt::format("{}: {}{}, {}", start, actual_code,
                     expected_code == no_code ? " unasked" : " for " + expected_code, places);
}

/// PROTOCOL-8
void Verdict::sign(Kind result) {
  signature = {result, as_word(operations.back().value("op", ""))};
  const std::vector<std::string> wanted =
      result == Kind::Skipped ? std::vector<std::string>() : codes_in(expected);
  const std::vector<std::string> given =
      result == Kind::Wrong ? codes_in(actual) : std::vector<std::string>();
  // Of several codes, the first that differs; or if none does, the first.
  auto [left, right] = std::ranges::mismatch(wanted, given);
  if (wanted == given) std::tie(left, right) = std::pair(wanted.begin(), given.begin());
  if (left != wanted.end()) signature.expected_code = as_word(*left);
  if (right != given.end()) signature.actual_code = as_word(*right);
  if (result != Kind::Wrong) return;
  for (const std::string& path : Difference(expected, actual).paths) {
    signature.paths.insert(as_word(path));
  }
}

bool Verdict::is_only_a_count() const {
  return has_the_right_outcome() && Difference(expected, actual).is_only_counts;
}

std::pair<std::string, std::string> differing_sides(const Json& expected, const Json& actual) {
  if (expected == actual) return {abridged(expected), "the same"};
  Json left = differing_part(expected, actual);
  Json right = differing_part(actual, expected);
  cut_lists(left, right);
  return {abridged(left), abridged(right)};
}

std::pair<std::string, std::string> Verdict::sides() const {
  return kind() == Kind::Wrong ? differing_sides(expected, actual)
                               : std::pair(abridged(expected), actual.get<std::string>());
}

std::vector<std::string> Verdict::case_lines() const {
  constexpr std::size_t each_end = 4;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    if (i < each_end || i + each_end >= operations.size()) {
      lines.push_back(abridged(operations[i]));
    } else if (i == each_end) {
      lines.push_back(fmt::format("... {} more", operations.size() - (2 * each_end)));
    }
  }
  return lines;
}

std::string Verdict::describe() const {
  const std::vector<std::string> lines = case_lines();
  std::string text;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    text += fmt::format("  {:9} {}\n", i == 0 ? "after" : "", lines[i]);
  }
  const auto [wanted, given] = sides();
  text +=
      fmt::format("  operation {}\n  expected  {}\n  actual    {}", lines.back(), wanted, given);
  if (kind() == Kind::Wrong && wanted.size() > 80) {
    text += "\n  differs at " + first_difference(expected, actual);
  }
  if (has_the_right_outcome() && expected.contains("error")) text += "\n  both are refusals";
  if (has_changed_though_refused) return text + "\n  it refused, and yet changed the state";
  if (!state) return text;
  if (state->first == state->second) return text + "\n  the state is then as it should be";
  const auto [should, became] = differing_sides(state->first, state->second);
  return text +
         fmt::format("\n  the state should then have {}\n  but it became {}", should, became);
}

}  // namespace plumbline::evidence
