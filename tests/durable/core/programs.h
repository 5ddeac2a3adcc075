// Programs for the tests of durable flows.
#pragma once

#include "durable/core/runner.h"
#include "support/test.h"

namespace plumbline::checkpoint {

/// With its variables at 0.
[[nodiscard]] inline durable::Program program_of(std::string_view listing) {
  const flow::Listing parsed = must(flow::parse_listing(listing, host::durable_vocabulary));
  return {std::string(listing), parsed, {parsed.constants}};
}

/// Of a run that has been started, and has taken no step.
[[nodiscard]] inline durable::History bound_to(const durable::Program& program,
                                               const flow::Limits& limits = {}) {
  durable::History history;
  history.own.flow.emplace().digest = program.digest();
  history.add(durable::History::Note::Program, program.to_fields());
  history.add(durable::History::Note::Start, durable::Start{{}, limits, {}}.to_fields());
  return history;
}

}  // namespace plumbline::checkpoint
