// Lines as the entries of a journal, with "|" for NUL, in an archive to import.
#include <algorithm>
#include <set>

#include "durable/host/stored_flow.h"
#include "durable/host/whole_archive.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("checkpoint", {"CHECKPOINT-29", "CHECKPOINT-30"});
  using support::Campaign;
  host::WholeRun run{{{}, checkpoint::FlowMemory{}}};
  std::ignore = run.own.checkpoint.complete("a");
  std::ignore = run.own.checkpoint.observe_effect("b", checkpoint::Effect::Kind::Unknown);
  for (const std::string_view line : support::split(support::as_text(data, size), '\n')) {
    std::ranges::replace(run.entries.emplace_back(line), '|', '\0');
  }
  const auto imported = host::from_archive(host::to_archive(run).value());
  campaign.reach(imported ? "imported" : "refused");
  campaign.bear_on(30);
  if (!imported) return 0;
  campaign.bear_on(29);
  Campaign::require(imported->entries == run.entries && imported->own == run.own, "it changed");

  host::History history;
  history.own = run.own;
  for (const std::string& entry : run.entries) Campaign::require(history.read(entry), "unread");
  std::ignore = host::DurableProgram::of(history);
  std::ignore = host::Start::of(history);
  const auto [steps, effects, unknowns] = history.lists();
  Campaign::require(history.an_unknown(true).has_value() == (unknowns > 0), "an unknown is hidden");
  Campaign::require(std::set(steps.begin(), steps.end()).size() == steps.size(), "a step twice");
  std::set<std::string_view> references;
  for (const auto& [reference, kind] : effects) {
    Campaign::require(references.insert(reference).second, "an effect twice");
    Campaign::require(history.effect(std::string(reference)) == kind, "an effect has two kinds");
  }
  return 0;
}
