// A row for each prompt lets a keystroke write one file rather than the map. But SQLite cannot tell
// a lost row from one that was never there, so a checksum covers them all. It is a sum of digests,
// which one file can change without reading the rest.
#include "playground/host/prompt_store.h"

#include <algorithm>

#include <xxhash.h>

#include "playground/host/notes.h"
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

std::uint64_t digest_of(Slot slot, const File& file, std::string_view note) {
  auto digest = chained(0, {decimal(slot), file.id, file.path, std::to_string(file.updated_at)});
  for (const Prompt& prompt : file.prompts) {
    digest = chained(digest, {prompt.id, prompt.content, std::to_string(prompt.updated_at)});
  }
  return note.empty() ? digest : chained(digest, {note});
}

std::optional<Reference> pin_in(const Database::Row& head) {
  return head.empty() || head[1].empty() ? std::nullopt
                                         : std::optional(Reference{head[1], head[2]});
}

/// Its time, pin and checksum, and then the store's folder and words, which are empty before
/// version 6.
Database::Row head_of(Time updated_at, const std::optional<Reference>& pin, std::uint64_t sum,
                      const Database::Row& settings) {
  const auto [file, prompt] = pin.value_or(Reference{});
  const std::string time = std::to_string(updated_at);
  const bool is_blank = sum == 0 && updated_at == 0 && !pin;
  std::uint64_t checksum = is_blank ? 0 : chained(sum, {time, file, prompt});
  if (settings != Database::Row(2)) checksum = chained(checksum, {settings[0], settings[1]});
  return {time, file, prompt, std::to_string(checksum), settings[0], settings[1]};
}

Database::Row settings_in(const Database::Row& head) {
  return head.empty() ? Database::Row(2) : Database::Row{head[4], head[5]};
}

Database::Row settings_of(const Memory& memory) { return {memory.home, join_fields(memory.words)}; }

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

Result<> PromptStore::read_entries(News& news, bool has_notes) {
  const std::string since = std::to_string(revision_);
  const auto each = [&](std::string sql, const char* order, const auto& take) {
    const auto take_row = [&](Database::Row& row) {
      take(news.entries[Slot{number(row[0])}], row);
      return Result<>();
    };
    if (head_.empty()) return database_->each_row((sql + order).c_str(), {}, take_row);
    sql += " WHERE slot IN (SELECT slot FROM prompt_notes WHERE revision > CAST(?1 AS INTEGER))";
    return database_->each_row((sql + order).c_str(), {since}, take_row);
  };
  Result<> done = each("SELECT slot, id, path, updated_at FROM prompt_files", "",
                       [](Entry& entry, Database::Row& row) {
                         entry.file = {std::move(row[1]), std::move(row[2]), number(row[3])};
                       });
  if (done) {
    done = each(
        "SELECT slot, id, content, updated_at FROM prompts", " ORDER BY slot, position",
        [](Entry& entry, Database::Row& row) {
          if (!entry.file) entry.file = File{};  // The checksum will then show the loss.
          entry.file->prompts.push_back({std::move(row[1]), std::move(row[2]), number(row[3])});
        });
  }
  if (!done || !has_notes) return done;
  return each("SELECT slot, revision, note FROM prompt_notes", "",
              [&](Entry& entry, Database::Row& row) {
                news.revision = std::max(news.revision, number(row[1]));
                entry.note = std::move(row[2]);
              });
}

/// For a transaction.
Result<PromptStore::News> PromptStore::read_news() {
  const auto rows = database_->query("SELECT * FROM playground");
  if (!rows) return std::unexpected(rows.error());
  News news{rows->size() == 1 ? rows->front() : Database::Row{}, {}, revision_};
  if (!news.head.empty()) news.head.resize(6);
  if (!head_.empty() && news.head == head_) return news;
  const auto schema = schema_of(*database_);
  if (!schema) return std::unexpected(schema.error());
  const bool has_notes = *schema >= Schema::PromptNotes;
  // Without revisions nothing says what changed, and the checksum will call for a fresh start.
  if (!has_notes && !head_.empty()) return news;
  if (auto read = read_entries(news, has_notes); !read) return std::unexpected(read.error());
  return news;
}

void PromptStore::set_digest(Slot slot, std::uint64_t digest) {
  sum_ += digest - std::exchange(digests_[slot], digest);
}

bool PromptStore::take_in(News news) {
  bool is_whole = !news.head.empty();
  for (auto& [slot, entry] : news.entries) {
    set_digest(slot, entry.file ? digest_of(slot, *entry.file, entry.note) : 0);
    memory_.notes.erase(slot);
    if (!entry.file) continue;
    memory_.notes[slot] = read_note(entry.note);
    memory_.map.put(slot, std::move(*entry.file));
  }
  // An entry leaves the map when another takes its path. If that one has moved on since, it is
  // still here.
  for (const auto& [slot, entry] : news.entries) {
    is_whole &= entry.file || !memory_.map.files().contains(slot);
  }
  if (!is_whole) return false;
  const Time updated_at = number(news.head[0]);
  memory_.map.updated_at = std::max(memory_.map.updated_at, updated_at);
  if (memory_.pin == pin_in(head_)) memory_.pin = pin_in(news.head);
  if (settings_of(memory_) == settings_in(head_)) {
    memory_.home = news.head[4];
    memory_.words = split_fields(news.head[5]);
  }
  head_ = std::move(news.head);
  revision_ = news.revision;
  return head_ == head_of(updated_at, pin_in(head_), sum_, settings_in(head_));
}

void PromptStore::forget() { *this = PromptStore(std::move(database_)); }

/// PLAYGROUND-18
Result<> PromptStore::refresh() {
  Result<> done = database_->read([&]() -> Result<> {
    for (bool is_fresh = head_.empty();; is_fresh = true) {
      auto news = read_news();
      if (!news) return std::unexpected(news.error());
      if (take_in(std::move(*news))) return {};
      if (is_fresh) return database_->damaged("its prompts do not match their checksum");
      forget();
    }
  });
  if (!done) forget();
  return done;
}

/// CHECKPOINT-37
Result<> PromptStore::keep_private(std::span<const Slot> changed) const {
  for (const Slot slot : changed) {
    const auto entry = memory_.map.files().find(slot);
    if (entry == memory_.map.files().end() || entry->second.prompts.empty()) continue;
    if (auto kept = os::keep_as_private_as(entry->second.path, database_->path()); !kept) {
      return kept;
    }
  }
  return {};
}

/// PLAYGROUND-18
Result<> PromptStore::update(const Work& work) {
  for (int tries = 1;; ++tries) {
    if (auto refreshed = refresh(); !refreshed) return refreshed;
    const std::vector<Slot> changed = work(memory_);
    if (changed.empty() && memory_.pin == pin_in(head_) &&
        settings_of(memory_) == settings_in(head_)) {
      return {};
    }
    Result<> done = keep_private(changed);
    was_overtaken_ = false;
    if (done) done = database_->write([&] { return save(changed); });
    if (done) return done;
    const bool may_try_again = was_overtaken_ && tries < most_tries;
    forget();  // The memory is ahead of the file.
    if (!may_try_again) return done;
  }
}

/// For a transaction that writes (PLAYGROUND-18).
Result<> PromptStore::save(std::span<const Slot> changed) {
  auto news = read_news();
  if (!news) return std::unexpected(news.error());
  const std::set<Slot> ours(changed.begin(), changed.end());
  const auto clashes = [&](const auto& theirs) {
    const auto& [slot, entry] = theirs;
    const auto at_its_path = entry.file ? memory_.map.find(entry.file->path) : std::nullopt;
    return ours.contains(slot) || (at_its_path && ours.contains(*at_its_path));
  };
  was_overtaken_ = std::ranges::any_of(news->entries, clashes) || !take_in(std::move(*news));
  if (was_overtaken_) {
    return database_->refusal(Code::StoreBusy, "has prompts that another process keeps changing");
  }
  if (auto migrated = migrate(*database_, Schema::Projects); !migrated) return migrated;
  if (!ours.empty()) ++revision_;
  for (const Slot slot : ours) {
    if (auto written = write_entry(slot); !written) return written;
  }
  return write_head();
}

Result<> PromptStore::write_entry(Slot slot) {
  const std::string key = decimal(slot);
  const auto found = memory_.map.files().find(slot);
  const bool stays = found != memory_.map.files().end();
  const std::string note = stays ? spell_note(note_of(memory_.notes, slot)) : "";
  set_digest(slot, stays ? digest_of(slot, found->second, note) : 0);
  // An entry that has left keeps its row here, to tell other processes so.
  auto done = database_->query(
      "INSERT OR REPLACE INTO prompt_notes VALUES (CAST(?1 AS INTEGER), CAST(?2 AS INTEGER), ?3)",
      {key, std::to_string(revision_), note});
  for (const char* sql : {"DELETE FROM prompts WHERE slot = CAST(?1 AS INTEGER)",
                          "DELETE FROM prompt_files WHERE slot = CAST(?1 AS INTEGER)"}) {
    if (done) done = database_->query(sql, {key});
  }
  if (done && stays) {
    const File& file = found->second;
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

Result<> PromptStore::write_head() {
  head_ = head_of(memory_.map.updated_at, memory_.pin, sum_, settings_of(memory_));
  const auto done = database_->query(
      "UPDATE playground SET updated_at = CAST(?1 AS INTEGER), pin_file = CAST(?2 AS TEXT),"
      " pin_prompt = CAST(?3 AS TEXT), checksum = CAST(?4 AS TEXT), home = ?5, words = ?6",
      {head_[0], head_[1], head_[2], head_[3], head_[4], head_[5]});
  return done ? Result<>() : std::unexpected(done.error());
}

}  // namespace plumbline::host
