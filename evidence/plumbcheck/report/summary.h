// What a run amounts to. The terminal, the JSON and the reports all say it from here.
#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "plumbcheck/ledger/ledger.h"
#include "plumbcheck/ledger/requirements.h"

namespace plumbline::evidence {

/// How many records had each outcome.
class Tally {
 public:
  Tally() = default;
  explicit Tally(std::span<const Record> records);
  void add(const Record& record) {
    std::size_t& count =
        record.is_excused() ? excused_ : counts_[std::to_underlying(record.outcome)];
    ++(record.stale.empty() ? count : stale_);
  }

  [[nodiscard]] std::size_t operator[](Outcome outcome) const {
    return counts_[std::to_underlying(outcome)];
  }
  [[nodiscard]] std::size_t bad() const { return (*this)[Outcome::Fail] + (*this)[Outcome::Error]; }
  /// These count under no outcome.
  [[nodiscard]] std::size_t excused() const { return excused_; }
  /// As "12 pass, 1 fail".
  [[nodiscard]] std::string describe() const;

 private:
  std::array<std::size_t, outcome_names.size()> counts_{};
  std::size_t excused_ = 0;
  std::size_t stale_ = 0;
};

/// The records that cite one requirement by one method.
struct Evidence {
  std::vector<const Record*> records;
  Tally tally;
  /// Those known to have reached it, in the records that back it, with each sample counted once.
  std::uint64_t cases = 0;
};

/// Adds up cases, of which those of one sample count once.
class CaseCount {
 public:
  void add(const Record& record, std::uint64_t cases);
  [[nodiscard]] std::uint64_t total() const { return total_; }

 private:
  std::map<std::string, std::uint64_t> by_sample_;
  std::uint64_t total_ = 0;
};

/// Which citations of a ledger back their requirements (EVIDENCE-9).
class Backers {
 public:
  explicit Backers(const Ledger& ledger);
  /// A run with coverage found that the check runs none of the code that cites the requirement.
  [[nodiscard]] bool is_unearned(const Record& record, const std::string& id) const {
    return unearned_.contains({record.check, id});
  }
  [[nodiscard]] bool backs(const Record& record, const std::string& id) const {
    return record.backs(id) && !is_unearned(record, id);
  }

 private:
  std::set<std::pair<std::string, std::string>> unearned_;
};

/// The methods that back each requirement. One that has none is left out. A sample gives only one.
using Backing = std::map<std::string, std::set<std::string>>;
[[nodiscard]] Backing backing_of(const Ledger& ledger);

/// It points into the ledger, which must outlive it.
struct Summary {
  Summary(const Ledger& run, const Requirements& all);

  const Ledger& ledger;
  /// By name, since checks end in no fixed order.
  std::vector<const Record*> records;
  /// Those of the components that the run was of.
  Requirements requirements;
  /// The spec's other components.
  std::set<std::string> left_out;
  /// Those that some record used, in the spec's order.
  std::vector<std::string> methods;
  Tally tally;
  Backers backers;
  Backing backing;
  /// Each list is in the order of `records`.
  std::map<std::string, std::vector<const Record*>> by_component;
  std::map<std::string, std::vector<const Record*>> by_requirement;

  [[nodiscard]] const std::vector<const Record*>& records_of(const std::string& component) const;
  [[nodiscard]] const std::vector<const Record*>& records_citing(const std::string& id) const;
  [[nodiscard]] std::size_t methods_behind(const Requirement& requirement) const;
  /// "pass", "fail" or "incomplete".
  [[nodiscard]] std::string_view verdict() const;
  /// `CheckFailed` unless the verdict is a pass.
  [[nodiscard]] Result<> result() const;
  /// The verdict and the counts, as a sentence.
  [[nodiscard]] std::string headline() const;
  /// The commit, compiler, machine, profile and seed, as a sentence.
  [[nodiscard]] std::string circumstances() const;
  /// A sentence for each thing that a reader might take as checked, but was not.
  [[nodiscard]] std::vector<std::string> gaps() const;
  [[nodiscard]] Evidence evidence_for(const std::string& requirement,
                                      const std::string& method) const;

  /// What the profile `core` leaves out, and how to check that. Empty for any other.
  [[nodiscard]] std::string beyond_the_cores() const;

  /// False for one check or one shard, and for `fuzz` and `conform`.
  [[nodiscard]] bool has_every_check() const;
  /// A failing record for each component that has a requirement with no backing (EVIDENCE-9).
  [[nodiscard]] std::vector<Record> failures_of_backing() const;

  [[nodiscard]] std::string to_text() const;
  [[nodiscard]] Json to_json() const;
};

/// A failing record, named "requirements/COMPONENT" and `suffix`, for each of their components.
[[nodiscard]] std::vector<Record> failures_for(const std::vector<const Requirement*>& lacking,
                                               const std::string& suffix,
                                               const std::string& reason);

/// As "FLOW-1, 2, 9; LESSON-4".
[[nodiscard]] std::string list_ids(const std::vector<const Requirement*>& listed);

/// Its id and its title, as plain text.
[[nodiscard]] std::string heading_of(const Requirement& requirement);

/// As "1.02 (target at most 1.5: met)".
[[nodiscard]] std::string describe(const Figure& figure);

/// A record that did not pass: its requirements, its reason and how to replay it.
[[nodiscard]] std::string describe_trouble(const Record& record);

/// With commas between the thousands.
[[nodiscard]] std::string grouped(std::uint64_t number);

}  // namespace plumbline::evidence
