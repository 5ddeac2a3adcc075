#include <array>
#include <string_view>

#include "durable/draw.h"

namespace plumbline::oracles::durable {
namespace {

std::string draw_output(Choices& choices) {
  using namespace std::string_view_literals;
  constexpr std::array lines = {
      "x"sv,        "y"sv,   "x"sv, " z "sv,          ""sv, " \t"sv, "u\rv"sv,
      "\xC3\xA9"sv, "y;z"sv, "x"sv, "\xEF\xBB\xBFy"sv};
  constexpr std::array line_ends = {"\n", "\n", "\r\n", "\n\n", "\n", "\n\r\n"};
  std::string output = choices.one_in(6) ? "\xEF\xBB\xBF" : "";
  for (int left = choices.pick(std::array{1, 2, 0, 2, 3}); left > 0; --left) {
    output += choices.pick(lines);
    output += choices.pick(line_ends);
  }
  if (output.ends_with('\n') && choices.one_in(3)) output.pop_back();
  if (choices.one_in(12)) output += "\0x"sv;
  return output;
}

void spoil(Choices& choices, Ending& ending) {
  switch (choices.up_to(11)) {
    case 0:
    case 1:
      ending.status = choices.pick(std::to_array<std::uint8_t>({2, 1, 127, 74, 76, 255}));
      break;
    case 2:
      ending.how = How::Signalled;
      ending.status = choices.pick(std::to_array<std::uint8_t>({0, 1, 75}));
      break;
    case 3:
      ending.how = How::NotStarted;
      break;
    case 4:
      ending.fault = Fault::IntentFails;
      break;
    case 5:
    case 6:
      ending.fault = Fault::Killed;
      break;
    case 7:
    case 8:
      ending.fault = Fault::OutcomeFails;
      break;
    default:
      ending.status = 75;
  }
}

}  // namespace

Ending draw_ending(Choices& choices, const Statement& statement) {
  Ending ending;
  if (statement.verb == Verb::Each) ending.output = draw_output(choices);
  if (is_probe(statement.verb) && choices.up_to(4) < 2) ending.status = 1;
  const auto luck = choices.up_to(31);
  if (luck >= (has_effect(statement.verb) ? 18 : 24)) spoil(choices, ending);
  // Only a text with shell syntax in it tests the rule for 75, so such a text exits 75 more often.
  const bool has_syntax = statement.command.find_first_of("'`;|(&") != std::string::npos;
  if (luck > 8 && luck < 18 && has_effect(statement.verb) && has_syntax) {
    ending.status = 75;
    if (statement.command.contains("exit 75")) ending.how = How::OwnExit;
  }
  if (luck >= 30) ending.fault = choices.pick(std::array{Fault::OutcomeFails, Fault::Killed});
  ending.lingers = luck == 17 || luck == 26 || luck == 27 || luck == 30;
  return ending;
}

}  // namespace plumbline::oracles::durable
