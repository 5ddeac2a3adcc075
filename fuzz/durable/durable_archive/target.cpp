// Archives of formats 2 and 3, and the journals in them. What is imported is exported again as it
// was, and its history has each step and effect once, and hides no unknown one.
#include <set>

#include "checkpoint/archive.h"
#include "checkpoint/core/rules.h"
#include "durable/core/archive.h"
#include "durable/core/program.h"
#include "support/fuzz.h"
#include "support/mutator.h"

using namespace plumbline;
using namespace std::string_literals;
using support::Campaign;
using support::Mutator;
namespace model = oracles::checkpoint;

namespace {

/// As many as are whole. No input is longer than two bytes can say.
std::vector<std::string> texts_in(std::string_view payload) {
  std::vector<std::string> texts;
  while (payload.size() >= 8) {
    const auto byte = [&](std::size_t at) {
      return std::size_t{static_cast<std::uint8_t>(payload[at])};
    };
    texts.emplace_back(payload.substr(8, byte(0) + (256 * byte(1))));
    payload.remove_prefix(8 + texts.back().size());
  }
  return texts;
}

/// A checkpoint that shares some of its names with the entries.
std::string some_checkpoint(Mutator& mutator) {
  model::Image image{.memory = model::FlowMemory()};
  for (const char* name : {"a", "b"}) {
    if (mutator.one_in(2)) image[model::List::Steps].push_back({name});
    const auto kind = static_cast<std::uint8_t>(mutator.below(5));
    if (kind < 3) image[model::List::Effects].push_back({name, kind});
  }
  return model::encode(image);
}

void change_entry(Mutator& mutator, std::string& entry) {
  static const std::array sound = {"step\0a\0000"s,
                                   "effect\0a\0Unknown\0000"s,
                                   "effect\0b\0Repeatable\0001"s,
                                   "answer\0001"s,
                                   "list\0a\n"s,
                                   "end\0\0"s,
                                   "folded"s};
  if (mutator.one_in(2)) {
    entry = mutator.pick(sound);
  } else {
    mutator.change(entry, '\0', [](std::string& field) { Mutator::change(field); });
  }
}

void change_archive(Mutator& mutator, std::string& bytes) {
  std::vector<std::string> entries = texts_in(model::payload_of(bytes));
  std::string own = entries.empty() || mutator.one_in(8) ? some_checkpoint(mutator) : entries[0];
  if (!entries.empty()) entries.erase(entries.begin());
  mutator.change(entries, [&](std::string& entry) { change_entry(mutator, entry); });
  entries.insert(entries.begin(), std::move(own));
  std::string payload;
  for (const std::string& text : entries) {
    payload.append(model::little_endian(text.size(), 8)) += text;
  }
  if (mutator.one_in(16)) Mutator::change(payload);
  bytes = model::seal_as(mutator.one_in(2) ? 2 : 3, payload);
}

void check_history(const durable::WholeRun& run) {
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
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return Mutator::run(data, size, most, seed, change_archive);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("checkpoint", {"CHECKPOINT-29", "CHECKPOINT-30"});
  const std::string_view bytes = support::as_text(data, size);
  const std::string_view payload = model::payload_of(bytes);
  const bool is_framed = bytes == model::seal_as(2, payload) || bytes == model::seal_as(3, payload);
  if (is_framed) campaign.reach("past the framing");
  const auto imported = durable::from_archive(bytes);
  campaign.reach(imported ? "imported" : "refused");
  campaign.bear_on(30);
  if (!imported) return 0;
  Campaign::require(is_framed || model::unseal(bytes), "a bad envelope was accepted");
  Campaign::require(model::payload_of(durable::to_archive(*imported).value()) == payload,
                    "it changed");
  campaign.bear_on(29);
  check_history(*imported);
  return 0;
}
