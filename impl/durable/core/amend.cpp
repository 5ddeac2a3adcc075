#include "durable/core/amend.h"

#include <algorithm>
#include <unordered_set>

#include <xxhash.h>

#include "flow/host/commands_in_listing.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

/// A step that the run's program replays. There may be millions, so most of it is a digest.
struct Replayed {
  std::string path;
  std::string_view command;
  Step::Verb verb;
  std::uint64_t environment;
};

/// What a command is given, by name. A variable that is 0 counts only if the command mentions it,
/// so that a later step may gain one.
std::map<std::string, std::string> environment_of(const Step& step) {
  std::map<std::string, std::string> values;
  if (!step.item.empty()) values["$PLUMBLINE_ITEM"] = step.item;
  for (std::size_t i = 0; i < step.names.size(); ++i) {
    if (step.values[i] == 0 && !step.mentions(i)) continue;
    values[step.names[i]] = std::to_string(step.values[i]);
  }
  return values;
}

std::uint64_t digest_of_environment(const Step& step) {
  std::string spelt;
  for (const auto& [name, value] : environment_of(step)) (spelt += name + '=') += value + '\n';
  return XXH64(spelt.data(), spelt.size(), 0);
}

/// The paths of all finished `exec` and `ensure` steps, and whatever else was noted as done.
std::vector<std::string_view> finished_paths(const History& history) {
  std::vector<std::string_view> paths = history.steps();
  for (const Effect& effect : history.effects()) {
    if (effect.kind != Effect::Kind::Applied || history.completed(effect.reference)) continue;
    paths.emplace_back(effect.reference);
  }
  return paths;
}

/// CHECKPOINT-31. In the order of the program, to whose commands they refer.
Result<std::vector<Replayed>> replayed_steps(const History& history, const Program& program,
                                             const flow::Limits& limits) {
  const auto has_a_place = [&](auto path) { return command_at(program.listing, path).has_value(); };
  const auto all =
      static_cast<std::size_t>(std::ranges::count_if(finished_paths(history), has_a_place)) +
      history.answers() + history.lists().size();
  std::vector<Replayed> replayed;
  if (all == 0) return replayed;
  Replay replay;
  const auto on_step = [&](const Step& step) -> Result<Answer> {
    const auto answer = replay.next(history, step);
    if (!answer) return step.has_an_effect() ? Result<Answer>() : enough();
    replayed.push_back({step.path, step.command, step.verb, digest_of_environment(step)});
    return replayed.size() == all ? enough() : Result<Answer>(*answer);
  };
  const auto fault = walk(program, on_step, {limits}).fault;
  constexpr std::array limit_codes = {Code::IterationCap, Code::RecursionDepth, Code::StepBudget,
                                      Code::StackLimit};
  if (!fault || std::ranges::count(limit_codes, fault->code) == 0) return replayed;
  return refuse(fault->code,
                "the run's finished steps cannot all be replayed within these limits; give those "
                "that it was started with");
}

std::unexpected<Error> changed(std::string_view path, std::string_view command,
                               const std::string& how) {
  return refuse(
      Code::ProgramChanged,
      "the finished step " + text::quote(path, 400) + " " + how + "\nIt ran " +
          text::quote(command, 400) + "." +
          "\nLeave finished steps as they were. A path counts the calls before it, so new "
          "calls go at the end of a body."
          "\nTo change a loop's later passes, end it with the pass under way, and add "
          "another loop after it."
          "\nTo pass over a step that cannot be changed, do it by hand, and note it with "
          "'plumbline checkpoint effect STEP applied'.");
}

/// Compares a changed program with the one that a run is bound to.
struct Amendment {
  const History& history;
  const Program& old;
  const Program& amended;
  const flow::Limits& limits;

  /// The old values were not kept, so they are found again.
  [[nodiscard]] std::string other_values(const Step& step) const {
    std::map<std::string, std::string> was;
    Replay replay;
    const auto on_step = [&](const Step& before) -> Result<Answer> {
      if (before.path != step.path) return replay.next(history, before).value_or(Answer());
      was = environment_of(before);
      return enough();
    };
    std::ignore = walk(old, on_step, {limits});
    return "would now have " + differences(was, environment_of(step));
  }

  [[nodiscard]] Result<> check_same(const Replayed& was, const Step& step) const {
    const auto differs = [&](const std::string& how) {
      return changed(was.path, was.command, how);
    };
    const bool both_have_effects = step.has_an_effect() && Step{was.verb, {}}.has_an_effect();
    if (was.verb != step.verb && !both_have_effects) return differs("has another verb");
    if (was.command != step.command) {
      return differs("would now run " + text::quote(step.command, 400));
    }
    if (was.environment != digest_of_environment(step)) return differs(other_values(step));
    return {};
  }

  /// CHECKPOINT-31
  [[nodiscard]] Result<> check_replayed(std::span<const Replayed> left) const {
    if (left.empty()) return {};
    Replay replay;
    Result<> same;
    const auto on_step = [&](const Step& step) -> Result<Answer> {
      // A new `exec` changes no later step. A new answer could.
      if (step.path != left[0].path) return step.has_an_effect() ? Result<Answer>() : enough();
      same = check_same(left[0], step);
      left = left.subspan(1);
      if (!same || left.empty()) return enough();
      return replay.next(history, step).value();
    };
    std::ignore = walk(amended, on_step, {limits});
    if (!same || left.empty()) return same;
    return changed(left[0].path, left[0].command, "would no longer be replayed at that path");
  }

  /// CHECKPOINT-31. No replay gives the variables of these steps, so nothing that could change
  /// them may change.
  [[nodiscard]] Result<> check_noted_by_hand(std::span<const Replayed> replayed) const {
    std::unordered_set<std::string_view> compared;
    for (const Replayed& step : replayed) compared.insert(step.path);
    const bool computes_alike = old.computation() == amended.computation();
    for (const std::string_view path : finished_paths(history)) {
      const auto was = compared.contains(path) ? std::nullopt : command_at(old.listing, path);
      if (!was) continue;
      const auto now = command_at(amended.listing, path);
      if (!now) return changed(path, *was, "would no longer have that path");
      if (now != was) return changed(path, *was, "would now run " + text::quote(*now, 400));
      if (const auto names = host::variables_in(*was); !names.empty() && !computes_alike) {
        return changed(path, *was,
                       "might now have another value of " + text::quote(names[0]) +
                           "; until the run has come to it, change only commands");
      }
    }
    return {};
  }
};

}  // namespace

/// CHECKPOINT-31
Result<> check_amendment(const History& history, const Program& amended, const Given& given,
                         const flow::Limits& limits) {
  const auto old = Program::of(history);
  if (!old) {
    if (finished_paths(history).empty() && history.answers() == 0) return {};
    return refuse(Code::ProgramChanged,
                  "the run has only a digest of its program, so its finished steps cannot be "
                  "compared\nRun it once with the listing and --set values that it was started "
                  "with. That stores them, even if the flow stops at once. Then amend it.");
  }
  std::string dropped;
  for (const auto& [name, value] : old->settings()) {
    if (!given.contains(name)) (dropped += " --set " + name) += '=' + value;
  }
  if (!dropped.empty()) {
    return refuse(Code::ProgramChanged, "the run was started with" + dropped +
                                            "\nGive that again, or set another value, such as 0.");
  }
  const auto replayed = replayed_steps(history, *old, limits);
  if (!replayed) return std::unexpected(replayed.error());
  const Amendment amendment{history, *old, amended, limits};
  if (auto kept = amendment.check_replayed(*replayed); !kept) return kept;
  return amendment.check_noted_by_hand(*replayed);
}

/// CHECKPOINT-19
Result<> check_mentions(const History& history, const Program& program, const Given& given,
                        const flow::Limits& limits) {
  const auto unset = host::unset_in_commands(program.listing, given);
  if (unset.empty()) return {};
  // A finished step cannot be amended, so to refuse its command would strand the run.
  const auto replayed = replayed_steps(history, program, limits);
  if (!replayed) return std::unexpected(replayed.error());
  std::set<std::string_view> excused;
  for (const Replayed& step : *replayed) excused.insert(step.command);
  for (const host::UnsetMention& mention : unset) {
    if (!excused.contains(mention.command)) return refuse(Code::UnknownName, mention.describe());
  }
  return {};
}

}  // namespace plumbline::durable
