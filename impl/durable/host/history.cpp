#include "durable/host/history.h"

#include <algorithm>
#include <unordered_set>

#include <xxhash.h>

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using checkpoint::Effect;
using checkpoint::FlowMemory;
using Kind = Effect::Kind;

constexpr std::array<std::string_view, 3> note_names = {"program", "start", "end"};
constexpr std::string_view repeatable = "Repeatable";
/// Far more than a program's variables or a command line's words, and a bound for bad input.
constexpr std::size_t max_fields = 65'536;

History::Fields split(std::string_view entry) {
  History::Fields fields;
  for (std::size_t at = 0; at <= entry.size() && fields.size() <= max_fields;
       at += fields.back().size() + 1) {
    fields.emplace_back(entry.substr(at, entry.find('\0', at) - at));
  }
  return fields;
}

const Effect* find_effect(const checkpoint::Run& run, std::string_view reference) {
  const auto found = std::ranges::find(run.checkpoint.effects(), reference, &Effect::reference);
  return found == run.checkpoint.effects().end() ? nullptr : &*found;
}

/// Puts the journal's names among the checkpoint's, each where it was added, and none twice.
template <class Placed>
std::vector<std::string_view> interleave(const std::vector<std::string_view>& own,
                                         const std::vector<Placed>& journal) {
  const std::unordered_set<std::string_view> is_own(own.begin(), own.end());
  std::vector<std::string_view> all;
  std::size_t next = 0;
  for (const auto& [step, after] : journal) {
    while (next < std::min(after, own.size())) all.push_back(own[next++]);
    if (!is_own.contains(*step)) all.push_back(*step);
  }
  while (next < own.size()) all.push_back(own[next++]);
  return all;
}

}  // namespace

/// CHECKPOINT-30
bool History::read(std::string_view entry) {
  ++entries_;
  bytes_ += entry.size();
  seal_ = XXH64(entry.data(), entry.size(), seal_);
  const Fields fields = split(entry);
  if (fields.size() > max_fields) return false;
  const std::string& kind = fields[0];
  if (kind == "effect" || kind == "step") {
    const auto after = text::to_integer<std::size_t>(fields.back());
    if (fields.size() != (kind == "step" ? 3U : 4U) || !after) return false;
    if (!checkpoint::internal::check_text("a step", fields[1])) return false;
    if (kind == "effect") return read_effect(fields[1], fields[2], *after);
    read_step(fields[1], *after);
    return true;
  }
  if (kind == "answer") {
    answers_.push_back(fields.back() == "1");
    return fields.size() == 2 && (fields[1] == "0" || fields[1] == "1");
  }
  if (entry == "folded") {
    steps_.clear();
    step_order_.clear();
    effect_order_.clear();
    unknown_.clear();
    answers_.clear();
    return true;
  }
  const auto* const name = std::ranges::find(note_names, kind);
  if (name == note_names.end() || fields.size() < 2) return false;
  notes_.at(static_cast<std::size_t>(name - note_names.begin()))
      .assign(fields.begin() + 1, fields.end());
  if (kind == "start") notes_[std::to_underlying(Note::End)].clear();
  return true;
}

bool History::read_effect(const std::string& step, std::string_view kind, std::size_t after) {
  constexpr std::array kinds = {Kind::NotApplied, Kind::Applied, Kind::Unknown};
  const auto* const named = std::ranges::find(kinds, kind, [](Kind k) { return name(k); });
  if (named == kinds.end() && kind != repeatable) return false;
  auto& [path, state] = *steps_.try_emplace(step).first;
  if (!state.effect) effect_order_.push_back({&path, after});
  state.effect = kind == repeatable ? Kind::Unknown : *named;
  unknown_.erase(step);
  repeatable_.erase(step);
  if (state.effect == Kind::Unknown) {
    unknown_.insert(step);
    ++state.attempts;
  }
  if (kind == repeatable) repeatable_.insert(step);
  return true;
}

void History::read_step(const std::string& step, std::size_t after) {
  auto& [path, state] = *steps_.try_emplace(step).first;
  if (!std::exchange(state.completed, true)) step_order_.push_back({&path, after});
  if (state.effect) state.effect = Kind::Applied;
  unknown_.erase(step);
  repeatable_.erase(step);
}

bool History::completed(const std::string& step) const {
  const auto found = steps_.find(step);
  return (found != steps_.end() && found->second.completed) || own.checkpoint.completed(step);
}

std::optional<Kind> History::effect(const std::string& reference) const {
  if (const Effect* kept = find_effect(own, reference)) return kept->kind;
  const auto found = steps_.find(reference);
  return found == steps_.end() ? std::nullopt : found->second.effect;
}

bool History::journal_has_effect(const std::string& step) const {
  const auto found = steps_.find(step);
  return found != steps_.end() && found->second.effect;
}

std::uint64_t History::attempts(const std::string& step) const {
  const auto found = steps_.find(step);
  return found == steps_.end() ? 0 : found->second.attempts;
}

std::optional<std::string> History::an_unknown(bool or_repeatable) const {
  const auto counts = [&](const std::string& step) {
    return or_repeatable || !repeatable_.contains(step);
  };
  for (const auto& [reference, kind] : own.checkpoint.effects()) {
    if (kind == Kind::Unknown && counts(reference)) return reference;
  }
  for (const std::string& step : unknown_) {
    if (effect(step) == Kind::Unknown && counts(step)) return step;
  }
  return std::nullopt;
}

std::size_t History::answers() const {
  return (own.flow ? own.flow->answers.size() : 0) + answers_.size();
}

bool History::answer(std::size_t index) const {
  const std::size_t archived = answers() - answers_.size();
  if (index >= archived) return answers_.at(index - archived);
  return own.flow.value().answers[index] == FlowMemory::Answer::Yes;
}

/// CHECKPOINT-29
History::Lists History::lists() const {
  const auto own_steps = own.checkpoint.steps();
  Lists lists{interleave({own_steps.begin(), own_steps.end()}, step_order_), {}};
  std::vector<std::string_view> references;
  std::unordered_map<std::string_view, Kind> kinds;
  for (const auto& [reference, kind] : own.checkpoint.effects()) {
    references.push_back(reference);
    kinds[reference] = kind;
  }
  for (const std::string_view reference : interleave(references, effect_order_)) {
    const Kind kind = kinds.contains(reference) ? kinds[reference]
                                                : steps_.at(std::string(reference)).effect.value();
    lists.effects.emplace_back(reference, kind);
    if (kind == Kind::Unknown) ++lists.unknowns;
  }
  return lists;
}

void History::append(const Fields& fields) {
  std::string entry;
  for (const std::string& field : fields) entry += field + '\0';
  entry.pop_back();
  std::ignore = read(entry);
  new_.push_back(std::move(entry));
}

/// Replacing an effect's kind is never refused.
void History::keep_own_in_step(const std::string& step, Kind kind) {
  if (find_effect(own, step)) std::ignore = own.checkpoint.observe_effect(step, kind);
}

void History::note_effect(const std::string& step, Kind kind) {
  keep_own_in_step(step, kind);
  append(
      {"effect", step, std::string(name(kind)), std::to_string(own.checkpoint.effects().size())});
}

void History::note_repeatable(const std::string& step) {
  keep_own_in_step(step, Kind::Unknown);
  append(
      {"effect", step, std::string(repeatable), std::to_string(own.checkpoint.effects().size())});
}

void History::complete(const std::string& step) {
  keep_own_in_step(step, Kind::Applied);
  append({"step", step, std::to_string(own.checkpoint.steps().size())});
}

void History::add_answer(bool answer) { append({"answer", answer ? "1" : "0"}); }

void History::add(Note note, const Fields& fields) {
  Fields all = {std::string(note_names.at(std::to_underlying(note)))};
  all.insert(all.end(), fields.begin(), fields.end());
  append(all);
}

}  // namespace plumbline::host
