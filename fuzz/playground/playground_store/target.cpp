// The golden stores of prompts of every version, with damaged pages and rows. Each gives all that
// was stored, or is refused, and reading it changes nothing.
#include "playground/host/notes.h"
#include "playground/host/prompt_store.h"
#include "support/store_damage.h"

using namespace plumbline;
using namespace std::string_literals;
using oracles::Choices;
using support::Campaign;
using support::SoundStore;

namespace {

/// All that the store holds, as one text.
Result<std::string> read_memory() {
  auto store = host::PromptStore::open(support::store_path());
  const Result<> read = store ? store->refresh() : std::unexpected(store.error());
  if (!read) return std::unexpected(read.error());
  const host::Memory& memory = store->memory();
  std::vector<std::string> fields = memory.words;
  if (!memory.home.empty()) fields.push_back(memory.home);
  const auto [pinned_file, pinned_prompt] = memory.pin.value_or(playground::Reference{});
  fields.insert(fields.end(), {pinned_file, pinned_prompt});
  for (const auto& [slot, file] : memory.map.files()) {
    fields.insert(fields.end(), {file.id, file.path, std::to_string(file.updated_at),
                                 host::spell_note(note_of(memory.notes, slot))});
    for (const auto& [id, content, time] : file.prompts) {
      fields.insert(fields.end(), {id, content, std::to_string(time)});
    }
  }
  return host::join_fields(fields);
}

std::pair<SoundStore, std::string> golden(const std::string& version) {
  const os::Path examples =
      os::own_executable().value().parent_path() / "../../share/plumbline/spec/examples/playground";
  const std::string bytes = os::read_file(examples / version / "store.db", 1 << 20).value();
  support::replace_store(bytes);
  return {SoundStore(bytes), read_memory().value()};
}

std::string draw_statement(Choices& choices) {
  const std::string table =
      choices.pick(std::array{"prompts", "prompt_files", "prompt_notes", "playground"});
  const std::string column =
      choices.pick(std::array{"slot", "position", "id", "path", "content", "updated_at", "note",
                              "revision", "pin_file", "pin_prompt", "checksum", "home", "words"});
  const std::string row = " WHERE rowid % 4 = " + std::to_string(choices.up_to(3));
  const std::string set = "UPDATE " + table + " SET " + column + " = ";
  const std::string value = SoundStore::draw_value(choices);
  return choices.pick(
      std::array{"DELETE FROM " + table + row, "DELETE FROM " + table, "DROP TABLE " + table,
                 set + value + row, set + "substr(" + column + ", 2)" + row,
                 set + column + " + 7" + row, "INSERT INTO " + table + " SELECT * FROM " + table,
                 "PRAGMA user_version = " + std::to_string(choices.up_to(7))});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("playground", {"PLAYGROUND-18"});
  static const std::array samples = {golden("version-2"), golden("version-4"), golden("version-6")};
  Choices choices({data, size});
  const auto& [store, memory] = samples.at(choices.up_to(samples.size() - 1));
  const SoundStore::Damaged damaged = store.damage(choices, draw_statement);
  // A copy with no bytes has none of the marks of CHECKPOINT-16, and becomes a new store.
  if (damaged.bytes.empty()) return 0;
  const auto read = read_memory();
  campaign.reach(read ? "read as it was" : name(read.error().code));
  Campaign::require(!read || *read == memory, "prompts were read that were never stored so");
  Campaign::require(support::store_is(damaged.bytes), "reading changed the store");
  return 0;
}
