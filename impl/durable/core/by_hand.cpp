#include "durable/core/by_hand.h"

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

/// CHECKPOINT-23. A command that is pasted late, or for another store, must change nothing.
Result<> check_still_unknown(const History& history, const EffectNote& note) {
  const Effect* noted = history.effect(note.reference);
  const std::string named = text::quote(note.reference, 400);
  const auto stale = [](const std::string& why) {
    return refuse(Code::UnknownName, why + "; see 'plumbline flow status'");
  };
  if (noted == nullptr) return stale("the run has no effect " + named);
  if (note.attempt && note.attempt != history.attempts(note.reference)) {
    return stale("that was for another attempt at " + named);
  }
  if (noted->kind == Effect::Kind::Unknown) return {};
  return stale(named + " is no longer unknown, but " + std::string(name(noted->kind)));
}

}  // namespace

/// CHECKPOINT-23 and CHECKPOINT-26
Result<> note_by_hand(History& history, const EffectNote& note, const CheckIdle& check_idle) {
  const std::string& reference = note.reference;
  if (note.if_unknown) {
    const Effect* noted = history.effect(reference);
    if (noted && noted->kind == note.kind) return {};
    if (auto unknown = check_still_unknown(history, note); !unknown) return unknown;
  }
  const bool is_a_flows = history.journal_has_effect(reference);
  if (note.if_unknown || (is_a_flows && !history.completed(reference) && !note.is_its_own)) {
    if (auto idle = check_idle(history); !idle) return idle;
  }
  if (!is_a_flows) return history.own.checkpoint.observe_effect(reference, note.kind);
  history.note_effect(reference, note.kind);
  return {};
}

/// CHECKPOINT-29
Result<> complete_by_hand(History& history, std::string_view step) {
  return history.completed(step) ? Result<>() : history.own.checkpoint.complete(step);
}

/// CHECKPOINT-29
Result<> claim(const History& history, std::span<const std::string> references) {
  return checkpoint::internal::check_claim(history.own.checkpoint, references,
                                           history.first_unknown(true));
}

}  // namespace plumbline::durable
