// Stores of every version, with damaged pages and rows. Each gives a run as it was really stored,
// or is refused, and reading it changes nothing.
#include <fstream>

#include "durable/core/archive.h"
#include "durable/host/open_run.h"
#include "store/schema.h"
#include "support/fuzz.h"

using namespace plumbline;
using namespace std::string_literals;
using host::Schema;
using oracles::Choices;
using support::Campaign;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t page_size = 4'096;

struct Sample {
  std::string bytes;
  /// The run's archive.
  std::string run;
  /// The offsets of the bytes that are not free space.
  std::vector<std::size_t> used{};
};

os::Path store_path() { return support::folder_in_memory() / "runs.db"; }
std::string stored_bytes() { return os::read_file(store_path(), SIZE_MAX / 2).value(); }

void replace_store(const std::string& bytes) {
  for (const auto& entry : fs::directory_iterator(support::folder_in_memory())) fs::remove(entry);
  std::ofstream(store_path(), std::ios::binary) << bytes;
}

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
  replace_store("");
  {
    const auto database = host::open_store(store_path(), host::Access::Create).value();
    Campaign::require(host::OpenRun(*database, "demo").put(run.own, run.entries, false) &&
                          database->write([&] { return host::migrate(*database, version); }),
                      "a store could not be made");
  }
  Sample sample{stored_bytes(), durable::to_archive(run).value()};
  for (std::size_t at = 0; at < sample.bytes.size(); ++at) {
    const bool is_filler =
        at >= 8 && sample.bytes.compare(at - 8, 16, std::string(16, sample.bytes[at])) == 0;
    if (at % page_size < 32 || at < 120 || !is_filler) sample.used.push_back(at);
  }
  return sample;
}

/// As a careless hand would, with sqlite3. A statement that the version has no column for fails.
std::string with_a_row_damaged(const std::string& bytes, Choices& choices) {
  const std::string row = " WHERE number = " + std::to_string(choices.up_to(14));
  const std::string cut = std::to_string(choices.byte());
  const std::string value =
      choices.pick(std::array{"NULL", "''", "0", "-1", "1.5", "'x'", "x'00'", "99"});
  const std::string statement = choices.pick(std::array{
      "DELETE FROM journal" + row, "DELETE FROM journal WHERE number > " + cut,
      "UPDATE journal SET entry = substr(entry, 1, " + cut + ")" + row,
      "UPDATE journal SET entry = " + value + row, "UPDATE journal SET number = " + value + row,
      "UPDATE journal SET run = " + value + row,
      "INSERT INTO journal SELECT run, " + value + ", entry FROM journal" + row,
      "UPDATE runs SET seal = " + value, "UPDATE runs SET record = " + value,
      "UPDATE runs SET record = substr(record, 1, " + cut + ")", "DELETE FROM runs"s,
      "DROP TABLE journal"s, "DROP TABLE runs"s,
      "PRAGMA user_version = " + std::to_string(choices.up_to(7))});
  replace_store(bytes);
  if (const auto database = host::open_store(store_path(), host::Access::Write)) {
    std::ignore = (*database)->execute(statement);
  }
  return stored_bytes();
}

void damage_a_page(std::string& bytes, const Sample& sample, Choices& choices) {
  const auto some_page = [&] { return choices.up_to(bytes.size() / page_size) * page_size; };
  const std::size_t kind = choices.up_to(11);
  const std::size_t at = kind < 8 ? choices.pick(sample.used) : some_page();
  if (at >= bytes.size()) return;
  if (kind < 4) bytes[at] = static_cast<char>(choices.byte());
  if (kind >= 4 && kind < 8) bytes[at] = static_cast<char>(bytes[at] ^ (1 << choices.up_to(7)));
  if (kind == 8) bytes.resize(at + (choices.one_in(2) ? choices.up_to(page_size) : 0));
  if (kind == 9) bytes.replace(at, page_size, page_size, static_cast<char>(choices.byte()));
  if (kind == 10) bytes.replace(at, page_size, bytes.substr(some_page(), page_size));
  if (kind == 11) bytes.erase(at, page_size);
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
  std::string bytes = sample.bytes;
  const bool is_by_hand = choices.one_in(3);
  if (is_by_hand) bytes = with_a_row_damaged(bytes, choices);
  int pages = 0;
  for (; pages < 3 && !choices.exhausted(); ++pages) damage_a_page(bytes, sample, choices);
  replace_store(bytes);

  const auto read = read_run();
  campaign.bear_on(16);
  const fs::directory_iterator files(support::folder_in_memory());
  Campaign::require(stored_bytes() == bytes && std::ranges::distance(files) == 1,
                    "reading changed the store");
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
