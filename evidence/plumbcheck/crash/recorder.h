// Turns a program's calls on a folder into calls on a model of it (EVIDENCE-17).
#pragma once

#include <set>

#include "plumbcheck/crash/disk_model.h"
#include "plumbcheck/crash/system_calls.h"

namespace plumbline::evidence::disk {

/// It reads what a call did from the real files, so it must be told while nothing else changes
/// them.
class Recorder {
 public:
  /// What the folder holds now is taken to be durable.
  explicit Recorder(os::Path folder);

  /// Just after it succeeded.
  void add(const FileCall& call, std::uint64_t result);
  /// A file that is moved in from elsewhere is durable only if it was synced there.
  void note_elsewhere(const FileCall& call);
  /// Adds what has been written through memory, for which there is no call.
  void catch_up();

  [[nodiscard]] const Trace& trace() const { return trace_; }

  /// `Unsupported` unless the calls give just what is on the real disk, which shows that none was
  /// missed. `Limit` if there was too much to keep.
  [[nodiscard]] Result<> check_whole() const;

 private:
  using Identity = std::pair<dev_t, ino_t>;

  std::optional<std::size_t> load(const os::Path& path);
  [[nodiscard]] std::optional<std::size_t> node_at(const os::Path& path) const;
  void add_names(const FileCall& call);
  void add_write(const FileCall& call, std::size_t node, std::uint64_t count);
  std::string read(const os::Path& file, std::uint64_t offset, std::uint64_t count);
  /// Fills in the call's time from `file`, and its text.
  void append(Call call, const os::Path& file, const FileCall& cause);

  os::Path folder_;
  Trace trace_;
  Nodes now_;
  std::map<Identity, std::size_t> nodes_;
  std::set<Identity> unsynced_elsewhere_;
  std::map<std::size_t, std::pair<os::Descriptor, os::Path>> mapped_;
  std::uint64_t kept_bytes_ = 0;
};

}  // namespace plumbline::evidence::disk
