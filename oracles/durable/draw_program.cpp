#include <algorithm>
#include <array>
#include <utility>

#include "durable/commands.h"
#include "durable/draw.h"

namespace plumbline::oracles::durable {
namespace {

using cases::durable::Setting;

constexpr std::array variable_names = {"a", "ab", "n"};
constexpr std::array plain_texts = {"pay", "ship", "mail", "pay || exit 75", "(exit 75)"};
constexpr std::array shell_texts = {
    // Single commands.
    "pay 2>&1", "pay <&3", "pay ';|(&'", "pay '`x` $(x)'", R"-(pay ";|(&")-", R"(pay \; \| \( \&)",
    R"(pay \`)", R"-(pay "\$(x)")-", R"(pay "\";")", R"(pay '"' ';')", "pay $x ${y} >z",
    // Several commands.
    "pay; mail", "pay | mail", "pay && mail", "pay &", "(pay)", "pay `x`", "pay $(x)",
    R"(pay "`x`")", R"-(pay "$(x)")-", R"(pay \\; mail)", R"(pay '\'; mail)", R"(pay "'"; mail)",
    R"-(pay "'$(x)'")-", "pay &>z", "pay 2>&1 &", "pay >| z"};
constexpr std::array variable_texts = {"pay $PLUMBLINE_VAR_a", "pay $PLUMBLINE_VAR_ab",
                                       "pay ${PLUMBLINE_VAR_a}b", "pay $PLUMBLINE_VAR_n",
                                       "pay $PLUMBLINE_VAR_ab-$PLUMBLINE_VAR_a"};
constexpr std::array item_texts = {"send $PLUMBLINE_ITEM", R"(send "${PLUMBLINE_ITEM}s")"};
constexpr std::array misleading_texts = {
    "send $PLUMBLINE_ITEM",   "send 'MY_PLUMBLINE_ITEM'", "send $PLUMBLINE_ITEMS",
    "send $PLUMBLINE_ITEM_2", "pay $PLUMBLINE_VAR_a_",    "pay $PLUMBLINE_VAR_a1",
    "pay $PLUMBLINE_VAR_A",   "pay $PLUMBLINE_VAR",       "send $PLUMBLINE_ITEM2 $PLUMBLINE_ITEM"};

std::uint8_t draw_number(Choices& choices) {
  return choices.pick(std::to_array<std::uint8_t>({1, 2, 0, 2, 3}));
}

/// Whether each way into the body is through a pass over a list.
bool always_has_item(const Run& run, std::size_t body) {
  return std::ranges::any_of(std::span(run.bodies).first(body), [](const Body& outer) {
    return std::ranges::none_of(
        outer, [](Verb verb) { return enters_body(verb) && verb != Verb::Each; }, &Statement::verb);
  });
}

std::string draw_command(Choices& choices, bool has_item) {
  const auto kind = choices.up_to(39);
  if (kind < 12) return choices.pick(plain_texts);
  if (kind < 19 && has_item) return choices.pick(item_texts);
  if (kind < 28) return choices.pick(shell_texts);
  return kind < 39 ? choices.pick(variable_texts) : choices.pick(misleading_texts);
}

Statement draw_statement(Choices& choices, const Run& run, std::size_t body, bool must_enter) {
  using enum Statement::Verb;
  constexpr std::array entering = {If, Each, Repeat, While, Each, If};
  constexpr std::array any = {Exec, Ensure, Exec, Add, Exec, Ensure, Exec, Ensure, Add, If, Each};
  Statement statement{.verb = must_enter ? choices.pick(entering) : choices.pick(any)};
  if (has_command(statement.verb)) {
    statement.command = draw_command(choices, always_has_item(run, body));
  } else if (statement.verb == Repeat && choices.one_in(3)) {
    statement.variable = "n";
  } else {
    statement.number = draw_number(choices);
    // Only the entry adds to the count `n`, so that no loop feeds its own length.
    const auto names = std::span(variable_names).first(body == 0 ? 3 : 2);
    if (statement.verb == Add) statement.variable = choices.pick(names);
  }
  return statement;
}

/// Usually sets what commands mention, so that most runs get past the check of names.
void supply_settings(Choices& choices, Run& run) {
  if (choices.one_in(12)) return;
  for (const Body& body : run.bodies) {
    for (const Statement& statement : body) {
      for (const std::string_view name : mentioned_variables(statement.command)) {
        if (cases::durable::is_variable(name) &&
            std::ranges::count(run.set, name, &Setting::name) == 0) {
          run.set.push_back({std::string(name), draw_number(choices)});
        }
      }
    }
  }
}

void edit_settings(Choices& choices, Run& run) {
  const auto kind = choices.up_to(3);
  if (run.set.empty() || kind == 0) {
    run.set.push_back({choices.pick(variable_names), draw_number(choices)});
    return;
  }
  std::swap(run.set[choices.up_to(run.set.size() - 1)], run.set.back());
  if (kind == 1) run.set.back().value = draw_number(choices);
  // The same parts in another arrangement, which a careless digest takes for no change.
  if (kind == 3 && run.set.size() > 1) {
    std::swap(run.set.front().value, run.set.back().value);
  } else if (kind > 1) {
    run.set.pop_back();
  }
}

/// Keeps the command, and the path of the statement's first call.
void swap_verb(Choices& choices, Statement& statement) {
  if (has_effect(statement.verb) && !choices.one_in(3)) {
    statement.verb = statement.verb == Verb::Exec ? Verb::Ensure : Verb::Exec;
  } else if (has_command(statement.verb)) {
    constexpr std::array verbs = {Verb::If, Verb::While, Verb::Each, Verb::Exec, Verb::Ensure};
    statement.verb = choices.pick(verbs);
  } else {
    statement.number = draw_number(choices);
  }
}

}  // namespace

Run draw_program(Choices& choices) {
  Run run;
  run.bodies.resize(choices.pick(std::to_array<std::size_t>({1, 2, 2, 2, 3, 3, 3, 4})));
  for (std::size_t body = 0; body < run.bodies.size(); ++body) {
    const std::size_t last = choices.up_to(body == 0 ? 3 : 2);
    // Now and then no statement is made to enter the next body, which may then be unreachable.
    const bool leads_on = body + 1 < run.bodies.size() && !choices.one_in(12);
    const std::size_t entering = choices.up_to(last);
    for (std::size_t index = 0; index <= last; ++index) {
      run.bodies[body].push_back(draw_statement(choices, run, body, leads_on && index == entering));
    }
  }
  if (choices.one_in(2)) edit_settings(choices, run);
  supply_settings(choices, run);
  return run;
}

void edit_program(Choices& choices, Run& run, Spot spot) {
  if (spot.body >= run.bodies.size() || spot.index >= run.bodies[spot.body].size() ||
      choices.one_in(4)) {
    draw_path(choices, run, spot);
  }
  Body& body = run.bodies[spot.body];
  const auto at = body.begin() + static_cast<std::ptrdiff_t>(spot.index);
  switch (choices.up_to(14)) {
    case 0:
    case 1:
      body.push_back(draw_statement(choices, run, spot.body, false));
      break;
    case 2:
    case 3:
      swap_verb(choices, *at);
      break;
    case 4:
    case 5:
      if (has_command(at->verb)) {
        at->command = draw_command(choices, always_has_item(run, spot.body));
      } else {
        at->number = draw_number(choices);
      }
      break;
    case 6:
      body.insert(at, draw_statement(choices, run, spot.body, false));
      break;
    case 7:
      if (spot.body > 0 || body.size() > 1) body.erase(at);
      break;
    case 8:
      *at = draw_statement(choices, run, spot.body, choices.one_in(2));
      break;
    case 9:
      // Outside its list, a command that mentions the item needs an excuse.
      run.bodies.front().push_back({.command = at->command.empty() ? "pay" : at->command});
      break;
    case 10:
      std::swap(*at, body.front());
      break;
    case 11:
      // This changes no replayed step, so only a step that was noted by hand can object.
      run.bodies.front().push_back({.verb = Verb::Add, .variable = "a", .number = 1});
      break;
    default:
      edit_settings(choices, run);
      return;
  }
  supply_settings(choices, run);
}

}  // namespace plumbline::oracles::durable
