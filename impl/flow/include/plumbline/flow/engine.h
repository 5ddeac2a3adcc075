// Runs a program's control flow in any dialect. See spec/flow.md.
//
// This is the fast engine. plain_engine.h has the reference, which gives the same results.
#pragma once

#include <concepts>
#include <type_traits>

#include "plumbline/flow/dialect.h"
#include "plumbline/flow/internal/fast_engine.h"
#include "plumbline/flow/program.h"

namespace plumbline::flow {

/// Runs `program` until it ends or is refused.
///
///     IntegerDialect dialect{{.constants = listing.constants}};
///     const auto outcome = run(listing.program, dialect, {.iteration_cap = 1000});
///     if (outcome.fault) ...
///
/// It keeps no reference to its arguments and no state of its own, so runs may go on in several
/// threads at once, each with its own dialect and observer.
template <Dialect D, class O = Observer>
  requires std::derived_from<std::remove_cvref_t<O>, Observer>
[[nodiscard]] Outcome<typename D::Value, typename D::Error> run(const Program& program, D& dialect,
                                                                const Limits& limits = {},
                                                                O&& observer = {}) {
  return internal::FastEngine<D, std::remove_reference_t<O>>(dialect, observer, limits)
      .run(program);
}

}  // namespace plumbline::flow
