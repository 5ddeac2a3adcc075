// Holds a core to its model inside a check: property tests and fuzzers share this.
#pragma once

#include <string>
#include <vector>

#include "cases/case_file.h"
#include "common/compare.h"
#include "support/record.h"

namespace plumbline::support {

template <oracles::Oracle O>
void save_operations(const oracles::Case<O>& operations,
                     std::vector<std::string> requirements = {}) {
  cases::StoredCase stored{
      "found", "A case that a check failed on", std::move(requirements), {}, {}};
  for (const auto& operation : operations) {
    stored.operations.push_back(O::Component::write(operation));
  }
  save_case(cases::format_case_file({std::string(O::Component::name), {stored}}));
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
  return "the core disagrees with the model\n  operation " +
         to_text(Component::write(smallest.operations.back())) + "\n  expected  " +
         to_text(Component::write(smallest.expected)) + "\n  actual    " +
         to_text(Component::write(smallest.actual));
}

}  // namespace plumbline::support
