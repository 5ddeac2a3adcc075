// A folder as POSIX promises it: what was synced is kept, and of the rest nothing is known.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/stat.h>

#include "os/file.h"

namespace plumbline::evidence::disk {

/// A file, a folder or a link. Node 0 is the folder that is modelled.
struct Node {
  /// With its type, as `stat` gives it.
  mode_t mode = 0;
  /// A tool such as make keeps its state in these.
  timespec modified{};
  /// Of a link, where it leads.
  std::string bytes{};
  std::map<std::string, std::size_t> names{};
};
using Nodes = std::vector<Node>;

/// A name in a folder, and the node that it now names, if any.
struct Entry {
  std::size_t folder;
  std::string name;
  std::optional<std::size_t> node{};
};

/// One system call. A sync of `node` makes each earlier call on that node durable, and no other.
struct Call {
  enum class Kind : std::uint8_t {
    Write,   ///< `bytes` at the offset `number`.
    Resize,  ///< To the size `number`.
    Mode,    ///< To `number`.
    Names,   ///< All `entries` at once. `node` is the folder of the last.
    Sync,
    SyncAll,
  };
  Kind kind;
  std::size_t node = 0;
  std::size_t number = 0;
  std::string bytes{};
  std::vector<Entry> entries{};
  /// The node's, afterwards.
  timespec modified{};
  /// As a timeline tells it.
  std::string text{};

  void apply_to(Nodes& nodes) const;
};

struct Trace {
  /// As they were before the first call. Those made later are here too, empty and with no name.
  Nodes start;
  std::vector<Call> calls;
};

/// The nodes that can be reached from node 0, by path.
[[nodiscard]] std::map<os::Path, std::size_t> paths_of(const Nodes& nodes);

/// Equal for folders that hold the same, whatever their times.
[[nodiscard]] std::string spelling_of(const Nodes& nodes);

/// Replaces all that the folder holds.
void write_folder(const os::Path& folder, const Nodes& nodes);

}  // namespace plumbline::evidence::disk
