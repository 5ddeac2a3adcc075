#include "flow/tree.h"

#include <array>
#include <utility>

#include "flow/tree_syntax.h"
#include "flow/values.h"

namespace plumbline::oracles::flow {

Structured generate_structured(Choices& choices, Notes& notes) {
  constexpr auto caps = std::to_array<std::uint64_t>({8, 8, 8, 6, 5, 4, 3, 3, 2, 1, 0});
  std::uint64_t cap = choices.pick(caps);
  Variables variables;
  for (auto left = choices.up_to(3); left > 0; --left) {
    const std::uint8_t variable = draw_variable(choices);
    variables[variable] = draw_value(choices);
  }
  const tree::Block program = tree::grow(choices);

  // A tree knows nothing of the step budget, so it must stay clear of it. With a cap of 0 no node
  // is visited twice, and a tree has far fewer nodes than the budget has steps, so this ends.
  tree::Evaluation evaluation = tree::evaluate(program, variables, cap);
  while (evaluation.visits > generated_steps) {
    evaluation = tree::evaluate(program, variables, --cap);
  }
  notes.requirements |= evaluation.notes.requirements;
  notes.classes.merge(evaluation.notes.classes);

  Run run = tree::lower(program);
  run.variables = std::move(variables);
  run.limits.iteration_cap = cap;
  run.limits.max_steps = generated_steps;
  return {std::move(run), std::move(evaluation.variables), std::move(evaluation.output),
          std::move(evaluation.code), std::move(evaluation.cause)};
}

std::span<const std::string_view> structured_classes() {
  static constexpr auto names = std::to_array<std::string_view>({
      "tree succeeds",
      "tree overflows",
      "tree divides by zero",
      "tree passes the cap",
      "tree meets the cap exactly",
      "tree takes a branch",
      "tree takes an else",
      "tree makes two passes of repeat",
      "tree makes two passes of while",
      "tree makes two passes of repeat_until",
      "tree makes a pass inside a pass",
      "tree reruns a statement in a condition",
  });
  return names;
}

}  // namespace plumbline::oracles::flow
