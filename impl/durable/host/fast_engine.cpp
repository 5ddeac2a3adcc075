#include "durable/host/fast_engine.h"

#include "plumbline/flow/engine.h"

namespace plumbline::host {

flow::internal::BuiltinOutcome fast_engine(durable::Dialect& dialect, const flow::Limits& limits,
                                           const flow::internal::Tracer& tracer) {
  return flow::run(dialect.listing.program, dialect, limits, tracer);
}

}  // namespace plumbline::host
