#include "durable/core/history.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include <xxhash.h>

#include "checkpoint/core/rules.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

using Kind = Effect::Kind;

constexpr std::array<std::string_view, 3> note_names = {"program", "start", "end"};
constexpr std::string_view repeatable = "Repeatable";
/// Far more than a program's variables or a command line's words, and a bound for bad input.
constexpr std::size_t max_fields = 65'536;

/// It stops once there are more than `most`.
std::vector<std::string> split(std::string_view text, char separator, std::size_t most) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at <= text.size() && parts.size() <= most;
       at += parts.back().size() + 1) {
    parts.emplace_back(text.substr(at, text.find(separator, at) - at));
  }
  return parts;
}

const Effect* find_effect(const checkpoint::Run& run, std::string_view reference) {
  const auto found = std::ranges::find(run.checkpoint.effects(), reference, &Effect::reference);
  return found == run.checkpoint.effects().end() ? nullptr : &*found;
}

/// CHECKPOINT-29. Puts the journal's entries among the checkpoint's, each where it was added, and
/// none twice. `name_of` is for the checkpoint's, and `entry_of` for the journal's.
template <class Entry, class Own, class Placed>
std::vector<Entry> interleave(std::span<const Own> own, const std::vector<Placed>& journal,
                              auto name_of, auto entry_of) {
  std::unordered_set<std::string_view> is_own;
  for (const Own& each : own) is_own.insert(std::invoke(name_of, each));
  std::vector<Entry> all;
  std::size_t next = 0;
  for (const auto& [noted, after] : journal) {
    while (next < std::min(after, own.size())) all.push_back(own[next++]);
    if (!is_own.contains(noted->reference)) all.push_back(std::invoke(entry_of, *noted));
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
  const Fields fields = split(entry, '\0', max_fields);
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
  if (kind == "list") return fields.size() == 2 && read_list(fields[1]);
  if (entry == "folded") {
    by_path_.clear();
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

const History::Noted& History::find(std::string_view step) const {
  static const Noted nothing;
  const auto found = by_path_.find(step);
  return found == by_path_.end() ? nothing : *found->second;
}

History::Noted& History::find_or_add(const std::string& step) {
  if (const auto found = by_path_.find(step); found != by_path_.end()) return *found->second;
  Noted& added = noted_.emplace_back(Noted{{step}});
  by_path_.emplace(added.reference, &added);
  return added;
}

void History::set_kind(Noted& noted, Kind kind, bool is_repeatable) {
  noted.kind = kind;
  noted.is_repeatable = is_repeatable;
  unknown_.erase(&noted);
  if (kind != Kind::Unknown) return;
  unknown_.insert(&noted);
  ++noted.attempts;
}

bool History::read_effect(const std::string& step, std::string_view spelt, std::size_t after) {
  constexpr std::array kinds = {Kind::NotApplied, Kind::Applied, Kind::Unknown};
  const auto* const named = std::ranges::find(kinds, spelt, [](Kind k) { return name(k); });
  if (named == kinds.end() && spelt != repeatable) return false;
  Noted& noted = find_or_add(step);
  if (!std::exchange(noted.has_effect, true)) effect_order_.push_back({&noted, after});
  set_kind(noted, spelt == repeatable ? Kind::Unknown : *named, spelt == repeatable);
  return true;
}

void History::read_step(const std::string& step, std::size_t after) {
  Noted& noted = find_or_add(step);
  if (!std::exchange(noted.is_completed, true)) step_order_.push_back({&noted, after});
  set_kind(noted, Kind::Applied, false);
}

/// CHECKPOINT-35
bool History::read_list(std::string_view lines) {
  std::vector<std::string> items = split(lines, '\n', max_items + 1);
  const bool is_whole = items.back().empty();
  items.pop_back();
  if (!is_whole || items.size() > max_items || std::ranges::count(items, "") > 0) return false;
  lists_.push_back(std::make_shared<const std::vector<std::string>>(std::move(items)));
  return true;
}

std::uint64_t History::progress() const { return step_order_.size() + answers() + lists_.size(); }

std::vector<std::string_view> History::steps() const {
  return interleave<std::string_view>(own.checkpoint.steps(), step_order_, std::identity(),
                                      &Effect::reference);
}

std::vector<std::reference_wrapper<const Effect>> History::effects() const {
  return interleave<std::reference_wrapper<const Effect>>(own.checkpoint.effects(), effect_order_,
                                                          &Effect::reference, std::identity());
}

const Effect* History::effect(std::string_view reference) const {
  if (const Effect* kept = find_effect(own, reference)) return kept;
  const Noted& noted = find(reference);
  return noted.has_effect ? &noted : nullptr;
}

/// CHECKPOINT-23 and CHECKPOINT-32
const Effect* History::first_unknown(bool or_repeatable) const {
  const auto is_excused = [&](const Effect& each) {
    return !or_repeatable && find(each.reference).is_repeatable;
  };
  const auto first_of = [&](auto all) {
    std::erase_if(all, is_excused);
    return checkpoint::internal::first_unknown(all);
  };
  // It is asked before each command, so the whole list is made only if there is one to find.
  const auto kept = own.checkpoint.effects();
  std::vector<std::reference_wrapper<const Effect>> suspects(kept.begin(), kept.end());
  for (const Noted* noted : unknown_) suspects.emplace_back(*effect(noted->reference));
  return first_of(std::move(suspects)) ? first_of(effects()) : nullptr;
}

bool History::completed(std::string_view step) const {
  return completed_by_a_runner(step) || own.checkpoint.completed(step);
}

bool History::completed_by_a_runner(std::string_view step) const { return find(step).is_completed; }

std::uint64_t History::attempts(std::string_view step) const { return find(step).attempts; }

bool History::journal_has_effect(std::string_view step) const { return find(step).has_effect; }

std::size_t History::answers() const {
  return (own.flow ? own.flow->answers.size() : 0) + answers_.size();
}

bool History::answer(std::size_t index) const {
  const std::size_t archived = answers() - answers_.size();
  if (index >= archived) return answers_.at(index - archived);
  return own.flow.value().answers[index] == checkpoint::FlowMemory::Answer::Yes;
}

void History::append(const Fields& fields) {
  std::string entry;
  for (const std::string& field : fields) entry.append(field) += '\0';
  entry.pop_back();
  std::ignore = read(entry);
  new_.push_back(std::move(entry));
}

/// Replacing an effect's kind is never refused.
void History::keep_own_in_step(const std::string& step, Kind kind) {
  if (find_effect(own, step)) std::ignore = own.checkpoint.observe_effect(step, kind);
}

void History::append_effect(const std::string& step, Kind kind, std::string_view spelt) {
  keep_own_in_step(step, kind);
  append({"effect", step, std::string(spelt), std::to_string(own.checkpoint.effects().size())});
}

void History::note_effect(const std::string& step, Kind kind) {
  append_effect(step, kind, name(kind));
}

void History::note_repeatable(const std::string& step) {
  append_effect(step, Kind::Unknown, repeatable);
}

void History::complete(const std::string& step) {
  keep_own_in_step(step, Kind::Applied);
  append({"step", step, std::to_string(own.checkpoint.steps().size())});
}

void History::add_answer(bool answer) { append({"answer", answer ? "1" : "0"}); }

void History::add_list(std::string items) { append({"list", std::move(items)}); }

void History::add(Note note, const Fields& fields) {
  Fields all = {std::string(note_names.at(std::to_underlying(note)))};
  all.insert(all.end(), fields.begin(), fields.end());
  append(all);
}

}  // namespace plumbline::durable
