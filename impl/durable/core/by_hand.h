// Internal. What an operator notes of a run, where its journal has a say (CHECKPOINT-17).
#pragma once

#include <span>

#include "durable/core/history.h"

namespace plumbline::durable {

/// `RunBusy` if the run that has this history is busy (CHECKPOINT-26).
using CheckIdle = std::function<Result<>(const History&)>;

struct EffectNote {
  std::string reference;
  Effect::Kind kind;
  bool if_unknown = false;
  std::optional<std::uint64_t> attempt{};
  /// Whether it comes from the command of that very step, which knows what it did.
  bool is_its_own = false;
};

[[nodiscard]] Result<> note_by_hand(History& history, const EffectNote& note,
                                    const CheckIdle& check_idle);

[[nodiscard]] Result<> complete_by_hand(History& history, std::string_view step);

[[nodiscard]] Result<> claim(const History& history, std::span<const std::string> references);

}  // namespace plumbline::durable
