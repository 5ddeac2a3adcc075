// Finds the functions and classes through which a check asserts (EVIDENCE-22).
#pragma once

#include "plumbcheck/report/site.h"

namespace plumbline::evidence {

/// The definitions with an assertion that the code at the place names, at any remove. It looks in
/// that file and in the tests' headers that it includes. The nearest come first.
[[nodiscard]] std::vector<Place> asserting_helpers(const Place& place, Site& site);

}  // namespace plumbline::evidence
