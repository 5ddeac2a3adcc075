#include "plumbcheck/conform/failures.h"

#include <algorithm>
#include <map>

namespace plumbline::evidence {
namespace {

constexpr std::size_t max_groups = 200;

std::size_t size_of(const Verdict& verdict) {
  std::size_t bytes = 0;
  for (const Json& operation : verdict.operations) bytes += to_text(operation).size();
  return bytes;
}

}  // namespace

void Failures::add(Failure failure) {
  const auto is_alike = [&](const Failure& other) {
    return other.is_expected == failure.is_expected && other.smallest.kind == failure.smallest.kind;
  };
  auto group = std::ranges::find_if(groups_, [&](const Failure& other) {
    return is_alike(other) && (other.smallest.requirements == failure.smallest.requirements ||
                               other.smallest.operations == failure.smallest.operations);
  });
  if (group == groups_.end() && groups_.size() >= max_groups) {
    group = std::ranges::find_if(groups_, is_alike);
  }
  if (group == groups_.end()) {
    groups_.push_back(std::move(failure));
    return;
  }
  group->count += failure.count;
  group->vectors.insert(group->vectors.end(), failure.vectors.begin(), failure.vectors.end());
  if (size_of(failure.smallest) < size_of(group->smallest)) {
    group->smallest = std::move(failure.smallest);
  } else if (failure.smallest.operations == group->smallest.operations &&
             !failure.vectors.empty()) {
    std::vector<std::string>& cited = group->smallest.requirements;
    for (const std::string& id : failure.smallest.requirements) {
      if (std::ranges::count(cited, id) == 0) cited.push_back(id);
    }
  }
}

void Failures::shrink(Implementation& implementation, os::Clock::duration patience) {
  const os::Deadline deadline = os::Clock::now() + patience;
  std::vector<Failure> waiting = sorted();
  groups_.clear();
  auto left = std::ranges::count(waiting, false, &Failure::is_expected);
  for (Failure& failure : waiting) {
    if (!failure.is_expected) {
      // One stubborn case must not take the time of all the rest.
      const auto share = (deadline - os::Clock::now()) / std::min<std::ptrdiff_t>(left--, 3);
      Verdict smaller = implementation.shrink(failure.smallest, share);
      // A vector says what it is about. The model only knows what decided the last answer.
      if (!failure.vectors.empty()) smaller.requirements = failure.smallest.requirements;
      failure.smallest = std::move(smaller);
    }
    add(std::move(failure));
  }
}

std::vector<Failure> Failures::sorted() const {
  std::multimap<std::pair<bool, std::size_t>, const Failure*> order;
  for (const Failure& group : groups_) {
    order.emplace(std::pair(group.is_expected, size_of(group.smallest)), &group);
  }
  std::vector<Failure> all;
  all.reserve(order.size());
  for (const auto& [key, group] : order) all.push_back(*group);
  return all;
}

}  // namespace plumbline::evidence
