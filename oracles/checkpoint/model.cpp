#include "checkpoint/model.h"

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

namespace plumbline::oracles::checkpoint {
namespace {

using namespace cases::checkpoint;

/// A list's own requirement, and the classes of case that it has to itself.
struct Names {
  std::size_t requirement;
  std::string_view repeated, filled, refused, repeated_when_full;
};

const Names& names_of(List list) {
  static constexpr auto names = std::to_array<Names>({
      {1, "step repeated", "last step that fits", "step past the ceiling",
       "step repeated at the ceiling"},
      {2, "correction repeated", "last correction that fits", "correction past the ceiling",
       "correction repeated at the ceiling"},
      {3, "effect replaced", "last effect that fits", "effect past the ceiling",
       "effect replaced at the ceiling"},
      {4, "evidence repeated", "last evidence that fits", "evidence past the ceiling",
       "evidence repeated at the ceiling"},
  });
  return names.at(std::to_underlying(list));
}

Answer refuse(std::string_view code, std::string_view reached, Notes& notes) {
  notes.reach(reached);
  return Refused{std::string(code)};
}

/// The answer of CHECKPOINT-7 alone.
Answer judge_text(List list, std::string_view text, Notes& notes) {
  const bool correction = list == List::Corrections;
  if (text.empty()) return refuse("EmptyText", "EmptyText", notes);
  if (text.size() > text_limit(list)) {
    return refuse("Limit", correction ? "correction past its limit" : "text past its limit", notes);
  }
  if (!is_utf8(text)) return Refused{"Encoding"};

  const auto accept = [&](std::string_view reached) {
    notes.cite(7);
    notes.reach(reached);
  };
  if (text.size() == text_limit(list)) {
    accept(correction ? "correction at its limit" : "text at its limit");
  }
  if (text.contains('\0')) accept("text with NUL");
  if (std::ranges::any_of(text, is_continuation)) accept("text beyond ASCII");
  return Done{};
}

/// CHECKPOINT-1, CHECKPOINT-2, CHECKPOINT-3, CHECKPOINT-4, CHECKPOINT-5 and CHECKPOINT-6
Answer add(History& history, List list, const Entry& entry, Notes& notes) {
  const Names& names = names_of(list);
  const std::size_t size = history.size(list);
  const std::size_t most = ceiling(list, history.factor());
  const bool full = size == most;

  if (Answer verdict = judge_text(list, entry.text, notes);
      std::holds_alternative<Refused>(verdict)) {
    notes.cite(7);
    if (full) notes.reach("bad text at the ceiling");
    return verdict;
  }

  notes.cite(names.requirement);
  const bool repeated = history.mentions(list, entry.text);
  const bool appends = may_repeat(list) || !repeated;
  const bool fills = appends && size + 1 == most;
  if (repeated) notes.reach(full ? names.repeated_when_full : names.repeated);
  if (fills) notes.reach(names.filled);
  if (fills || full) notes.cite(5);
  if (history.factor() > 1 && appends && size >= ceiling(list, 1)) {
    notes.cite(6);
    notes.reach(full ? "append past a raised ceiling" : "append that needs the factor");
  }
  if (appends && full) return refuse("Limit", names.refused, notes);
  history.accept(list, entry);
  return Done{};
}

/// CHECKPOINT-3
std::uint32_t unknowns(const History& history) {
  return static_cast<std::uint32_t>(
      std::ranges::count(history.entries(List::Effects),
                         std::to_underlying(ObserveEffect::Kind::Unknown), &Entry::kind));
}

/// CHECKPOINT-6
Answer answer(History& history, const Create& create, Notes& notes) {
  notes.cite(6);
  if (!valid_factor(create.ceiling_factor)) {
    return refuse("Limit", create.ceiling_factor == 0 ? "factor 0" : "factor past 16", notes);
  }
  notes.reach(create.ceiling_factor == 1 ? "factor 1" : "factor above 1");
  history = History(Image{.factor = create.ceiling_factor});
  return Done{};
}

Answer answer(History& history, const Complete& complete, Notes& notes) {
  return add(history, List::Steps, {complete.step}, notes);
}

Answer answer(History& history, const Correct& correct, Notes& notes) {
  return add(history, List::Corrections, {correct.text, std::to_underlying(correct.kind)}, notes);
}

Answer answer(History& history, const ObserveEffect& effect, Notes& notes) {
  return add(history, List::Effects, {effect.reference, std::to_underlying(effect.kind)}, notes);
}

Answer answer(History& history, const RecordEvidence& evidence, Notes& notes) {
  return add(history, List::Evidence, {evidence.reference}, notes);
}

/// CHECKPOINT-1
Answer answer(const History& history, const Completed& query, Notes& notes) {
  notes.cite(1);
  if (query.step.empty() || query.step.size() > text_limit(List::Steps)) notes.cite(7);
  const bool found = history.mentions(List::Steps, query.step);
  notes.reach(found ? "step found" : "step not found");
  return Found{found};
}

/// CHECKPOINT-8
Answer answer(const History& history, const Claim& claim, Notes& notes) {
  notes.cite(8);
  if (claim.references.empty()) return refuse("EmptyClaim", "EmptyClaim", notes);
  notes.cite(4);
  const bool unsettled = unknowns(history) > 0;
  for (const std::string& reference : claim.references) {
    if (history.mentions(List::Evidence, reference)) continue;
    return refuse("EvidenceMissing",
                  unsettled ? "EvidenceMissing before EffectUnknown" : "EvidenceMissing", notes);
  }
  notes.cite(3);
  if (unsettled) return refuse("EffectUnknown", "EffectUnknown", notes);
  notes.reach("claim holds");
  return Done{};
}

Answer answer(const History& history, const Show&, Notes& notes) {
  for (const List list : lists) notes.cite(names_of(list).requirement);
  const Image image = history.image();
  Shown shown{.unknowns = unknowns(history)};
  for (const Entry& entry : image[List::Steps]) shown.steps.push_back(entry.text);
  for (const auto& [text, kind] : image[List::Corrections]) {
    shown.corrections.push_back({static_cast<Correct::Kind>(kind), text});
  }
  for (const auto& [text, kind] : image[List::Effects]) {
    shown.effects.push_back({text, static_cast<ObserveEffect::Kind>(kind)});
  }
  for (const Entry& entry : image[List::Evidence]) shown.evidence.push_back(entry.text);
  return shown;
}

// A run comes back whole, so the model does nothing, and does not lean on its own archive
// (CHECKPOINT-11).
Answer answer(const History&, const Reload&, Notes& notes) {
  notes.cite(11);
  notes.reach("reload");
  return Done{};
}

Answer answer(const History& history, const ToRecord&, Notes& notes) {
  notes.cite(10);
  notes.reach(history.has_memory() ? "to_record with a flow's memory" : "to_record");
  return Record{encode(history.image())};
}

Answer answer(History& history, const FromRecord& record, Notes& notes) {
  notes.cite(10);
  const auto image = decode(record.bytes);
  if (!image) {
    notes.cite(12);
    return refuse(image.error().code, image.error().reason, notes);
  }
  notes.cite(11);
  notes.reach(image->memory ? "from_record with a flow's memory" : "from_record");
  if (image->memory && image->memory->answers.size() == answer_ceiling(image->factor)) {
    notes.reach("from_record with answers at their ceiling");
  }
  history = History(*image);
  return Done{};
}

}  // namespace

Answer Model::apply(const Operation& operation, Notes& notes) {
  return std::visit([&](const auto& one) { return answer(history_, one, notes); }, operation);
}

}  // namespace plumbline::oracles::checkpoint
