// Property tests: RapidCheck draws and shrinks choice bytes, from which a generator makes a case.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "support/differential.h"

namespace plumbline::support {

using Bytes = std::vector<std::uint8_t>;

struct Sampling {
  /// Turns the numbers that the property cites in its notes into ids.
  std::string_view component;
  /// A sample that misses one of these has checked too little.
  std::span<const std::string_view> classes;
  std::size_t cases = by_profile(1'000, 5'000, 100'000);
};

/// The smallest bytes found for which `holds` is false. RC_PARAMS has no say.
[[nodiscard]] std::optional<Bytes> find_counterexample(
    const Sampling& sampling, const std::function<bool(oracles::Choices&, oracles::Notes&)>& holds);

/// Fails the test with the objection to the smallest counterexample. An empty text is no objection.
void for_all(const Sampling& sampling,
             const std::function<std::string(oracles::Choices&, oracles::Notes&)>& objection);

/// The model and each reference give the same answers to every generated case.
template <oracles::Oracle O, class... References>
void expect_agreement(std::size_t cases = Sampling{}.cases) {
  // The sanitized and the optimised build meet the same cases.
  use_sample("generated/" + std::string(O::Component::name));
  const auto bytes =
      find_counterexample({oracles::cited_as<typename O::Component>(), O::classes(), cases},
                          [](oracles::Choices& choices, oracles::Notes& notes) {
                            return agrees<O, References...>(O::generate(choices), notes);
                          });
  if (!bytes) return;
  oracles::Choices choices(*bytes);
  ADD_FAILURE() << explain_disagreement<O, References...>(O::generate(choices));
}

}  // namespace plumbline::support
