#include "plumbcheck/conform/failures.h"

#include <algorithm>
#include <map>

#include "plumbcheck/conform/triage.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t max_groups = 200;

/// A vector was written to be read, so one this short is shown as it is, under its title.
constexpr std::size_t readable_bytes = 200;

std::size_t size_of(const Verdict& verdict) {
  std::size_t bytes = 0;
  for (const Json& operation : verdict.operations) bytes += to_text(operation).size();
  return bytes;
}

bool is_readable(const Failure& failure) {
  return !failure.origin_id.empty() && !failure.is_shrunk &&
         size_of(failure.smallest) <= readable_bytes;
}

void add_new(std::vector<std::string>& list, const std::vector<std::string>& more) {
  for (const std::string& item : more) {
    if (std::ranges::count(list, item) == 0) list.push_back(item);
  }
}

}  // namespace

std::vector<std::string> Failure::requirements() const {
  std::vector<std::string> all = smallest.requirements;
  add_new(all, vector_requirements);
  return all;
}

void Failures::add(Verdict verdict, bool is_expected, const cases::StoredCase* vector) {
  if (vector == nullptr) return merge({std::move(verdict), is_expected});
  verdict.requirements = vector->requirements;
  merge({std::move(verdict),
         is_expected,
         1,
         {vector->id},
         vector->requirements,
         vector->id,
         vector->title});
}

/// PROTOCOL-8 and PROTOCOL-11
void Failures::merge(Failure failure) {
  const auto is_alike = [&](const Failure& other) {
    return other.is_expected == failure.is_expected &&
           other.smallest.kind() == failure.smallest.kind() &&
           other.smallest.is_convention == failure.smallest.is_convention;
  };
  auto group = std::ranges::find_if(groups_, [&](const Failure& other) {
    return is_alike(other) && other.smallest.signature == failure.smallest.signature;
  });
  if (group == groups_.end() && groups_.size() >= max_groups) {
    // The last of its kind takes the count, and keeps its own case.
    const auto last = std::find_if(groups_.rbegin(), groups_.rend(), is_alike);
    if (last != groups_.rend()) {
      last->count += failure.count;
      return;
    }
  }
  if (group == groups_.end()) {
    groups_.push_back(std::move(failure));
    return;
  }
  const auto rank = [](const Failure& one) {
    return std::pair(!is_readable(one), size_of(one.smallest));
  };
  if (rank(failure) < rank(*group)) std::swap(failure, *group);
  group->count += failure.count;
  add_new(group->vectors, failure.vectors);
  add_new(group->vector_requirements, failure.vector_requirements);
}

void Failures::shrink(Implementation& implementation, os::Clock::duration patience) {
  const os::Deadline deadline = os::Clock::now() + patience;
  const auto is_due = [](const Failure& one) {
    return !one.is_expected && one.smallest.kind() != Kind::Skipped && !is_readable(one);
  };
  std::vector<Failure> waiting = sorted();
  groups_.clear();
  auto left = std::ranges::count_if(waiting, is_due);
  for (Failure& failure : waiting) {
    if (is_due(failure)) {
      // One stubborn case must not take the time of all the rest.
      const auto share = (deadline - os::Clock::now()) / std::min<std::ptrdiff_t>(left--, 3);
      Verdict smaller = shrunk(failure.smallest, implementation, share);
      failure.is_shrunk = smaller.operations != failure.smallest.operations;
      // A vector says what it is about. The model only knows what decided the last answer.
      if (!failure.origin_id.empty()) smaller.requirements = failure.smallest.requirements;
      failure.smallest = std::move(smaller);
    }
    merge(std::move(failure));
  }
}

/// PROTOCOL-13
std::vector<Failure> Failures::sorted() const {
  std::multimap<std::tuple<bool, bool, bool, bool, bool, std::uint64_t, std::size_t>,
                const Failure*>
      order;
  for (const Failure& group : groups_) {
    const Verdict& verdict = group.smallest;
    order.emplace(std::tuple(group.is_expected, verdict.kind() == Kind::Skipped,
                             verdict.is_convention, verdict.has_the_right_outcome(),
                             verdict.is_only_a_count(), UINT64_MAX - group.count, size_of(verdict)),
                  &group);
  }
  std::vector<Failure> all;
  all.reserve(order.size());
  for (const auto& [key, group] : order) all.push_back(*group);
  return all;
}

}  // namespace plumbline::evidence
