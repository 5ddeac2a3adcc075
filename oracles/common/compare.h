// Holds an implementation to a model, on one case.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/oracle.h"
#include "common/shrink.h"

namespace plumbline::oracles {

/// The name that the ids of a component's requirements start with.
template <class Component>
constexpr std::string_view cited_as() {
  if constexpr (requires { Component::cited_as; }) return Component::cited_as;
  return Component::name;
}

/// The ids of the requirements that `notes` cites, such as "FLOW-14".
inline std::vector<std::string> requirement_ids(std::string_view component, const Notes& notes) {
  std::string prefix;
  for (const char letter : component) prefix += static_cast<char>(letter - 'a' + 'A');
  std::vector<std::string> ids;
  for (std::size_t number = 0; number < notes.requirements.size(); ++number) {
    if (notes.requirements[number]) ids.push_back(prefix + "-" + std::to_string(number));
  }
  return ids;
}

template <Oracle O>
struct Disagreement {
  /// The case, up to and including the operation on which they differ.
  Case<O> operations;
  Answer<O> expected;
  Answer<O> actual;
  /// What decided the model's answer to that operation: the suspects.
  Notes notes;
};

/// Has a fresh model and a fresh `Implementation` answer the case, and adds to `notes`.
template <Oracle O, class Implementation>
std::optional<Disagreement<O>> compare(const Case<O>& operations, Notes& notes) {
  typename O::Model model;
  Implementation implementation;
  for (auto operation = operations.begin(); operation != operations.end(); ++operation) {
    Notes latest;
    Answer<O> expected = model.apply(*operation, latest);
    Answer<O> actual = implementation.apply(*operation);
    if (actual != expected) {
      return Disagreement<O>{{operations.begin(), operation + 1}, expected, actual, latest};
    }
    notes.requirements |= latest.requirements;
    notes.classes.merge(latest.classes);
  }
  return std::nullopt;
}

template <Oracle O, class Implementation>
Disagreement<O> shrunk(Disagreement<O> smallest) {
  shrink(smallest.operations, O::simplify, [&](const Case<O>& candidate) {
    Notes ignored;
    const auto found = compare<O, Implementation>(candidate, ignored);
    if (found) smallest = *found;
    return found.has_value();
  });
  return smallest;
}

}  // namespace plumbline::oracles
