// Holds a core to its model inside a check: property tests and fuzzers share this.
#pragma once

#include <string>
#include <vector>

#include "common/compare.h"
#include "support/record.h"
#include "wire/codec.h"

namespace plumbline::support {

/// These two take walks, so that no fuzz target has to compile the JSON library.
void save_walks(std::string_view component, const std::vector<cases::Walk>& operations,
                std::vector<std::string> requirements);
[[nodiscard]] std::string describe_disagreement(cases::Walk operation, cases::Walk expected,
                                                cases::Walk actual);

/// How many cases reached each requirement, by the notes that each left.
class ReachCounts {
 public:
  void add(const oracles::Notes& notes);
  /// Puts them in the record.
  void keep(std::string_view component) const;

 private:
  std::vector<std::uint64_t> counts_ =
      std::vector<std::uint64_t>(oracles::Notes{}.requirements.size());
};

template <oracles::Oracle O>
void save_operations(const oracles::Case<O>& operations,
                     std::vector<std::string> requirements = {}) {
  std::vector<cases::Walk> walks;
  walks.reserve(operations.size());
  for (const auto& operation : operations) walks.push_back(O::Component::walk(operation));
  save_walks(O::Component::name, walks, std::move(requirements));
}

/// "the core", or "the plain engine" where a component has several.
template <class Reference>
std::string label_of() {
  if constexpr (requires { Reference::engine; }) {
    return "the " + std::string(Reference::engine) + " engine";
  } else {
    return "the core";
  }
}

/// Whether every one of the references answers as the model does.
template <oracles::Oracle O, class... References>
bool agrees(const oracles::Case<O>& operations, oracles::Notes& notes) {
  if (saves_each_case()) save_operations<O>(operations);
  return (!oracles::compare<O, References>(operations, notes) && ...);
}

/// Takes the first reference that disagrees on a case. Shrinks the case, saves it, blames its
/// requirements, and describes it.
template <oracles::Oracle O, class Reference, class... Others>
std::string explain_disagreement(const oracles::Case<O>& operations) {
  using Component = typename O::Component;
  if (wants_only_a_verdict()) return "it disagrees with the model";
  save_operations<O>(operations);  // Shrinking may crash.
  oracles::Notes ignored;
  const auto found = oracles::compare<O, Reference>(operations, ignored);
  if constexpr (sizeof...(Others) > 0) {
    if (!found) return explain_disagreement<O, Others...>(operations);
  }
  if (!found) return "they disagreed on a case once, and agreed the second time";
  const auto smallest = oracles::shrunk<O, Reference>(*found);
  const auto suspects = oracles::requirement_ids(oracles::cited_as<Component>(), smallest.notes);
  blame(suspects);
  save_operations<O>(smallest.operations, suspects);
  return label_of<Reference>() + describe_disagreement(Component::walk(smallest.operations.back()),
                                                       Component::walk(smallest.expected),
                                                       Component::walk(smallest.actual));
}

}  // namespace plumbline::support
