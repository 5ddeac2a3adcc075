// Holds a core to its model inside a check: property tests and fuzzers share this.
#pragma once

#include <string>
#include <vector>

#include "common/compare.h"
#include "support/record.h"

namespace plumbline::support {

/// Defined apart, for each component, so that no fuzz target has to compile the JSON library.
template <class Component>
struct Written {
  using Operation = typename Component::Operation;
  using Answer = typename Component::Answer;

  static void save(const std::vector<Operation>& operations, std::vector<std::string> requirements);
  static std::string disagreement(const Operation& operation, const Answer& expected,
                                  const Answer& actual);
};

template <oracles::Oracle O>
void save_operations(const oracles::Case<O>& operations,
                     std::vector<std::string> requirements = {}) {
  Written<typename O::Component>::save(operations, std::move(requirements));
}

template <oracles::Oracle O, class Reference>
bool agrees(const oracles::Case<O>& operations, oracles::Notes& notes) {
  if (saves_each_case()) save_operations<O>(operations);
  return !oracles::compare<O, Reference>(operations, notes);
}

/// Shrinks a case on which they disagree, saves it, blames its requirements, and describes it.
template <oracles::Oracle O, class Reference>
std::string explain_disagreement(const oracles::Case<O>& operations) {
  using Component = typename O::Component;
  save_operations<O>(operations);  // Shrinking may crash.
  oracles::Notes ignored;
  const auto found = oracles::compare<O, Reference>(operations, ignored);
  if (!found) return "they disagreed on a case once, and agreed the second time";
  const auto smallest = oracles::shrunk<O, Reference>(*found);
  const auto suspects = oracles::requirement_ids(Component::name, smallest.notes);
  blame(suspects);
  save_operations<O>(smallest.operations, suspects);
  return Written<Component>::disagreement(smallest.operations.back(), smallest.expected,
                                          smallest.actual);
}

}  // namespace plumbline::support
