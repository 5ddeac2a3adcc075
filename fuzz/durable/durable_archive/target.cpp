// Lines as the entries of a journal, with "|" for NUL and "," for LF, in an archive to import.
#include <algorithm>
#include <set>

#include "checkpoint/core/rules.h"
#include "durable/core/archive.h"
#include "durable/core/program.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("checkpoint", {"CHECKPOINT-29", "CHECKPOINT-30"});
  using support::Campaign;
  durable::WholeRun run{{{}, checkpoint::FlowMemory{}}};
  std::ignore = run.own.checkpoint.complete("a");
  std::ignore = run.own.checkpoint.observe_effect("b", checkpoint::Effect::Kind::Unknown);
  for (const std::string_view line : support::split(support::as_text(data, size), '\n')) {
    std::ranges::replace(run.entries.emplace_back(line), '|', '\0');
    std::ranges::replace(run.entries.back(), ',', '\n');
  }
  const auto imported = durable::from_archive(durable::to_archive(run).value());
  campaign.reach(imported ? "imported" : "refused");
  campaign.bear_on(30);
  if (!imported) return 0;
  campaign.bear_on(29);
  Campaign::require(imported->entries == run.entries && imported->own == run.own, "it changed");

  durable::History history;
  history.own = run.own;
  for (const std::string& entry : run.entries) Campaign::require(history.read(entry), "unread");
  std::ignore = durable::Program::of(history);
  std::ignore = durable::Start::of(history);
  const auto steps = history.steps();
  const auto effects = history.effects();
  Campaign::require(history.first_unknown(true) == checkpoint::internal::first_unknown(effects),
                    "an unknown is hidden");
  Campaign::require(std::set(steps.begin(), steps.end()).size() == steps.size(), "a step twice");
  std::set<std::string_view> references;
  for (const checkpoint::Effect& effect : effects) {
    Campaign::require(references.insert(effect.reference).second, "an effect twice");
    Campaign::require(history.effect(effect.reference) == &effect, "an effect has two kinds");
  }
  return 0;
}
