#include "plumbline/flow/check.h"

#include <bitset>

#include "rules.h"

namespace plumbline::flow {
namespace {

using internal::Role;
using internal::role_of;
using BodySet = std::bitset<max_bodies>;

/// FLOW-19. The bodies that a call may enter. A refused call enters none.
BodySet named_by(const Call& call, const Vocabulary& vocabulary) {
  const Word& word = vocabulary[call.opcode];
  BodySet named;
  if (role_of(word) == Role::Refused) return named;
  for (const std::uint8_t body : std::span(call.immediates).first(word.bodies)) named.set(body);
  return named;
}

/// FLOW-19. For each body, itself and the bodies from which it can be reached: Warshall's closure.
std::vector<BodySet> ancestors(const Program& program, const Vocabulary& vocabulary) {
  std::vector<BodySet> above(program.size());
  for (std::size_t body = 0; body < program.size(); ++body) {
    BodySet named;
    for (const Call& call : program[body]) named |= named_by(call, vocabulary);
    above[body].set(body);
    for (std::size_t child = 1; child < program.size(); ++child) {
      if (named[child]) above[child].set(body);
    }
  }
  for (std::size_t via = 0; via < above.size(); ++via) {
    for (BodySet& set : above) {
      if (set[via]) set |= above[via];
    }
  }
  return above;
}

}  // namespace

/// FLOW-1 and FLOW-4
std::optional<Fault> internal::check_size(const Program& program) {
  if (program.size() > max_bodies) return Fault{Code::Limit, {max_bodies, 0}};
  for (std::uint32_t body = 0; body < program.size(); ++body) {
    if (program[body].size() > max_calls) return Fault{Code::Limit, {body, max_calls}};
  }
  if (program.empty()) return Fault{Code::MissingEntryBody, {}};
  return std::nullopt;
}

/// FLOW-19
std::vector<Fault> check(const Program& program, const Vocabulary& vocabulary) {
  if (const auto fault = internal::check_size(program)) return {*fault};

  BodySet enterable;
  for (std::size_t body = 1; body < program.size(); ++body) enterable.set(body);
  const std::vector<BodySet> above = ancestors(program, vocabulary);

  std::vector<Fault> problems;
  for (Position at; at.body < program.size(); ++at.body) {
    const Body& body = program[at.body];
    for (at.call = 0; at.call < body.size(); ++at.call) {
      const Role role = role_of(vocabulary[body[at.call].opcode]);
      if (role == Role::Refused) problems.push_back({Code::UnhandledControlFlow, at});
      if (role == Role::ConditionalLoop) {
        const auto start = condition_start(body, at.call, vocabulary);
        if (!start) problems.push_back({start.error(), at});
      }
      const BodySet named = named_by(body[at.call], vocabulary);
      if ((named & ~enterable).any()) problems.push_back({Code::UnresolvedBody, at});
      if ((named & enterable & above[at.body]).any()) {
        problems.push_back({Code::RecursionDepth, at});
      }
    }
  }
  return problems;
}

}  // namespace plumbline::flow
