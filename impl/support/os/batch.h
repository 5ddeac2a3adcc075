// Internal. Writes many files so that none is touched until all are safely drafted.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "os/disk.h"

namespace plumbline::os {

/// Destroying it removes the drafts that were not renamed, and the folders that it made if they are
/// empty. The caller keeps other batches out of its folders, since it clears the drafts found
/// there.
class Batch {
 public:
  /// Every file of the first turn is durable under its name before any of the second is renamed.
  enum class Turn : std::uint8_t { First, Second };

  /// `disk` must outlive it.
  explicit Batch(Disk& disk) : disk_(disk) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Creates it, and those above it.
  [[nodiscard]] Result<> make_folder(const Path& folder);

  /// Drafts a file. If there is a `model`, the file is like it, and no more readable than it is.
  [[nodiscard]] Result<> add(const Path& path, std::string_view bytes, const Path& model,
                             Turn turn);

  /// Puts the files in place, in the order that they were added.
  [[nodiscard]] Result<> commit(const LastCheck& last_check = {});

  /// How many of that turn's files are in place.
  [[nodiscard]] std::size_t renamed(Turn turn) const { return renamed_[std::to_underlying(turn)]; }

 private:
  struct Draft {
    std::string draft;
    std::string path;
  };

  Result<> sync_drafts();
  Result<> sync_folders(const std::set<Path>& folders);

  Disk& disk_;
  std::vector<Path> made_;
  std::set<Path> folders_;
  std::array<std::vector<Draft>, 2> drafts_;
  std::array<std::size_t, 2> renamed_{};
  std::vector<std::pair<Descriptor, Path>> unsynced_;
};

}  // namespace plumbline::os
