// A disk's number is twice that of its subset of the unsynced calls, and one more if it is torn.
#include "plumbcheck/crash/power_loss.h"

#include <algorithm>

namespace plumbline::evidence::disk {

void Outage::advance_to(std::size_t point) {
  for (; point_ < point; ++point_) {
    const Call& call = trace_.calls.at(point_);
    if (call.kind == Call::Kind::SyncAll) {
      unsynced_.clear();
    } else if (call.kind == Call::Kind::Sync) {
      std::erase_if(unsynced_, [&](std::size_t at) { return trace_.calls[at].node == call.node; });
    } else {
      unsynced_.push_back(point_);
    }
  }
}

std::size_t Outage::subsets() const {
  return takes_all() ? std::size_t{1} << unsynced_.size() : 3 * (unsynced_.size() + 1);
}

/// EVIDENCE-17. Past the bound: each prefix, each call alone, and all but each call.
bool Outage::keeps(std::size_t subset, std::size_t index) const {
  if (takes_all()) return ((subset >> index) & 1U) != 0;
  const std::size_t n = subset / 3;
  if (subset % 3 == 0) return index < n;
  return (index == n) == (subset % 3 == 1);
}

std::vector<std::size_t> Outage::disks() const {
  const auto is_a_write = [&](std::size_t at) {
    return trace_.calls[at].kind == Call::Kind::Write;
  };
  const bool has_a_write = std::ranges::any_of(unsynced_, is_a_write);
  std::vector<std::size_t> numbers;
  for (std::size_t disk = 0; disk < 2 * subsets(); ++disk) {
    // To look at each of very many would take the square of their number.
    const bool can_tear = takes_all() ? loss_on(disk).torn.has_value() : has_a_write;
    if (disk % 2 == 0 || can_tear) numbers.push_back(disk);
  }
  return numbers;
}

bool Outage::is_likely_to_fail(std::size_t disk) const {
  if (disk == 0 || unsynced_.empty()) return true;
  return disk == 2 * (takes_all() ? (subsets() / 2) - 1 : 3 * (unsynced_.size() - 1));
}

Loss Outage::loss_on(std::size_t disk) const {
  Loss loss;
  for (std::size_t index = 0; const std::size_t at : unsynced_) {
    if (!keeps(disk / 2 % subsets(), index++)) {
      loss.lost.push_back(at);
    } else if (disk % 2 == 1 && trace_.calls[at].kind == Call::Kind::Write) {
      loss.torn = at;
    }
  }
  return loss;
}

Nodes Outage::nodes_after(const Loss& loss) const {
  Nodes nodes = trace_.start;
  for (std::size_t at = 0; at < point_; ++at) {
    if (loss.torn == at) {
      Call half = trace_.calls[at];
      half.bytes.resize(half.bytes.size() / 2);
      half.apply_to(nodes);
    } else if (!std::ranges::binary_search(loss.lost, at)) {
      trace_.calls[at].apply_to(nodes);
    }
  }
  return nodes;
}

}  // namespace plumbline::evidence::disk
