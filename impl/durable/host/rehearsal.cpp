#include "durable/host/rehearsal.h"

#include <algorithm>

#include <xxhash.h>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

/// How many steps `look_ahead` counts before it gives up on a total.
constexpr std::uint64_t furthest_look = 1'000'000;

/// Ends a walk that has seen enough. Nobody reads it.
std::unexpected<Error> enough() { return refuse(Code::Usage, {}); }

struct Finished {
  std::string path;
  std::string_view command;
  std::uint64_t variables = 0;
  bool is_probe = false;
};

/// A variable that is 0 counts only if the command mentions it, so that a later step may gain one.
std::uint64_t digest_of_variables(const Step& step) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < step.names.size(); ++i) {
    if (step.values[i] == 0 && !step.mentions(i)) continue;
    const std::string setting = step.names[i] + "=" + std::to_string(step.values[i]);
    sum += XXH64(setting.data(), setting.size(), 0);
  }
  return sum;
}

/// How many of a flow's steps are done. Others may have noted steps of their own.
std::size_t count_done(const History& history, const DurableProgram& program) {
  const std::string entry = program.listing.labels.at(0) + ":";
  const History::Lists lists = history.lists();
  auto count =
      std::ranges::count_if(lists.steps, [&](auto step) { return step.starts_with(entry); });
  for (const auto& [reference, kind] : lists.effects) {
    if (kind != History::Kind::Applied || !reference.starts_with(entry)) continue;
    if (!history.completed(std::string(reference))) ++count;
  }
  return static_cast<std::size_t>(count);
}

/// In the order of the program. They refer to its commands.
Result<std::vector<Finished>> finished_steps(const History& history, const DurableProgram& program,
                                             const flow::Limits& limits) {
  std::vector<Finished> finished;
  if (program.listing.labels.empty()) return finished;
  const std::size_t all = count_done(history, program) + history.answers();
  std::size_t asked = 0;
  const auto on_step = [&](const Step& step) -> Result<bool> {
    const bool is_probe = step.verb == Step::Verb::Probe;
    if (finished.size() == all || (is_probe && asked == history.answers())) return enough();
    if (!is_probe && !is_done(history, step.path)) return false;
    finished.push_back({step.path, step.command, digest_of_variables(step), is_probe});
    return is_probe && history.answer(asked++);
  };
  const Walked walked = walk(program, on_step, {limits});
  const std::array limit_codes = {Code::IterationCap, Code::RecursionDepth, Code::StepBudget,
                                  Code::StackLimit};
  if (finished.size() == all || !walked.fault ||
      std::ranges::count(limit_codes, walked.fault->code) == 0) {
    return finished;
  }
  return refuse(walked.fault->code,
                "the run's finished steps cannot all be replayed within these limits; give those "
                "that it was started with");
}

std::unexpected<Error> changed(const Finished& step, const std::string& how) {
  return refuse(
      Code::ProgramChanged,
      "the finished step " + text::quote(step.path, 400) + " " + how + "\nIt ran " +
          text::quote(step.command, 400) + "." +
          "\nLeave finished steps as they were. A path counts the calls before it, so new "
          "calls go at the end of a body."
          "\nTo change a loop's later passes, end it with the pass under way, and add "
          "another loop after it."
          "\nTo pass over a step that cannot be changed, do it by hand, and note it with "
          "'plumbline checkpoint effect STEP applied'.");
}

/// CHECKPOINT-31
Result<> check_same(const Finished& was, const Step& step) {
  if (was.is_probe != (step.verb == Step::Verb::Probe)) return changed(was, "has another verb");
  if (was.command != step.command) {
    return changed(was, "would now run " + text::quote(step.command, 400));
  }
  if (was.variables == digest_of_variables(step)) return {};
  return changed(was, "would now have other values in its variables");
}

Outlook::Next describe(const Step& step) {
  Outlook::Next next{step.path, std::string(step.command), {}};
  for (const bool is_mentioned : {true, false}) {
    for (std::size_t i = 0; i < step.names.size(); ++i) {
      if (is_mentioned ? step.mentions(i) : step.values[i] != 0) {
        next.variables.emplace_back(step.names[i], step.values[i]);
      }
    }
    if (!next.variables.empty()) break;
  }
  return next;
}

}  // namespace

bool is_done(const History& history, const std::string& step) {
  return history.completed(step) || history.effect(step) == History::Kind::Applied;
}

/// CHECKPOINT-31
Result<> check_amendment(const History& history, const DurableProgram& amended,
                         const flow::Limits& limits) {
  const auto old = DurableProgram::of(history);
  if (!old) {
    const History::Lists lists = history.lists();
    const auto is_applied = [](const auto& effect) {
      return effect.second == History::Kind::Applied;
    };
    if (lists.steps.empty() && std::ranges::none_of(lists.effects, is_applied) &&
        history.answers() == 0) {
      return {};
    }
    return refuse(Code::ProgramChanged,
                  "the run has only a digest of its program, so its finished steps cannot be "
                  "compared\nRun it once with the listing and --set values that it was started "
                  "with. That stores them, even if the flow stops at once. Then amend it.");
  }
  const auto finished = finished_steps(history, *old, limits);
  if (!finished) return std::unexpected(finished.error());

  auto next = finished->begin();
  std::size_t asked = 0;
  Result<> same;
  const auto on_step = [&](const Step& step) -> Result<bool> {
    if (next == finished->end()) return enough();
    if (step.path != next->path) {
      // A new `exec` changes no later step. A new probe's answer could.
      if (step.verb != Step::Verb::Probe && !is_done(history, step.path)) return false;
      return enough();
    }
    same = check_same(*next, step);
    if (!same) return enough();
    return next++->is_probe && history.answer(asked++);
  };
  std::ignore = walk(amended, on_step, {limits});
  if (!same || next == finished->end()) return same;
  return changed(*next, "would no longer be replayed at that path");
}

/// CHECKPOINT-33
Outlook look_ahead(const History& history, const DurableProgram& program,
                   const flow::Limits& limits) {
  Outlook outlook;
  std::uint64_t left = 0;
  std::size_t asked = 0;
  const auto on_step = [&](const Step& step) -> Result<bool> {
    const bool is_probe = step.verb == Step::Verb::Probe;
    if (is_probe && asked < history.answers()) return history.answer(asked++);
    if (!is_probe && is_done(history, step.path)) {
      ++outlook.done;
      return false;
    }
    if (!outlook.next) outlook.next = describe(step);
    if (is_probe || ++left > furthest_look) return enough();
    return false;
  };
  if (!walk(program, on_step, {limits}).fault) outlook.total = outlook.done + left;
  return outlook;
}

}  // namespace plumbline::host
