// A folder as POSIX promises it: what was synced is kept, and of the rest nothing is known.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "os/file.h"

namespace plumbline::support::power {

/// A file or a folder. Node 0 is the folder that is modelled.
struct Node {
  bool is_folder = false;
  unsigned mode = 0;
  std::string bytes{};
  std::map<std::string, std::size_t> names{};
};
using Nodes = std::vector<Node>;

/// One system call. A sync of `node` makes each earlier call on that node durable, and no other.
struct Call {
  enum class Kind : std::uint8_t {
    Write,     ///< `text` at the offset `number`.
    Truncate,  ///< To the size `number`.
    Mode,
    Name,  ///< In a folder, at once: `removed` goes, and `text` names the node `number`.
    Sync,
    Command,  ///< Another program was started. What it does is outside the model.
  };
  Kind kind;
  std::size_t node = 0;
  std::size_t number = 0;
  std::string text{};
  std::string removed{};

  void apply_to(Nodes& nodes) const;
};

/// What can be reached from node 0, by path. The nodes' `names` are empty.
using Tree = std::map<std::string, Node>;

[[nodiscard]] Tree tree_of(const Nodes& nodes);
/// Equal for equal trees.
[[nodiscard]] std::string spelling_of(const Tree& tree);

/// Both pass over the names in `outside`, at the top of the folder.
[[nodiscard]] Nodes read_folder(const os::Path& folder, const std::set<std::string>& outside);
void write_folder(const os::Path& folder, const Tree& tree, const std::set<std::string>& outside);

}  // namespace plumbline::support::power
