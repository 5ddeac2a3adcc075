// What a component's oracle supplies. Comparing, shrinking, property tests, structured fuzzers,
// vectors and replay are all written once against this.
#pragma once

#include <bitset>
#include <concepts>
#include <cstddef>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"

namespace plumbline::oracles {

/// What a model noticed while it answered.
struct Notes {
  /// The numbers of the requirements that decided an answer: 14 stands for FLOW-14 in flow.
  std::bitset<64> requirements;
  /// The classes of case reached, such as "void call in a span". They name string literals.
  std::set<std::string_view> classes;

  void cite(std::size_t requirement) { requirements.set(requirement); }
  void reach(std::string_view name) { classes.insert(name); }
};

template <class O>
using Operation = typename O::Component::Operation;
template <class O>
using Answer = typename O::Component::Answer;
template <class O>
using Case = std::vector<Operation<O>>;

template <class O>
concept Oracle = requires(typename O::Model model, const Operation<O>& operation, Choices& choices,
                          Notes& notes) {
  // A fresh model answers one case, an operation at a time.
  { model.apply(operation, notes) } -> std::same_as<Answer<O>>;
  { O::generate(choices) } -> std::same_as<Case<O>>;
  // Strictly simpler forms of one operation, the boldest first, so that shrinking ends.
  { O::simplify(operation) } -> std::same_as<std::vector<Operation<O>>>;
  // A sample of generated cases that misses one of these classes has checked too little.
  { O::classes() } -> std::same_as<std::span<const std::string_view>>;
};

}  // namespace plumbline::oracles
