#include "plumbline/checkpoint/checkpoint.h"

#include <algorithm>

#include "rules.h"

namespace plumbline::checkpoint {
namespace {

using namespace internal;

bool contains(std::span<const std::string> texts, std::string_view text) {
  return std::ranges::find(texts, text) != texts.end();
}

/// CHECKPOINT-5
template <class Entry>
Result<> append(std::vector<Entry>& entries, Entry entry, const List& list, unsigned factor) {
  Result<> room = list.check_room(entries.size(), factor);
  if (room) entries.push_back(std::move(entry));
  return room;
}

}  // namespace

std::string_view name(Correction::Kind kind) {
  return kind == Correction::Kind::Override ? "Override" : "Refusal";
}

std::string_view name(Effect::Kind kind) {
  if (kind == Effect::Kind::NotApplied) return "NotApplied";
  return kind == Effect::Kind::Applied ? "Applied" : "Unknown";
}

/// CHECKPOINT-6
Result<Checkpoint> Checkpoint::with_ceiling_factor(unsigned factor) {
  if (factor < 1 || factor > max_ceiling_factor) {
    return refuse(Code::Limit, "a ceiling factor is from 1 to 16, not " + std::to_string(factor));
  }
  Checkpoint checkpoint;
  checkpoint.factor_ = static_cast<std::uint8_t>(factor);
  return checkpoint;
}

/// CHECKPOINT-1
Result<> Checkpoint::complete(std::string_view step) {
  if (auto checked = check_text("a step", step); !checked) return checked;
  if (completed(step)) return {};
  return append(steps_, std::string(step), step_list, factor_);
}

/// CHECKPOINT-2
Result<> Checkpoint::correct(Correction::Kind kind, std::string_view text) {
  if (auto checked = check_text("a correction", text, max_correction_bytes); !checked) {
    return checked;
  }
  return append(corrections_, {kind, std::string(text)}, correction_list, factor_);
}

/// CHECKPOINT-3
Result<> Checkpoint::observe_effect(std::string_view reference, Effect::Kind kind) {
  if (auto checked = check_text("a reference", reference); !checked) return checked;
  const auto noted = std::ranges::find(effects_, reference, &Effect::reference);
  if (noted == effects_.end()) {
    return append(effects_, {std::string(reference), kind}, effect_list, factor_);
  }
  noted->kind = kind;
  return {};
}

/// CHECKPOINT-4
Result<> Checkpoint::record_evidence(std::string_view reference) {
  if (auto checked = check_text("a reference", reference); !checked) return checked;
  if (contains(evidence_, reference)) return {};
  return append(evidence_, std::string(reference), evidence_list, factor_);
}

/// CHECKPOINT-1
bool Checkpoint::completed(std::string_view step) const { return contains(steps_, step); }

/// CHECKPOINT-3
std::size_t Checkpoint::unknowns() const { return count_unknown(effects_); }

/// CHECKPOINT-8
Result<> Checkpoint::claim(std::span<const std::string> references) const {
  return check_claim(*this, references, first_unknown(effects_));
}

}  // namespace plumbline::checkpoint
