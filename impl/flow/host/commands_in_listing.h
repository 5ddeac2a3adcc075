// Internal. What can be told of a listing's bodies and commands without running it.
#pragma once

#include <bitset>
#include <optional>
#include <set>
#include <span>

#include "flow/host/durable_vocabulary.h"
#include "plumbline/flow/listing.h"

namespace plumbline::host {

inline constexpr std::string_view variable_prefix = "PLUMBLINE_VAR_";
inline constexpr std::string_view item_variable = "PLUMBLINE_ITEM";

[[nodiscard]] inline std::span<const std::uint8_t> bodies_named_by(const flow::Call& call) {
  return std::span(call.immediates).first(durable_vocabulary[call.opcode].bodies);
}

/// Nothing if the call runs no command. One whose opcode was written as a number may have no text.
[[nodiscard]] std::optional<std::string_view> command_of(const flow::Listing& listing,
                                                         const flow::Call& call);

/// CHECKPOINT-35. Whether the call there is a `repeat` that directly follows a `list`.
[[nodiscard]] bool goes_through_a_list(const flow::Program& program, flow::Position at);

/// The entry, and the bodies that calls lead to from it.
[[nodiscard]] std::bitset<256> reached_bodies(const flow::Program& program,
                                              bool even_through_lists = true);

/// CHECKPOINT-19. The names of the variables that a command mentions.
[[nodiscard]] std::vector<std::string_view> variables_in(std::string_view command);

struct UnsetMention {
  std::string_view command;
  /// Empty for the item.
  std::string_view variable;

  /// Says what is not set, and what to do.
  [[nodiscard]] std::string describe() const;
};

/// CHECKPOINT-19. They refer to the listing. `given` are the variables that `--set` names.
[[nodiscard]] std::vector<UnsetMention> unset_in_commands(const flow::Listing& listing,
                                                          std::set<std::string> given);

}  // namespace plumbline::host
