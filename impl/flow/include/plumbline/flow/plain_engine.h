// The reference engine, written to be read beside spec/flow.md. Its code is core/plain_engine.h.
#pragma once

#include <concepts>
#include <type_traits>

#include "plumbline/flow/dialect.h"
#include "plumbline/flow/internal/plain_engine.h"
#include "plumbline/flow/program.h"

namespace plumbline::flow {

/// FLOW-29: does what `run` in engine.h does, with the same outcome, calls to the dialect and
/// events. It is many times slower, and quicker to compile.
///
///     IntegerDialect dialect{{.constants = listing.constants}};
///     const auto outcome = run_plain(listing.program, dialect, {.iteration_cap = 1000});
///
/// The program must not change during the run. Runs may go on in several threads at once, each with
/// its own dialect and observer.
template <Dialect D, class O = Observer>
  requires std::derived_from<std::remove_cvref_t<O>, Observer>
[[nodiscard]] Outcome<typename D::Value, typename D::Error> run_plain(const Program& program,
                                                                      D& dialect,
                                                                      const Limits& limits = {},
                                                                      O&& observer = {}) {
  return internal::PlainEngine<D, std::remove_reference_t<O>>(program, dialect, observer, limits)
      .run();
}

}  // namespace plumbline::flow
