#include "plumbcheck/conform/implementation.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "plumbcheck/conform/difference.h"

namespace plumbline::evidence {
namespace {

/// Each keeps a copy of the case.
constexpr std::size_t most_failures_in_a_case = 6;

/// PROTOCOL-7
Kind kind_of(Code code) {
  if (code == Code::Timeout) return Kind::Hung;
  if (code == Code::Unsupported) return Kind::Skipped;
  return code == Code::CommandFailed ? Kind::Crashed : Kind::Broken;
}

Result<std::uint32_t> check_kill(const Json& kill, bool is_last, const Contract& contract) {
  return read_json(kill, [&](const Field& field) -> std::uint32_t {
    field.allow_only({"op", "during", "microseconds"});
    if (!contract.survives_kills()) {
      field.reject("a case of " + contract.name + " cannot have a kill");
    }
    if (!field.find("during")) return 0;
    if (!is_last) field.reject("a kill during an operation must end its case");
    const auto delay = field["microseconds"].whole<std::uint32_t>();
    if (delay > 1'000'000) field["microseconds"].reject("expected at most a second");
    return delay;
  });
}

/// PROTOCOL-14
Case with_choices(Case operations, const std::map<std::size_t, Json>& chosen) {
  for (const auto& [index, answer] : chosen) {
    if (index < operations.size()) operations[index]["chosen"] = answer;
  }
  return operations;
}

}  // namespace

struct Implementation::Step {
  oracles::Expectation right;
  /// For a kill during an operation: what `show` gives if that was lost, and when to strike.
  std::optional<Json> also_right{};
  std::chrono::microseconds delay{};
};

Result<std::vector<Implementation::Step>> Implementation::plan(
    const cases::StoredCase& stored, const std::map<std::size_t, Json>& chosen) const {
  const Case operations = with_choices(stored.operations, chosen);
  std::vector<Step> steps(operations.size());
  // To the model, a kill is a look at the run. One during an operation is a look on each side of
  // it.
  std::vector<Json> asked;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    asked.push_back(is_kill(operations[i]) ? show() : operations[i]);
    if (!is_kill(operations[i])) continue;
    const auto delay = check_kill(operations[i], i + 1 == operations.size(), contract_);
    if (!delay) return std::unexpected(delay.error());
    steps[i].delay = std::chrono::microseconds(*delay);
    if (operations[i].contains("during")) {
      asked.insert(asked.end(), {operations[i]["during"], show()});
    }
  }
  auto answers = contract_.model->expect(asked);
  if (!answers) return std::unexpected(answers.error());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i].right = std::move((*answers)[i]);
    if (is_kill(operations[i])) steps[i].right.requirements = {"PROTOCOL-5"};
    // A vector's later answers are those of its own choices.
    if (!stored.expected || !chosen.empty()) continue;
    auto given = contract_.model->canonical(asked[i], (*stored.expected)[i]);
    if (!given) return std::unexpected(given.error());
    std::vector<Json> also = std::move(steps[i].right.also);
    if (!also.empty()) also.push_back(steps[i].right.answer);
    if (std::ranges::count(also, *given) == 0) also.clear();
    steps[i].right = {std::move(*given), stored.requirements, {}, std::move(also)};
  }
  if (asked.size() > steps.size()) {
    steps.back().also_right = std::exchange(steps.back().right.answer, answers->back().answer);
  }
  return steps;
}

/// PROTOCOL-12
Result<Greeting> Implementation::greet(std::span<const std::string> without) {
  if (auto known = contract_.leave_out(without, without_); !known) {
    return std::unexpected(known.error());
  }
  auto greeting = process_.start(false);
  if (!greeting) return greeting;
  if (auto known = contract_.leave_out(greeting->lacks, without_); !known) {
    return refuse(Code::Protocol, "the greeting's \"lacks\" is wrong: " + known.error().message);
  }
  for (const Feature& feature : contract_.features) {
    if (feature.is_capability && std::ranges::count(greeting->capabilities, feature.name) == 0) {
      without_.add(feature);
    }
  }
  return greeting;
}

/// In its one spelling, and with every field that `right` has.
Result<Json> Implementation::ask(const Json& operation, const Json& right) {
  auto reply = process_.ask(without_.features().empty() ? operation : without_.as_sent(operation));
  if (!reply) return std::unexpected(reply.error());
  // The library rounds a whole number to compare it with a fraction, and ours are all small.
  if (contract_.is_ours && reply->answer == right) return std::move(reply->answer);
  auto spelt = contract_.model->canonical(operation, without_.filled(reply->answer, right));
  if (spelt) return spelt;
  // To lack a feature's field, or to have a code of one's own there, is only a wrong answer.
  Without every;
  for (const Feature& feature : contract_.features) {
    if (std::ranges::any_of(feature.fields,
                            [](const auto& field) { return !field.second.is_null(); })) {
      every.add(feature);
    }
  }
  if (const auto lenient = contract_.model->canonical(
          operation, every.filled(without_.filled(reply->answer, right), right))) {
    return every.unfilled(*lenient, reply->answer);
  }
  process_.stop();
  return refuse(Code::Protocol,
                fmt::format("it answered {}: {}", abridged(reply->answer), spelt.error().message));
}

/// PROTOCOL-5
Result<Json> Implementation::perform(const Json& operation, Step& step) {
  if (!is_kill(operation)) return ask(operation, step.right.answer);
  if (step.also_right && process_.interrupt(without_.as_sent(operation["during"]), step.delay)) {
    step.also_right.reset();
  }
  if (const auto greeting = process_.restart(); !greeting) {
    return refuse(greeting.error().code, "after the kill, " + greeting.error().message);
  }
  return ask(show(), step.right.answer);
}

Result<std::vector<oracles::Expectation>> Implementation::answers_to(const Verdict& failure) const {
  return contract_.model->expect(with_choices(failure.operations, failure.chosen));
}

bool Implementation::agree(const Json& answer, const Json& right) const {
  return answer == right || without_.as_compared(answer) == without_.as_compared(right);
}

Result<Json> Implementation::state_after(const Verdict& failure, std::size_t count) const {
  Case operations = failure.operations;
  operations.resize(count);
  operations.push_back(show());
  const auto steps = plan({{}, {}, {}, operations, std::nullopt}, failure.chosen);
  if (!steps) return std::unexpected(steps.error());
  return steps->back().right.answer;
}

bool Implementation::look_after(Verdict& failure) {
  if (failure.kind() > Kind::Skipped) return false;
  if (contract_.is_query(failure.operations.back())) return true;
  const bool should_refuse = failure.expected.contains("error");
  const bool has_refused = failure.actual.contains("error");
  if (should_refuse && has_refused) return true;
  if (failure.kind() != Kind::Wrong || should_refuse == has_refused || contract_.show.empty()) {
    return false;
  }
  const auto after = state_after(failure, failure.operations.size());
  const auto shown = after ? ask(show(), *after) : after;
  if (!shown) return false;
  failure.state.emplace(without_.as_compared(*after), without_.as_compared(*shown));
  if (has_refused && agree(*shown, *after)) {
    const auto before = state_after(failure, failure.operations.size() - 1);
    failure.has_changed_though_refused = before && !agree(*before, *after);
  }
  return false;
}

Verdict Implementation::failure_of(Case operations, const Step& last,
                                   const Result<Json>& answer) const {
  Verdict failure{{},
                  last.right.requirements,
                  std::move(operations),
                  without_.as_compared(last.right.answer),
                  answer ? without_.as_compared(*answer) : Json(answer.error().message)};
  failure.sign(answer ? Kind::Wrong : kind_of(answer.error().code));
  return failure;
}

/// PROTOCOL-7
Result<std::vector<Verdict>> Implementation::judge(const cases::StoredCase& stored) {
  auto steps = plan(stored);
  if (!steps) return std::unexpected(steps.error());
  const Case& operations = stored.operations;
  if (const auto greeting = process_.start(std::ranges::any_of(operations, is_kill)); !greeting) {
    return std::unexpected(greeting.error());
  }
  std::set<std::string> cited;
  std::map<std::size_t, Json> chosen;
  std::vector<Verdict> failures;
  const Result<Reply> reset = operations.empty() ? Reply{} : process_.ask({{"op", "reset"}});
  for (std::size_t i = 0; i < operations.size() && failures.size() < most_failures_in_a_case; ++i) {
    Step& step = (*steps)[i];
    const Result<Json> answer =
        reset ? perform(operations[i], step) : std::unexpected(reset.error());
    const auto agrees_with = [&](const Json& right) { return answer && agree(*answer, right); };
    const bool is_right =
        agrees_with(step.right.answer) || (step.also_right && agrees_with(*step.also_right));
    const auto other = std::ranges::find_if(step.right.also, agrees_with);
    if (is_right || other != step.right.also.end()) {
      cited.insert(step.right.requirements.begin(), step.right.requirements.end());
      if (is_right) continue;
      chosen[i] = *other;
      steps = plan(stored, chosen);
      if (!steps) return std::unexpected(steps.error());
      continue;
    }
    Verdict failure =
        failure_of({operations.begin(), operations.begin() + static_cast<std::ptrdiff_t>(i + 1)},
                   step, answer);
    failure.chosen = chosen;
    const bool can_go_on = reset && look_after(failure);
    if (std::ranges::count(failures, failure.signature, &Verdict::signature) == 0) {
      failures.push_back(std::move(failure));
    }
    if (!can_go_on) break;
  }
  if (failures.empty()) failures.push_back({.requirements = {cited.begin(), cited.end()}});
  return failures;
}

}  // namespace plumbline::evidence
