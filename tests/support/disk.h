// Stands between SQLite and the disk, so that a check can watch, fail or die at each write, sync
// and removal of a file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace plumbline::support {

/// It is SQLite's default VFS while it lives, so it must outlive the connections made meanwhile.
class Disk {
 public:
  enum class Call : std::uint8_t { Write, Sync, Remove };

  /// Given each call, and a function that really makes it. Returns SQLite's result code.
  using Hook = std::function<int(Call, const std::function<int()>& proceed)>;

  explicit Disk(Hook hook);
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk();
};

/// A hook for a check that loses no power, and makes many commits.
int skip_syncs(Disk::Call call, const std::function<int()>& proceed);

/// Runs SQL on a file, as another program would. It throws if that fails.
void run_sql(const std::string& path, const std::string& sql);

}  // namespace plumbline::support
