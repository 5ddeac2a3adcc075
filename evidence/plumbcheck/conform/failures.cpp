#include "plumbcheck/conform/failures.h"

#include <algorithm>
#include <map>

#include "plumbcheck/conform/triage.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t max_groups = 200;
constexpr std::size_t most_mixtures = 2'000;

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

/// A group shows a broken promise if it has one, and a vector if it can.
void merge_into(Failure& group, Failure failure) {
  const auto rank = [](const Failure& one) {
    const Verdict& verdict = one.smallest;
    return std::tuple(verdict.is_convention, one.origin_id.empty(), verdict.has_the_right_outcome(),
                      !is_readable(one), size_of(verdict));
  };
  if (rank(failure) < rank(group)) std::swap(failure, group);
  add_new(group.vectors, failure.vectors);
  add_new(group.vector_requirements, failure.vector_requirements);
  group.signatures.merge(failure.signatures);
}

/// Groups that have any of these in common have one cause.
using Marks = std::set<std::string>;

void merge_by_cause(std::vector<std::pair<Failure, Marks>>& causes, Failure failure, Marks marks) {
  for (auto other = causes.begin(); other != causes.end();) {
    if (std::ranges::find_first_of(marks, other->second) == marks.end()) {
      ++other;
      continue;
    }
    merge_into(failure, std::move(other->first));
    marks.merge(other->second);
    other = causes.erase(other);
  }
  causes.emplace_back(std::move(failure), std::move(marks));
}

bool is_due(const Failure& one) { return !one.is_expected && one.smallest.kind() != Kind::Skipped; }

/// Whether `other` already shows what is wrong in `one`: that a requirement's refusal is missed or
/// invented, in whatever operation; that some fields differ, to which chance has added more; or
/// that a convention was chosen otherwise.
bool is_shown_by(const Failure& one, const Failure& other) {
  const Signature& mine = one.smallest.signature;
  const std::vector<std::string> cited = other.requirements();
  const bool shares_a_requirement = std::ranges::find_first_of(one.smallest.requirements, cited) !=
                                    one.smallest.requirements.end();
  const auto shows_it = [&](const Signature& its) {
    if (its.kind != Kind::Wrong || mine.kind != Kind::Wrong) return false;
    if (mine.expected_code != mine.actual_code) {
      const bool is_missed = its.actual_code == Signature::no_code;
      const bool is_invented = its.expected_code == Signature::no_code;
      return shares_a_requirement && is_missed != is_invented &&
             (is_missed ? its.expected_code == mine.expected_code
                        : its.actual_code == mine.actual_code);
    }
    return one.vectors.empty() && its.op == mine.op && its.expected_code == its.actual_code &&
           one.smallest.is_convention == other.smallest.is_convention &&
           std::ranges::includes(mine.paths, its.paths);
  };
  const bool is_one_choice = one.smallest.is_convention && other.smallest.is_convention &&
                             !one.smallest.features.empty() &&
                             one.smallest.features == other.smallest.features;
  return &one != &other && is_due(one) && is_due(other) &&
         (is_one_choice || std::ranges::any_of(other.signatures, shows_it));
}

/// From the last group up, so that each joins the first that shows it, and never links two others.
std::vector<Failure> folded(std::vector<Failure> groups) {
  for (auto one = groups.end(); one != groups.begin();) {
    --one;
    const auto other = std::ranges::find_if(groups, std::bind_front(is_shown_by, std::cref(*one)));
    if (other == groups.end()) continue;
    merge_into(*other, std::move(*one));
    one = groups.erase(one);
  }
  return groups;
}

}  // namespace

std::vector<std::string> Failure::requirements() const {
  std::vector<std::string> all = smallest.requirements;
  add_new(all, vector_requirements);
  return all;
}

/// PROTOCOL-8 and PROTOCOL-11
void Failures::add(Verdict verdict, bool is_expected, const cases::StoredCase* vector) {
  Failure failure{std::move(verdict), is_expected};
  if (vector) {
    failure.vector_requirements = failure.smallest.requirements = vector->requirements;
    failure.vectors = {failure.origin_id = vector->id};
    failure.origin_title = vector->title;
  }
  failure.signatures = {failure.smallest.signature};
  const auto is_alike = [&](const Failure& other) {
    return other.is_expected == is_expected && other.smallest.kind() == failure.smallest.kind();
  };
  const auto group = std::ranges::find_if(groups_, [&](const Failure& other) {
    return is_alike(other) && other.signatures == failure.signatures;
  });
  const auto last = std::find_if(groups_.rbegin(), groups_.rend(), is_alike);
  // Past the limit, the last of its kind takes the count, and keeps its own case.
  const bool is_too_many =
      group == groups_.end() && groups_.size() >= max_groups && last != groups_.rend();
  of_this_case_.emplace(is_expected, (is_too_many ? *last : failure).smallest.signature);
  if (group != groups_.end()) {
    merge_into(*group, std::move(failure));
  } else if (!is_too_many) {
    groups_.push_back(std::move(failure));
  }
}

void Failures::end_case() {
  const std::set<Key> ways = std::exchange(of_this_case_, {});
  if (cases_.size() < most_mixtures || cases_.contains(ways)) {
    ++cases_[ways];
    return;
  }
  for (const Key& way : ways) ++cases_[{way}];
}

void Failures::add_agreement(const Verdict& verdict) {
  for (const std::string& id : verdict.requirements) ++agreements_[id];
}

std::vector<std::string> Failures::most_suspect_first(std::vector<std::string> cited) const {
  std::ranges::sort(cited, {}, [&](const std::string& id) {
    return std::pair(has_agreed_on(id) ? agreements_.at(id) : 0, id);
  });
  return cited;
}

/// PROTOCOL-8. A case is first shrunk with its signature kept, so that little is left in it but its
/// own cause. It is then shrunk with no such care, and what it becomes is taken to share that
/// cause.
void Failures::shrink(Implementation& implementation, os::Clock::duration patience) {
  const os::Deadline deadline = os::Clock::now() + patience;
  std::vector<Failure> waiting = folded(sorted());
  std::set<Signature> excused;
  for (const Failure& one : waiting) {
    if (one.is_expected) excused.insert(one.smallest.signature);
  }
  std::vector<std::pair<Failure, Marks>> causes;
  auto left = std::ranges::count_if(waiting, is_due);
  for (Failure& failure : waiting) {
    Marks marks;
    if (is_due(failure)) {
      // One stubborn case must not take the time of all the rest.
      const auto share = (deadline - os::Clock::now()) / (2 * std::min<std::ptrdiff_t>(left--, 4));
      Verdict smaller = shrunk(failure.smallest, implementation, share);
      marks = {smaller.signature.to_text()};
      if (const auto cause = cause_of(smaller, implementation, excused, share)) {
        marks.insert(cause->signature.to_text());
        const auto suspects = most_suspect_first(cause->requirements);
        if (!suspects.empty()) marks.insert(cause->step + " " + suspects.front());
      }
      if (!is_readable(failure)) {
        failure.is_shrunk = smaller.operations != failure.smallest.operations;
        // A vector says what it is about. The model only knows what decided the last answer.
        if (!failure.origin_id.empty()) smaller.requirements = failure.smallest.requirements;
        failure.smallest = std::move(smaller);
      }
    }
    merge_by_cause(causes, std::move(failure), std::move(marks));
  }
  groups_.clear();
  for (auto& [failure, marks] : causes) groups_.push_back(std::move(failure));
  groups_ = folded(sorted());
}

/// PROTOCOL-13
std::vector<Failure> Failures::sorted() const {
  std::vector<Failure> all = groups_;
  for (Failure& group : all) {
    const auto is_its = [&](const Key& way) {
      return way.first == group.is_expected && group.signatures.contains(way.second);
    };
    group.count = 0;
    for (const auto& [ways, count] : cases_) {
      group.count += std::ranges::any_of(ways, is_its) ? count : 0;
    }
  }
  std::ranges::sort(all, {}, [](const Failure& group) {
    const Verdict& verdict = group.smallest;
    return std::tuple(group.is_expected, verdict.kind() == Kind::Skipped, verdict.is_convention,
                      group.origin_title.empty(), verdict.has_the_right_outcome(),
                      verdict.is_only_a_count(), UINT64_MAX - group.count, verdict.signature);
  });
  return all;
}

}  // namespace plumbline::evidence
