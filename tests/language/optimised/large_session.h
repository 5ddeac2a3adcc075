// Holds a session to the model, on calls that are written out.
#pragma once

#include "language/oracle.h"
#include "language/wire/reference.h"
#include "support/large.h"

namespace plumbline::language {

namespace wire = cases::language;
using Calls = oracles::Case<oracles::Language>;

inline testing::AssertionResult agrees(const Calls& calls) {
  const std::string said = support::disagreement<oracles::Language, protocol::Language>(calls);
  return testing::AssertionResult(said.empty()) << said;
}

/// Adds a request about document 0, a reply with these items, and a look at the session.
inline void add_reply(Calls& calls, wire::Items items) {
  const auto lane = static_cast<wire::Lane>(items.index() - 1);
  wire::Question question{lane};
  if (lane != wire::Lane::Tokens) question.position.emplace();
  calls.emplace_back(wire::Request{0, 0, 1, question});
  calls.emplace_back(wire::Reply{0, std::move(items)});
  calls.emplace_back(wire::Show{});
}

}  // namespace plumbline::language
