// Every component's oracle, seen through JSON, so that `plumbcheck` needs to know none of them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "json/json.h"

namespace plumbline::oracles {

struct Expectation {
  Json answer;
  std::vector<std::string> requirements;
  /// The classes of case that the operation is in. They name string literals.
  std::set<std::string_view> classes{};
  /// Further answers that are right too. Only a user's model gives any.
  std::vector<Json> also{};
};

struct JsonOracle {
  std::string_view component;
  /// The model's answer to each operation of a case.
  Result<std::vector<Expectation>> (*expect)(const std::vector<Json>& operations);
  /// The one spelling of an answer, so that equal answers are equal JSON.
  Result<Json> (*canonical)(const Json& operation, const Json& answer);
  /// Offers nothing for an operation that it cannot read.
  std::vector<Json> (*simplify)(const Json& operation);
  std::vector<Json> (*generate)(std::span<const std::uint8_t> choices);
  std::string (*schema)(std::string_view component);
};

/// As "flow, lesson".
[[nodiscard]] std::string component_names();

/// `UnknownName` if there is none.
[[nodiscard]] Result<JsonOracle> find_oracle(std::string_view component);

}  // namespace plumbline::oracles
