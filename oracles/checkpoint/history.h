// A run as the record of what happened to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "checkpoint/archive.h"
#include "checkpoint/rules.h"

namespace plumbline::oracles::checkpoint {

/// Every accepted operation in order, repeats included. Nothing is ever changed in place: the lists
/// are worked out from the events each time that they are asked for.
class History {
 public:
  History() = default;

  /// A history that would have led to `image`.
  explicit History(const Image& image);

  void accept(List list, const Entry& entry);

  [[nodiscard]] std::uint8_t factor() const { return factor_; }
  [[nodiscard]] bool has_memory() const { return memory_.has_value(); }
  [[nodiscard]] bool mentions(List list, std::string_view text) const;
  [[nodiscard]] std::size_t size(List list) const;
  [[nodiscard]] std::vector<Entry> entries(List list) const;
  [[nodiscard]] Image image() const;

 private:
  struct Event {
    List list;
    Entry entry;
    /// False for a repeat. Earlier events imply it, but asking them would make `size` quadratic.
    bool appends;
  };

  std::uint8_t factor_ = 1;
  std::optional<FlowMemory> memory_;
  std::vector<Event> events_;
};

}  // namespace plumbline::oracles::checkpoint
