// Keeps runs on disk, in one SQLite file. See "The store" in spec/checkpoint.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/checkpoint/archive.h"

namespace plumbline::host {

/// A change has been synced to disk by the time it returns.
///
///     auto store = Store::open("runs.db");
///     auto done = store->update("demo", [](Run& run) {
///       return run.checkpoint.complete("fetch");
///     });
///
/// Use each from one thread at a time. Any number, in any processes, may have one file open.
class Store {
 public:
  using Run = checkpoint::Run;
  enum class IfMissing : std::uint8_t { Create, Refuse };
  enum class IfPresent : std::uint8_t { Refuse, Replace };

  /// `NotAStore`, `NewerVersion`, `StoreDamaged`, `StoreBusy` or `Io`; `FileNotFound` if there is
  /// no store there yet and none is to be made.
  [[nodiscard]] static Result<Store> open(const std::filesystem::path& path,
                                          IfMissing if_missing = IfMissing::Create);
  Store(Store&& other) noexcept;
  Store& operator=(Store&& other) noexcept;
  ~Store();

  /// Nothing only if the run was never stored. It changes no file. A durable flow's run, which has
  /// a journal, is `Unsupported` here and in `update`.
  [[nodiscard]] Result<std::optional<Run>> load(std::string_view id);

  /// Applies `change` to the run, or to `fresh` if it was never stored.
  /// Other writers wait meanwhile. If `change` refuses or throws, nothing is stored.
  [[nodiscard]] Result<> update(std::string_view id, const std::function<Result<>(Run&)>& change,
                                Run fresh = {});

  /// Stores a whole run. It does not read the old one, so it can replace one that is damaged.
  [[nodiscard]] Result<> put(std::string_view id, const Run& run, IfPresent if_present);

  /// In order of their bytes.
  [[nodiscard]] Result<std::vector<std::string>> ids();

 private:
  struct State;
  explicit Store(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace plumbline::host
