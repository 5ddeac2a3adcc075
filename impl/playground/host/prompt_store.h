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

  /// Gives `work` what is stored, unless that is just what this object last gave out or saved.
  /// Matching can take minutes, so `work` runs in no transaction. If another process changes an
  /// entry that `work` then saves, `work` is run again on what is stored by then.
  [[nodiscard]] Result<> update(const Work& work);

  /// For `work` to call, and return the result of. Only the entries in `changed` are written, or
  /// deleted if they are gone.
  [[nodiscard]] Result<> save(const playground::Map& map, std::span<const playground::Slot> changed,
                              const std::optional<playground::Reference>& pin);

 private:
  explicit PromptStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}
  Result<std::optional<Memory>> load_if_changed();
  Result<Memory> load(const Database::Row& head);
  Result<> save_file(const playground::Map& map, playground::Slot slot);
  Result<> write(const playground::Map& map, std::span<const playground::Slot> changed,
                 const std::optional<playground::Reference>& pin);

  std::unique_ptr<Database> database_;
  /// The one row of `playground` as it was last seen, or empty. It changes with any other row.
  Database::Row head_;
  std::map<playground::Slot, std::uint64_t> digests_;
  std::uint64_t sum_ = 0;
  std::optional<playground::Reference> pin_;
  bool was_overtaken_ = false;
};

}  // namespace plumbline::host
