// Internal. A set of names for reading an archive (CHECKPOINT-27). `std::unordered_set` would
// double the time of a load, since it allocates for each name.
#pragma once

#include <bit>
#include <string>
#include <vector>

namespace plumbline::checkpoint::internal {

class NameSet {
 public:
  explicit NameSet(std::size_t most_names) : table_(std::bit_ceil((2 * most_names) + 1)) {}

  /// False if an equal name is there already. The name must outlive the set (CHECKPOINT-27).
  [[nodiscard]] bool insert(const std::string& name) {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = std::hash<std::string>()(name) & mask;
    for (; table_[slot]; slot = (slot + 1) & mask) {
      if (*table_[slot] == name) return false;
    }
    table_[slot] = &name;
    return true;
  }

 private:
  std::vector<const std::string*> table_;
};

}  // namespace plumbline::checkpoint::internal
