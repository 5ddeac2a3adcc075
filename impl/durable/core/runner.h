// Internal. What a durable flow stores, and when: the rules that keep an effect from repeating.
//
// spec/durable.pml is a model of these rules, which Spin checks (CHECKPOINT-38).
#pragma once

#include <functional>
#include <string>

#include "durable/core/amend.h"
#include "durable/core/by_hand.h"
#include "durable/core/ending.h"

namespace plumbline::durable {

/// Where a run is kept. Others may add to it between any two calls.
class Journal {
 public:
  using Change = std::function<Result<>(History&)>;

  virtual ~Journal() = default;
  /// As the last call left it. After a failure, it may have a change that was not stored.
  [[nodiscard]] virtual const History& history() const = 0;
  [[nodiscard]] virtual Result<> load() = 0;
  /// Applies `change` to the run as it now is, in one commit. If it refuses, nothing is stored.
  [[nodiscard]] virtual Result<> update(const Change& change) = 0;
};

/// How a runner was started.
struct Attempt {
  bool amend = false;
  bool acknowledge = false;
  Given given{};
  std::string folder{};
  flow::Limits limits{};
  std::vector<std::string> arguments{};
  /// The caller is the run's one runner, so this looks only for what commands left running.
  CheckIdle check_idle = [](const History&) { return Result<>(); };
  /// No command starts once the journal's entries have this many bytes.
  std::uint64_t max_journal_bytes = std::uint64_t{512} << 20U;
};

/// What a user should hear of a start.
struct Started {
  bool amended = false;
  std::optional<std::string> moved_from{};
  std::vector<checkpoint::Correction> acknowledged{};
};

/// One runner's dealings with its run, whose journal must outlive this. Call `start`, then `take`
/// for each step of a `walk`, and then `end`.
class Runner {
 public:
  /// Runs the step's command to its end.
  using Launch = std::function<Result<Ending>()>;

  explicit Runner(Journal& journal) : journal_(&journal) {}

  /// Binds the run to its program.
  Result<Started> start(const Program& program, const Attempt& attempt);

  /// Launches the step's command, unless the step is finished.
  Result<Answer> take(const Step& step, const Launch& launch);

  /// The first half of `take`: the answer of a step that needs no command and no commit.
  std::optional<Answer> skip(const Step& step);

  /// Stores how the flow ended, for `flow status`, and gives `outcome` back. A flow that finished
  /// is refused if that could not be stored.
  Result<> end(Result<> outcome);

  /// Called each time that a command's outcome has found the store held.
  std::function<void()> on_wait = [] {};

 private:
  [[nodiscard]] const History& history() const { return journal_->history(); }
  [[nodiscard]] Result<> check_program(const Program& program, const Attempt& attempt) const;
  [[nodiscard]] Result<> check_may_launch() const;
  Result<bool> note_intent(History& history, const Step& step);
  Result<> update(const Journal::Change& change);
  Result<> exec(const Step& step, const Launch& launch);
  Result<> settle(const Step& step, const Result<Ending>& ending);
  Result<> ask(const Step& step, const Launch& launch);

  Journal* journal_;
  Digest digest_{};
  std::uint64_t max_bytes_ = 0;
  Replay replay_;
  /// A finished run that is only replayed stores nothing.
  bool has_stored_ = false;
};

}  // namespace plumbline::durable
