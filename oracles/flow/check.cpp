#include "flow/check.h"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

#include "flow/span.h"

namespace plumbline::oracles::flow {
namespace {

constexpr std::uint32_t most_bodies = 256;
constexpr std::uint32_t most_calls = 65'535;

/// `[a][b]` says whether body `a` is body `b`, or leads to it by references that resolve.
using Paths = std::vector<std::bitset<most_bodies>>;

Paths paths_of(const std::vector<Body>& bodies) {
  Paths paths(bodies.size());
  for (std::size_t from = 0; from < bodies.size(); ++from) {
    paths[from].set(from);
    for (const Call& call : bodies[from]) {
      if (!is_branch_or_loop(op_of(call))) continue;
      for (const std::uint8_t target : references(call)) {
        if (resolves(target, bodies.size())) paths[from].set(target);
      }
    }
  }
  // Warshall's transitive closure.
  for (std::size_t via = 0; via < bodies.size(); ++via) {
    for (auto& row : paths) {
      if (row.test(via)) row |= paths[via];
    }
  }
  return paths;
}

/// The codes of one call's problems, in the order of FLOW-19's table.
std::vector<std::string> problems_at(const Check& program, const Paths& paths, std::size_t body,
                                     std::size_t index, Notes& notes) {
  const Call& call = program.bodies[body][index];
  if (is_refused(op_of(call))) {
    notes.cite(5);
    notes.reach("check finds a refused call");
    return {"UnhandledControlFlow"};
  }

  std::vector<std::string> codes;
  if (is_conditional_loop(op_of(call))) {
    notes.cite(10);
    const auto start = span_start(program.dialect, program.bodies[body], index);
    if (const auto* code = std::get_if<std::string>(&start)) {
      notes.cite(11);
      notes.reach("check finds a bad span");
      codes.push_back(*code);
    }
  }

  const auto resolved = [&](std::uint8_t target) { return resolves(target, paths.size()); };
  if (!std::ranges::all_of(references(call), resolved)) {
    notes.cite(8);
    notes.reach("check finds a bad reference");
    codes.emplace_back("UnresolvedBody");
  }

  const auto leads_back = [&](std::uint8_t target) {
    return resolved(target) && paths[target].test(body);
  };
  if (std::ranges::any_of(references(call), leads_back)) {
    notes.reach("check finds a cycle");
    codes.emplace_back("RecursionDepth");
  }
  return codes;
}

}  // namespace

/// FLOW-1 and FLOW-4
std::optional<Fault> size_fault(const std::vector<Body>& bodies, Notes& notes) {
  if (bodies.size() >= most_bodies) notes.cite(1);
  if (bodies.size() > most_bodies) return Fault{.code = "Limit", .body = most_bodies};
  for (std::uint32_t body = 0; body < bodies.size(); ++body) {
    if (bodies[body].size() >= most_calls) notes.cite(1);
    if (bodies[body].size() > most_calls) {
      return Fault{.code = "Limit", .body = body, .call = most_calls};
    }
  }
  if (bodies.empty()) {
    notes.cite(4);
    return Fault{.code = "MissingEntryBody"};
  }
  return std::nullopt;
}

/// FLOW-19
cases::flow::Checked check(const Check& program, Notes& notes) {
  notes.cite(19);
  if (const auto fault = size_fault(program.bodies, notes)) return {.problems = {*fault}};

  cases::flow::Checked checked;
  const Paths paths = paths_of(program.bodies);
  for (std::uint32_t body = 0; body < program.bodies.size(); ++body) {
    for (std::uint32_t call = 0; call < program.bodies[body].size(); ++call) {
      for (const std::string& code : problems_at(program, paths, body, call, notes)) {
        checked.problems.push_back({.code = code, .body = body, .call = call});
      }
    }
  }
  if (checked.problems.empty()) notes.reach("check finds nothing");
  return checked;
}

}  // namespace plumbline::oracles::flow
