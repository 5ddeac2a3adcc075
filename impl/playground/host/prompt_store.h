// Internal. Keeps the playground's map and pin in a store's file (PLAYGROUND-18).
#pragma once

#include <memory>

#include "plumbline/playground/state.h"
#include "store/database.h"

namespace plumbline::host {

class PromptStore {
 public:
  struct Memory {
    playground::Map map;
    std::optional<playground::Reference> pin;
  };

  using Work = std::function<Result<>(std::optional<Memory>)>;

  /// Creates the store, or migrates one that has only runs.
  [[nodiscard]] static Result<PromptStore> open(const std::filesystem::path& path);

  /// Runs `work` while other writers wait, and commits if it succeeds. It is given what is stored,
  /// unless that is just what this object last gave out or saved.
  [[nodiscard]] Result<> update(const Work& work) { return transact(&Database::write, work); }

  /// The same for work that saves nothing, and so need not wait for a long scan.
  [[nodiscard]] Result<> look(const Work& work) { return transact(&Database::read, work); }

  /// For `work` to call. Only the entries in `changed` are written, or deleted if they are gone.
  [[nodiscard]] Result<> save(const playground::Map& map, std::span<const playground::Slot> changed,
                              const std::optional<playground::Reference>& pin);

 private:
  explicit PromptStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}
  Result<> transact(decltype(&Database::read) transaction, const Work& work);
  Result<Memory> load(const Database::Row& head);
  Result<> save_file(const playground::Map& map, playground::Slot slot);

  std::unique_ptr<Database> database_;
  /// The one row of `playground` as it was last seen, or empty. It changes with any other row.
  Database::Row head_;
  std::map<playground::Slot, std::uint64_t> digests_;
  std::uint64_t sum_ = 0;
};

}  // namespace plumbline::host
