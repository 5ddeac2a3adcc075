// Stores of every version, with damaged pages and rows. Each gives a run as it was really stored,
// or is refused, and reading it changes nothing.
#include "durable/core/archive.h"
#include "durable/host/open_run.h"
#include "support/store_damage.h"

using namespace plumbline;
using namespace std::string_literals;
using host::Schema;
using oracles::Choices;
using support::Campaign;
using support::SoundStore;
using support::store_path;

namespace {

struct Sample {
  SoundStore store;
  /// The run's archive.
  std::string run;
};

/// A journal, if the version has one, takes several pages, and one entry overflows its own.
Sample sample_of(Schema version) {
  durable::WholeRun run;
  std::ignore = run.own.checkpoint.complete("fetch");
  std::ignore = run.own.checkpoint.observe_effect("pay", checkpoint::Effect::Kind::Unknown);
  if (version >= Schema::Journals) {
    run.own.flow.emplace();
    run.entries = {"program\0main: #"s + std::string(2'000, 'p')};
    for (int i = 0; i < 12; ++i) {
      run.entries.push_back("step\0"s + std::string(400, static_cast<char>('a' + i)) + "\0001"s);
    }
  }
  if (version >= Schema::Lists) run.entries.push_back("list\0a\nb\n"s);
  support::replace_store("");
  {
    const auto database = host::open_store(store_path(), host::Access::Create).value();
    Campaign::require(host::OpenRun(*database, "demo").put(run.own, run.entries, false) &&
                          database->write([&] { return host::migrate(*database, version); }),
                      "a store could not be made");
  }
  return {SoundStore(support::stored_bytes()), durable::to_archive(run).value()};
}

std::string draw_statement(Choices& choices) {
  const std::string row = " WHERE number = " + std::to_string(choices.up_to(14));
  const std::string cut = std::to_string(choices.byte());
  const std::string value = SoundStore::draw_value(choices);
  return choices.pick(std::array{
      "DELETE FROM journal" + row, "DELETE FROM journal WHERE number > " + cut,
      "UPDATE journal SET entry = substr(entry, 1, " + cut + ")" + row,
      "UPDATE journal SET entry = " + value + row, "UPDATE journal SET number = " + value + row,
      "UPDATE journal SET run = " + value + row,
      "INSERT INTO journal SELECT run, " + value + ", entry FROM journal" + row,
      "UPDATE runs SET seal = " + value, "UPDATE runs SET record = " + value,
      "UPDATE runs SET record = substr(record, 1, " + cut + ")", "DELETE FROM runs"s,
      "DROP TABLE journal"s, "DROP TABLE runs"s,
      "PRAGMA user_version = " + std::to_string(choices.up_to(7))});
}

/// Nothing if the run is not there.
Result<std::optional<std::string>> read_run() {
  const auto database = host::open_store(store_path(), host::Access::Read);
  if (!database && database.error().code == Code::FileNotFound) return std::nullopt;
  if (!database) return std::unexpected(database.error());
  host::OpenRun run(**database, "demo");
  durable::WholeRun all;
  const auto loaded = run.load_each([&](std::string& entry) { all.entries.push_back(entry); });
  if (!loaded) return std::unexpected(loaded.error());
  if (!run.was_stored()) return std::nullopt;
  all.own = run.history().own;
  return durable::to_archive(all).value();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("checkpoint", {"CHECKPOINT-16"});
  static const std::array samples = {sample_of(Schema::Runs),     sample_of(Schema::Prompts),
                                     sample_of(Schema::Journals), sample_of(Schema::PromptNotes),
                                     sample_of(Schema::Lists),    sample_of(Schema::Projects)};
  Choices choices({data, size});
  const Sample& sample = samples.at(choices.up_to(samples.size() - 1));
  const auto [bytes, is_by_hand, pages] = sample.store.damage(choices, draw_statement);

  const auto read = read_run();
  campaign.bear_on(16);
  Campaign::require(support::store_is(bytes), "reading changed the store");
  if (!read) {
    campaign.reach(name(read.error().code));
  } else if (*read) {
    campaign.reach("read as it was");
    Campaign::require(**read == sample.run, "a run was read that was never stored");
  } else {
    // The store was once so. But it takes a DELETE, damage to both a table and its index, or a
    // copy with no bytes, which has none of the marks of CHECKPOINT-16.
    campaign.reach("read as new");
    Campaign::require(is_by_hand || pages > 1 || bytes.empty(),
                      "one damaged page made a run look new");
  }
  return 0;
}
