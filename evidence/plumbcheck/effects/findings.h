// What all the trials came to: their counts, and the shortest timeline of each kind of failure.
#pragma once

#include <map>

#include "plumbcheck/check/words.h"
#include "plumbcheck/effects/judgement.h"
#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

/// The options must outlive it.
class EffectFindings {
 public:
  explicit EffectFindings(const EffectsOptions& options);

  /// Trials with the same harm. Repeats of finished work are apart from those of work in flight.
  struct Kind {
    Harm harm;
    bool is_excused = false;
    std::uint64_t trials = 0;
    Trial shortest{};

    [[nodiscard]] std::vector<std::string> timeline() const;
    /// A longer trial may have more wrong with it than the cause, so only the shortest is asked.
    [[nodiscard]] std::string_view remedy() const { return remedy_for(harm, shortest); }
  };

  struct Tally {
    std::uint64_t planned = 0;
    std::uint64_t tried = 0;
    /// Of those tried, the ones in which the program never came to the point.
    std::uint64_t missed = 0;
    std::uint64_t failed = 0;
    double seconds = 0;
    /// Why some or all of it could not be tried.
    std::string obstacle{};
  };

  void add(const Trial& trial);

  /// Failures before what is excused, and then the worst first.
  [[nodiscard]] std::vector<const Kind*> kinds() const;
  /// The command that makes its shortest trial again, or with none all the trials.
  [[nodiscard]] std::string replay_of(const Kind* kind, std::uint32_t seed) const;
  [[nodiscard]] std::vector<Record> records(std::uint32_t seed) const;

  std::map<Fault, Tally> faults;
  /// Of trials, by what came of them.
  std::map<std::string, std::uint64_t> counts;

 private:
  const EffectsOptions& options_;
  std::map<std::pair<Harm, bool>, Kind> kinds_;
};

}  // namespace plumbline::evidence
