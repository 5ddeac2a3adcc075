#include "flow/host/commands_in_listing.h"

#include <algorithm>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

/// What follows each `prefix` in the command, as far as `sh` would read a name.
std::vector<std::string_view> names_after(std::string_view prefix, std::string_view command) {
  constexpr std::string_view letters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  std::vector<std::string_view> names;
  while (command.contains(prefix)) {
    command.remove_prefix(command.find(prefix) + prefix.size());
    names.push_back(command.substr(0, command.find_first_not_of(letters)));
    command.remove_prefix(names.back().size());
  }
  return names;
}

}  // namespace

std::optional<std::string_view> command_of(const flow::Listing& listing, const flow::Call& call) {
  const bool takes_a_text = durable_vocabulary[call.opcode].immediate == flow::Immediate::Text;
  if (!takes_a_text || call.index() >= listing.texts.size()) return std::nullopt;
  return listing.texts[call.index()];
}

bool goes_through_a_list(const flow::Program& program, flow::Position at) {
  const flow::Body& body = program[at.body];
  return body[at.call].opcode == flow::Opcode::Repeat && at.call > 0 &&
         body[at.call - 1].opcode == list_opcode;
}

/// FLOW-30
std::bitset<256> reached_bodies(const flow::Program& program, bool even_through_lists) {
  std::bitset<256> reached;
  for (std::vector<std::uint8_t> left = {0}; !left.empty();) {
    flow::Position at{left.back(), 0};
    left.pop_back();
    if (at.body >= program.size() || reached[at.body]) continue;
    reached.set(at.body);
    for (; at.call < program[at.body].size(); ++at.call) {
      if (!even_through_lists && goes_through_a_list(program, at)) continue;
      for (const std::uint8_t body : bodies_named_by(program[at.body][at.call])) {
        left.push_back(body);
      }
    }
  }
  return reached;
}

std::vector<std::string_view> variables_in(std::string_view command) {
  auto names = names_after(variable_prefix, command);
  std::erase(names, "");  // As in `env | grep PLUMBLINE_VAR_`.
  return names;
}

std::string UnsetMention::describe() const {
  const std::string start = "the command " + text::quote(command) + " mentions ";
  if (variable.empty()) {
    return start + "the item outside a pass over a list; put its 'repeat' directly after a 'list'";
  }
  return start + "the variable " + text::quote(variable) +
         ", which is never set; give it with --set";
}

/// CHECKPOINT-19 and FLOW-30
std::vector<UnsetMention> unset_in_commands(const flow::Listing& listing,
                                            std::set<std::string> given) {
  const auto reached = reached_bodies(listing.program);
  const auto outside_lists = reached_bodies(listing.program, false);
  std::vector<std::pair<std::string_view, bool>> commands;
  for (std::size_t body = 0; body < listing.program.size(); ++body) {
    if (!reached[body]) continue;
    for (const flow::Call& call : listing.program[body]) {
      if (const auto command = command_of(listing, call)) {
        commands.emplace_back(*command, !outside_lists[body]);
      }
      const bool sets =
          call.opcode == flow::Opcode::VarSet || call.opcode == flow::Opcode::VarChange;
      if (sets && call.immediates[0] < listing.variables.size()) {
        given.insert(listing.variables[call.immediates[0]]);
      }
    }
  }
  std::vector<UnsetMention> unset;
  for (const auto& [command, has_item] : commands) {
    std::set<std::string_view> seen;
    for (const std::string_view name : variables_in(command)) {
      if (given.contains(std::string(name)) || !seen.insert(name).second) continue;
      unset.push_back({command, name});
    }
    if (!has_item && std::ranges::count(names_after(item_variable, command), "") > 0) {
      unset.push_back({command, {}});
    }
  }
  return unset;
}

}  // namespace plumbline::host
