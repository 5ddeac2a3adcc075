// What a run remembers, as maps by path, with no journal.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "durable/program.h"

namespace plumbline::oracles::durable {

using cases::durable::Kind;

struct NotedEffect {
  Kind kind = Kind::NotApplied;
  bool repeatable = false;
  /// A flow's first note is an attempt, so this is 0 just if no flow has noted the effect.
  std::uint32_t attempts = 0;
};

struct Memory {
  std::set<std::string> completed;
  std::vector<std::string> step_order;
  std::map<std::string, NotedEffect> effects;
  std::vector<std::string> effect_order;
  /// The spec replays answers by their order. By path is the same, since CHECKPOINT-31 accepts only
  /// a program that asks each answered question at its old path.
  std::map<std::string, bool> probes;
  std::map<std::string, std::vector<std::string>> lists;

  /// Absent until a flow has started the run.
  std::optional<Program> program;
  std::string folder;
  bool finished = false;
  std::uint32_t pending_corrections = 0;
  /// One flag is enough: no runner starts while it is set, so none can finish the step.
  bool busy = false;

  // CHECKPOINT-1
  void complete(const std::string& path) {
    if (completed.insert(path).second) step_order.push_back(path);
  }

  // CHECKPOINT-3, CHECKPOINT-32
  NotedEffect& note(const std::string& reference, Kind kind) {
    const auto [found, is_new] = effects.try_emplace(reference);
    if (is_new) effect_order.push_back(reference);
    found->second.kind = kind;
    found->second.repeatable = false;
    return found->second;
  }

  [[nodiscard]] const NotedEffect* effect(const std::string& reference) const {
    const auto found = effects.find(reference);
    return found == effects.end() ? nullptr : &found->second;
  }

  // CHECKPOINT-31
  [[nodiscard]] bool is_finished(const std::string& path, Verb verb) const {
    if (is_probe(verb)) return probes.contains(path);
    if (verb == Verb::Each) return lists.contains(path);
    const NotedEffect* noted = effect(path);
    return completed.contains(path) || (noted != nullptr && noted->kind == Kind::Applied);
  }

  // CHECKPOINT-23
  [[nodiscard]] const std::string* first_unknown(bool repeatable_counts) const {
    for (const std::string& reference : effect_order) {
      const NotedEffect& noted = effects.at(reference);
      if (noted.kind == Kind::Unknown && (repeatable_counts || !noted.repeatable)) {
        return &reference;
      }
    }
    return nullptr;
  }
};

}  // namespace plumbline::oracles::durable
