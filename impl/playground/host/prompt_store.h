// Internal. Keeps the playground's memory in a store's file (PLAYGROUND-18).
#pragma once

#include <memory>

#include "playground/host/memory.h"
#include "store/database.h"

namespace plumbline::host {

class PromptStore {
 public:
  /// Gives the entries that it changed in the memory, or removed from it.
  using Work = std::function<std::vector<playground::Slot>(Memory&)>;

  /// Creates the store, or migrates one that has only runs.
  [[nodiscard]] static Result<PromptStore> open(const std::filesystem::path& path);

  /// Reads what other processes have changed since the last look: all of it, the first time.
  [[nodiscard]] Result<> refresh();

  /// Refreshes, runs `work`, and stores what it changed. Matching can take minutes, so `work` runs
  /// in no transaction. If another process has meanwhile changed one of the same entries, `work`
  /// is run again on what is stored by then.
  [[nodiscard]] Result<> update(const Work& work);

  /// Valid after a call that succeeded.
  [[nodiscard]] const Memory& memory() const { return memory_; }

 private:
  using Slot = playground::Slot;
  struct Entry {
    /// Nothing if it has left the map.
    std::optional<playground::File> file;
    std::string note;
  };
  /// What is stored, less the entries that are as they were at `revision_`.
  struct News {
    Database::Row head;
    std::map<Slot, Entry> entries{};
    std::uint64_t revision = 0;
  };

  explicit PromptStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}
  Result<News> read_news();
  Result<> read_entries(News& news, bool has_notes);
  /// False if the result does not match the checksum.
  bool take_in(News news);
  void forget();
  void set_digest(Slot slot, std::uint64_t digest);
  [[nodiscard]] Result<> keep_private(std::span<const Slot> changed) const;
  Result<> save(std::span<const Slot> changed);
  Result<> write_entry(Slot slot);
  Result<> write_head();

  std::unique_ptr<Database> database_;
  Memory memory_;
  /// The one row of `playground` as it was last seen, or empty. It changes with any other row.
  Database::Row head_;
  /// Each write gives its entries the next revision.
  std::uint64_t revision_ = 0;
  std::unordered_map<Slot, std::uint64_t> digests_;
  std::uint64_t sum_ = 0;
  bool was_overtaken_ = false;
};

}  // namespace plumbline::host
