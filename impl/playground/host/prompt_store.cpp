// A row for each prompt lets a keystroke write one file rather than the map. But SQLite cannot tell
// a lost row from one that was never there, so a checksum covers them all. It is a sum of digests,
// which one file can change without reading the rest.
#include "playground/host/prompt_store.h"

#include <algorithm>

#include <xxhash.h>

#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::host {
namespace {

using namespace playground;

/// Each try that is lost is another writer's that was won, so only a stream of them uses these up.
constexpr int most_tries = 64;

std::uint64_t number(const std::string& digits) { return text::to_count(digits).value_or(0); }
std::string decimal(Slot slot) { return std::to_string(std::to_underlying(slot)); }

std::uint64_t chained(std::uint64_t digest, std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) digest = XXH64(field.data(), field.size(), digest);
  return digest;
}

std::uint64_t digest_of(Slot slot, const File& file) {
  auto digest = chained(0, {decimal(slot), file.id, file.path, std::to_string(file.updated_at)});
  for (const Prompt& prompt : file.prompts) {
    digest = chained(digest, {prompt.id, prompt.content, std::to_string(prompt.updated_at)});
  }
  return digest;
}

Database::Row head_of(const Map& map, const std::optional<Reference>& pin, std::uint64_t sum) {
  const auto [file, prompt] = pin.value_or(Reference{});
  const std::string time = std::to_string(map.updated_at);
  const bool is_blank = map.files().empty() && map.updated_at == 0 && !pin;
  return {time, file, prompt, std::to_string(is_blank ? 0 : chained(sum, {time, file, prompt}))};
}

}  // namespace

Result<PromptStore> PromptStore::open(const std::filesystem::path& path) {
  auto database = open_store(path, Access::Create);
  const auto schema = database ? schema_of(**database) : std::unexpected(database.error());
  if (!schema) return std::unexpected(schema.error());
  if (*schema < Schema::Prompts) {
    const auto done = (*database)->write([&] { return migrate(**database, Schema::Prompts); });
    if (!done) return std::unexpected(done.error());
  }
  return PromptStore(std::move(*database));
}

Result<PromptStore::Memory> PromptStore::load(const Database::Row& head) {
  auto files = database_->query("SELECT slot, id, path, updated_at FROM prompt_files");
  if (!files) return std::unexpected(files.error());
  auto prompts =
      database_->query("SELECT slot, id, content, updated_at FROM prompts ORDER BY slot, position");
  if (!prompts) return std::unexpected(prompts.error());

  std::map<Slot, File> read;
  for (auto& row : *files) {
    read[Slot{number(row[0])}] = {std::move(row[1]), std::move(row[2]), number(row[3])};
  }
  for (auto& row : *prompts) {
    read[Slot{number(row[0])}].prompts.push_back(
        {std::move(row[1]), std::move(row[2]), number(row[3])});
  }
  Memory memory;
  digests_.clear();
  sum_ = 0;
  for (auto& [slot, file] : read) {
    sum_ += digests_[slot] = digest_of(slot, file);
    memory.map.put(slot, std::move(file));
  }
  if (!head.empty()) {
    memory.map.updated_at = number(head[0]);
    if (!head[1].empty()) memory.pin = {head[1], head[2]};
  }
  if (head == head_of(memory.map, memory.pin, sum_)) return memory;
  return database_->damaged("its prompts do not match their checksum");
}

/// For a transaction.
Result<std::optional<PromptStore::Memory>> PromptStore::load_if_changed() {
  const auto rows =
      database_->query("SELECT updated_at, pin_file, pin_prompt, checksum FROM playground");
  if (!rows) return std::unexpected(rows.error());
  const Database::Row head = rows->size() == 1 ? rows->front() : Database::Row{};
  if (!head.empty() && head == head_) return std::nullopt;
  auto memory = load(head);
  if (!memory) return std::unexpected(memory.error());
  head_ = head;
  pin_ = memory->pin;
  return std::move(*memory);
}

Result<> PromptStore::update(const Work& work) {
  for (int tries = 1;; ++tries) {
    Result<std::optional<Memory>> memory;
    Result<> done = database_->read([&] {
      memory = load_if_changed();
      return memory ? Result<>() : std::unexpected(memory.error());
    });
    was_overtaken_ = false;
    if (done) done = work(std::move(*memory));
    if (!done) head_.clear();  // The caller's copy may be ahead of the file.
    if (!was_overtaken_ || tries == most_tries) return done;
  }
}

Result<> PromptStore::save_file(const Map& map, Slot slot) {
  const std::string key = decimal(slot);
  sum_ -= std::exchange(digests_[slot], 0);
  auto done = database_->query("DELETE FROM prompts WHERE slot = CAST(?1 AS INTEGER)", {key});
  if (done) {
    done = database_->query("DELETE FROM prompt_files WHERE slot = CAST(?1 AS INTEGER)", {key});
  }
  if (const auto found = map.files().find(slot); done && found != map.files().end()) {
    const File& file = found->second;
    sum_ += digests_[slot] = digest_of(slot, file);
    done = database_->query(
        "INSERT INTO prompt_files VALUES (CAST(?1 AS INTEGER), CAST(?2 AS TEXT), CAST(?3 AS TEXT),"
        " CAST(?4 AS INTEGER))",
        {key, file.id, file.path, std::to_string(file.updated_at)});
    for (std::size_t i = 0; done && i < file.prompts.size(); ++i) {
      const auto& [id, content, updated_at] = file.prompts[i];
      done = database_->query(
          "INSERT INTO prompts VALUES (CAST(?1 AS INTEGER), CAST(?2 AS INTEGER), CAST(?3 AS TEXT),"
          " CAST(?4 AS TEXT), CAST(?5 AS INTEGER))",
          {key, std::to_string(i), id, content, std::to_string(updated_at)});
    }
  }
  return done ? Result<>() : std::unexpected(done.error());
}

Result<> PromptStore::save(const Map& map, std::span<const Slot> changed,
                           const std::optional<Reference>& pin) {
  if (changed.empty() && pin == pin_) return {};
  const bool changes_pin = pin != pin_;
  std::map<Slot, std::uint64_t> before;
  for (const Slot slot : changed) before[slot] = digests_[slot];
  return database_->write([&]() -> Result<> {
    const auto theirs = load_if_changed();
    if (!theirs) return std::unexpected(theirs.error());
    if (!*theirs) return write(map, changed, pin);

    const auto clashes = [&](Slot slot) {
      if (digests_[slot] != before[slot]) return true;
      const auto ours = map.files().find(slot);
      if (ours == map.files().end()) return false;
      const auto at_its_path = (*theirs)->map.find(ours->second.path);
      return at_its_path && !before.contains(*at_its_path);
    };
    was_overtaken_ = std::ranges::any_of(changed, clashes);
    if (was_overtaken_) {
      return database_->refusal(Code::StoreBusy, "has prompts that another process keeps changing");
    }
    Result<> done = write(map, changed, changes_pin ? pin : (*theirs)->pin);
    head_.clear();  // The caller's copy lacks their change.
    return done;
  });
}

Result<> PromptStore::write(const Map& map, std::span<const Slot> changed,
                            const std::optional<Reference>& pin) {
  pin_ = pin;
  for (const Slot slot : changed) {
    if (auto saved = save_file(map, slot); !saved) return saved;
  }
  const Database::Row head = head_of(map, pin, sum_);
  if (std::exchange(head_, head) == head) return {};
  const auto done = database_->query(
      "UPDATE playground SET updated_at = CAST(?1 AS INTEGER), pin_file = CAST(?2 AS TEXT),"
      " pin_prompt = CAST(?3 AS TEXT), checksum = CAST(?4 AS TEXT)",
      {head[0], head[1], head[2], head[3]});
  return done ? Result<>() : std::unexpected(done.error());
}

}  // namespace plumbline::host
