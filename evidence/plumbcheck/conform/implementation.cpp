#include "plumbcheck/conform/implementation.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "common/shrink.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

bool is_kill(const Json& operation) {
  return operation.contains("op") && operation["op"] == "kill";
}

Verdict::Kind kind_of(Code code) {
  if (code == Code::Timeout) return Verdict::Kind::Hung;
  if (code == Code::Unsupported) return Verdict::Kind::Skipped;
  return code == Code::CommandFailed ? Verdict::Kind::Crashed : Verdict::Kind::Broken;
}

Result<std::uint32_t> check_kill(const Json& kill, bool is_last, const Component& component) {
  return read_json(kill, [&](const Field& field) -> std::uint32_t {
    field.allow_only({"op", "during", "microseconds"});
    if (component.show.empty()) field.reject("a case of " + component.name + " cannot have a kill");
    if (!field.find("during")) return 0;
    if (!is_last) field.reject("a kill during an operation must end its case");
    const auto delay = field["microseconds"].whole<std::uint32_t>();
    if (delay > 1'000'000) field["microseconds"].reject("expected at most a second");
    return delay;
  });
}

std::string abridged(const Json& json) {
  constexpr std::size_t most = 400;
  std::string text = to_text(json);
  if (text.size() <= most) return text;
  return fmt::format("{}... ({} bytes)", text.substr(0, text::valid_length(text.substr(0, most))),
                     text.size());
}

/// As ".events[3].passes". `Json::diff` would take quadratic time over a long trace.
std::string first_difference(const Json& a, const Json& b) {
  if (a.is_array() && b.is_array()) {
    const auto [left, right] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    const std::string index = fmt::format("[{}]", left - a.begin());
    return left == a.end() || right == b.end() ? index : index + first_difference(*left, *right);
  }
  if (!a.is_object() || !b.is_object()) return {};
  for (const auto& [one, other] : {std::pair(&a, &b), {&b, &a}}) {
    for (const auto& [key, value] : one->items()) {
      if (!other->contains(key)) return "." + key;
      if (value != (*other)[key]) return "." + key + first_difference(value, (*other)[key]);
    }
  }
  return {};
}

}  // namespace

std::string Verdict::describe() const {
  constexpr std::size_t each_end = 4;
  std::string text;
  for (std::size_t i = 0; i + 1 < operations.size(); ++i) {
    if (i < each_end || i + each_end >= operations.size()) {
      text += fmt::format("  {:9} {}\n", i == 0 ? "after" : "", abridged(operations[i]));
    } else if (i == each_end) {
      text += fmt::format("  {:9} ... {} more\n", "", operations.size() - (2 * each_end));
    }
  }
  text += fmt::format("  operation {}\n  expected  {}\n  actual    {}", abridged(operations.back()),
                      abridged(expected),
                      kind == Kind::Wrong ? abridged(actual) : actual.get<std::string>());
  if (kind == Kind::Wrong && to_text(expected).size() > 80) {
    text += "\n  differs at " + first_difference(expected, actual);
  }
  return text;
}

struct Implementation::Step {
  oracles::Expectation right;
  /// For a kill during an operation: what `show` gives if that was lost, and when to strike.
  std::optional<Json> also_right{};
  std::chrono::microseconds delay{};
};

Result<std::vector<Implementation::Step>> Implementation::plan(
    const cases::StoredCase& stored) const {
  const std::vector<Json>& operations = stored.operations;
  std::vector<Step> steps(operations.size());
  // To the model, a kill is a look at the run. One during an operation is a look on each side of
  // it.
  std::vector<Json> asked;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    asked.push_back(is_kill(operations[i]) ? show() : operations[i]);
    if (!is_kill(operations[i])) continue;
    const auto delay = check_kill(operations[i], i + 1 == operations.size(), component_);
    if (!delay) return std::unexpected(delay.error());
    steps[i].delay = std::chrono::microseconds(*delay);
    if (operations[i].contains("during")) {
      asked.insert(asked.end(), {operations[i]["during"], show()});
    }
  }
  auto answers = oracle_.expect(asked);
  if (!answers) return std::unexpected(answers.error());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i].right = std::move((*answers)[i]);
    if (is_kill(operations[i])) steps[i].right.requirements = {"PROTOCOL-5"};
    if (!stored.expected) continue;
    auto given = oracle_.canonical(asked[i], (*stored.expected)[i]);
    if (!given) return std::unexpected(given.error());
    steps[i].right = {std::move(*given), stored.requirements};
  }
  if (asked.size() > steps.size()) {
    steps.back().also_right = std::exchange(steps.back().right.answer, answers->back().answer);
  }
  return steps;
}

Result<Json> Implementation::perform(const Json& operation, Step& step) {
  if (is_kill(operation)) {
    if (step.also_right && process_.interrupt(operation["during"], step.delay)) {
      step.also_right.reset();
    }
    if (const auto greeting = process_.restart(); !greeting) {
      return refuse(greeting.error().code, "after the kill, " + greeting.error().message);
    }
  }
  const Json shown = show();
  const Json& asked = is_kill(operation) ? shown : operation;
  auto answer = process_.ask(asked);
  if (!answer || *answer == step.right.answer) return answer;
  auto spelt = oracle_.canonical(asked, *answer);
  if (spelt) return spelt;
  process_.stop();
  return refuse(Code::Protocol,
                fmt::format("it answered {}: {}", abridged(*answer), spelt.error().message));
}

Result<Verdict> Implementation::judge(const cases::StoredCase& stored) {
  auto steps = plan(stored);
  if (!steps) return std::unexpected(steps.error());
  const std::vector<Json>& operations = stored.operations;
  if (const auto greeting = process_.start(std::ranges::any_of(operations, is_kill)); !greeting) {
    return std::unexpected(greeting.error());
  }
  std::set<std::string> cited;
  Result<Json> answer = operations.empty() ? Json() : process_.ask({{"op", "reset"}});
  for (std::size_t i = 0; i < operations.size(); ++i) {
    Step& step = (*steps)[i];
    if (answer) answer = perform(operations[i], step);
    if (answer &&
        (*answer == step.right.answer || (step.also_right && *answer == *step.also_right))) {
      cited.insert(step.right.requirements.begin(), step.right.requirements.end());
      continue;
    }
    return Verdict{answer ? Verdict::Kind::Wrong : kind_of(answer.error().code),
                   step.right.requirements,
                   {operations.begin(), operations.begin() + static_cast<std::ptrdiff_t>(i + 1)},
                   step.right.answer,
                   answer ? *answer : Json(answer.error().message)};
  }
  return Verdict{.requirements = {cited.begin(), cited.end()}};
}

Verdict Implementation::shrink(Verdict failure, os::Clock::duration patience) {
  const auto simplify = [&](const Json& operation) {
    return is_kill(operation) && operation.contains("during") ? std::vector{Json{{"op", "kill"}}}
                                                              : oracle_.simplify(operation);
  };
  // Each try at a hang would otherwise use up all of the time.
  process_.hurry(std::chrono::milliseconds(500));
  oracles::shrink(
      failure.operations, simplify,
      [&](const std::vector<Json>& candidate) {
        auto verdict = judge({{}, {}, {}, candidate, std::nullopt});
        const bool fails_alike = verdict && verdict->kind == failure.kind;
        if (fails_alike) failure = std::move(*verdict);
        return fails_alike;
      },
      patience);
  process_.hurry(os::Clock::duration::max());
  return failure;
}

}  // namespace plumbline::evidence
