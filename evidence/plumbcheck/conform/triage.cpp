#include "plumbcheck/conform/triage.h"

#include <algorithm>

#include "common/shrink.h"
#include "plumbcheck/conform/difference.h"

namespace plumbline::evidence {
namespace {

Without just(const Feature& feature) {
  Without one;
  one.add(feature);
  return one;
}

/// The case as the model can take it.
Case without_kills(const Case& operations, const Contract& contract) {
  Case plain;
  for (const Json& operation : operations) {
    plain.push_back(is_kill(operation) ? operation.value("during", Json{{"op", contract.show}})
                                       : operation);
  }
  return plain;
}

std::optional<Verdict> fails_alike(const Case& operations, const Signature& signature,
                                   Implementation& implementation) {
  auto verdicts = implementation.judge(operations);
  if (!verdicts) return std::nullopt;
  const auto found = std::ranges::find(*verdicts, signature, &Verdict::signature);
  return found == verdicts->end() ? std::nullopt : std::optional(std::move(*found));
}

/// Whether it took what it should have refused, and did not simply keep it beside the rest.
bool has_lost_something(const Verdict& failure) {
  return failure.state && failure.expected.contains("error") &&
         !extends(failure.state->second, failure.state->first);
}

/// Whether the failure lies only in fields that are conventions. It notes their features.
bool is_in_conventional_fields(Verdict& failure, const Without& conventions) {
  const auto paths_under = [&](const Without& without) {
    return Difference(without.as_compared(failure.expected), without.as_compared(failure.actual))
        .paths;
  };
  if (failure.kind() != Kind::Wrong || !paths_under(conventions).empty()) return false;
  for (const Feature* feature : conventions.features()) {
    if (paths_under(just(*feature)) != paths_under({})) failure.features.push_back(feature->name);
  }
  return true;
}

/// Whether the operation that failed needs a convention. It notes each feature that it needs.
bool needs_a_convention(Verdict& failure, const Contract& contract, const Json& operation,
                        const oracles::Expectation& right) {
  bool is_convention = false;
  bool is_about_texts = false;
  for (const Feature& feature : contract.features) {
    const bool is_refused_so = std::ranges::count(feature.codes, failure.signature.actual_code) > 0;
    const bool is_needed = feature.is_needed_by(operation, right) ||
                           (feature.is_kills && is_kill(failure.operations.back()));
    if (is_needed) failure.features.push_back(feature.name);
    is_convention |= feature.is_convention && (is_needed || is_refused_so);
    is_about_texts |= is_needed && !feature.unusual_texts.empty();
  }
  // Where a limit lies is a convention, but to lose something there breaks a promise.
  return is_convention && (is_about_texts || !has_lost_something(failure));
}

bool cites_only_conventions(const Verdict& failure, const Contract& contract) {
  return !failure.requirements.empty() &&
         std::ranges::all_of(failure.requirements, [&](const std::string& id) {
           const Requirement* cited = find(contract.requirements, id);
           return cited != nullptr && cited->is_convention;
         });
}

/// Whether it stops failing so once the conventions are taken out of the operations before the
/// last.
bool follows_from_a_convention(Verdict& failure, const Without& conventions,
                               Implementation& implementation) {
  const Contract& contract = implementation.contract();
  const Case before(failure.operations.begin(), failure.operations.end() - 1);
  if (std::ranges::all_of(before, [&](const Json& one) { return contract.is_query(one); }) ||
      std::ranges::any_of(before, is_kill)) {
    return false;
  }
  auto plainer = conventions.narrow(before, *contract.model);
  if (!plainer || plainer->needed == nullptr) return false;
  plainer->operations.push_back(failure.operations.back());
  if (auto alike = fails_alike(plainer->operations, failure.signature, implementation)) {
    alike->features = std::move(failure.features);
    if (alike->requirements.empty()) alike->requirements = failure.requirements;
    failure = std::move(*alike);
    return false;
  }
  failure.features.push_back(plainer->needed->name);
  return true;
}

/// Whether it agrees once the earlier operations that were rightly refused are left out.
bool follows_from_a_refusal(const Verdict& failure, Implementation& implementation) {
  Model& model = *implementation.contract().model;
  if (std::ranges::any_of(failure.operations, is_kill)) return false;
  const auto right = model.expect(failure.operations);
  Case accepted;
  for (std::size_t i = 0; right && i < right->size(); ++i) {
    const bool is_refused = (*right)[i].answer.contains("error") && i + 1 < right->size();
    if (!is_refused || implementation.contract().is_query(failure.operations[i])) {
      accepted.push_back(failure.operations[i]);
    }
  }
  if (!right || accepted.size() == right->size()) return false;
  const auto without_them = model.expect(accepted);
  if (!without_them || without_them->back().answer != right->back().answer) return false;
  const auto verdicts = implementation.judge(accepted);
  return verdicts &&
         (verdicts->back().agreed() || verdicts->back().operations.size() < accepted.size());
}

/// Gives the smallest failure, of those found in time, of which `is_alike` holds.
Verdict shrunk_while(Verdict failure, const Case& start, Implementation& implementation,
                     os::Clock::duration patience,
                     const std::function<bool(const Verdict&)>& is_alike) {
  Contract& contract = implementation.contract();
  const auto simplify = [&](const Json& operation) {
    return is_kill(operation) && operation.contains("during") ? Case{Json{{"op", "kill"}}}
                                                              : contract.model->simplify(operation);
  };
  const auto fails = [&](const Case& candidate) {
    const auto narrowed =
        implementation.without().narrow(without_kills(candidate, contract), *contract.model);
    if (!narrowed || narrowed->needed != nullptr) return false;
    auto verdicts = implementation.judge(candidate).value_or(std::vector<Verdict>());
    const auto verdict = std::ranges::find_if(verdicts, is_alike);
    if (verdict == verdicts.end()) return false;
    triage(*verdict, implementation);
    if (verdict->is_convention && !failure.is_convention) return false;
    failure = std::move(*verdict);
    return true;
  };
  // Each try at a hang would otherwise use up all of the time.
  implementation.hurry(std::chrono::milliseconds(500));
  if (start != failure.operations) fails(start);
  oracles::shrink(failure.operations, simplify, fails, patience);
  implementation.hurry(os::Clock::duration::max());
  return failure;
}

/// Showing the state cites all of it, but only what the case changed can be at fault.
void narrow_suspects(Verdict& failure, const Contract& contract) {
  if (failure.operations.back().value("op", "") != contract.show) return;
  const auto earlier = contract.model->expect(
      without_kills({failure.operations.begin(), failure.operations.end() - 1}, contract));
  if (!earlier) return;
  std::vector<std::string> changed = failure.requirements;
  std::erase_if(changed, [&](const std::string& id) {
    return std::ranges::none_of(*earlier, [&](const oracles::Expectation& one) {
      return std::ranges::count(one.requirements, id) > 0;
    });
  });
  if (!changed.empty()) failure.requirements = std::move(changed);
}

}  // namespace

/// PROTOCOL-13
void triage(Verdict& failure, Implementation& implementation) {
  if (failure.kind() == Kind::Skipped) return;
  const Contract& contract = implementation.contract();
  Without conventions;
  for (const Feature& feature : contract.features) {
    if (feature.is_convention) conventions.add(feature);
  }
  failure.features.clear();
  failure.is_convention = is_in_conventional_fields(failure, conventions);
  if (!failure.is_convention && !contract.features.empty()) {
    const Case plain = without_kills(failure.operations, contract);
    const auto right = contract.model->expect(plain);
    failure.is_convention =
        right && needs_a_convention(failure, contract, plain.back(), right->back());
    if (!failure.is_convention && !has_lost_something(failure)) {
      failure.is_convention = follows_from_a_convention(failure, conventions, implementation);
    }
  }
  failure.is_convention |= cites_only_conventions(failure, contract);
  // Whatever it was refused for, a call that is refused must change nothing.
  if (failure.is_convention &&
      (failure.has_changed_though_refused || follows_from_a_refusal(failure, implementation))) {
    failure.is_convention = false;
  }
}

/// PROTOCOL-8
Verdict shrunk(Verdict failure, Implementation& implementation, os::Clock::duration patience) {
  const Signature signature = failure.signature;
  failure = shrunk_while(failure, failure.operations, implementation, patience,
                         [&](const Verdict& other) { return other.signature == signature; });
  narrow_suspects(failure, implementation.contract());
  return failure;
}

/// PROTOCOL-8
std::optional<Cause> cause_of(Verdict failure, Implementation& implementation,
                              const std::set<Signature>& excused, os::Clock::duration patience) {
  if (patience <= os::Clock::duration::zero()) return std::nullopt;
  const Contract& contract = implementation.contract();
  // A state that has gone wrong shows in many later operations, and first in a look at it.
  Case watched;
  for (const Json& operation : failure.operations) {
    if (!contract.show.empty() && !watched.empty()) watched.push_back({{"op", contract.show}});
    watched.push_back(operation);
  }
  failure = shrunk_while(failure, watched, implementation, patience, [&](const Verdict& other) {
    return other.kind() == failure.kind() && !excused.contains(other.signature);
  });
  Case operations = without_kills(failure.operations, contract);
  const std::size_t with_looks = operations.size();
  while (operations.size() > 1 && operations.back().value("op", "") == contract.show) {
    operations.pop_back();
  }
  const auto right = contract.model->expect(operations);
  if (!right) return std::nullopt;
  const std::vector<std::string> codes = codes_in(right->back().answer);
  const bool changed_the_state = operations.size() < with_looks && !codes.empty();
  return Cause{failure.signature,
               changed_the_state ? codes.front() : operations.back().value("op", ""),
               right->back().requirements};
}

}  // namespace plumbline::evidence
