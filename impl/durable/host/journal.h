// Internal. What a durable flow stores, and when: the rules that keep an effect from repeating.
#pragma once

#include <functional>
#include <string>

#include "durable/host/open_run.h"
#include "durable/host/walk.h"

namespace plumbline::host {

/// How a runner was started.
struct Attempt {
  bool amend = false;
  bool acknowledge = false;
  /// The run to create if there is none.
  checkpoint::Run fresh{};
  std::string folder{};
  flow::Limits limits{};
  std::vector<std::string> arguments{};
  /// No command starts once the journal's entries have this many bytes.
  std::uint64_t max_journal_bytes = std::uint64_t{512} << 20U;
};

/// What a user should hear of a start.
struct Started {
  bool created = false;
  /// The program that the run was bound to, if it has just been amended from a known one.
  std::optional<DurableProgram> before{};
  bool amended = false;
  /// One that the run was started in before, if that is not this attempt's.
  std::optional<std::string> other_folder{};
  std::vector<checkpoint::Correction> acknowledged{};
};

/// One runner's dealings with its run. The caller holds the run's lock, and the database outlives
/// this. Call `start`, then `take` for each step of a `walk`, and then `end`.
class Journal {
 public:
  using Launch = std::function<Result<os::Exit>()>;

  Journal(Database& database, std::string id) : run_(database, std::move(id)) {}

  /// Binds the run to its program.
  Result<Started> start(const DurableProgram& program, const Attempt& attempt);

  /// Launches the step's command, unless the step is finished. For a probe, gives its answer.
  Result<bool> take(Step::Verb verb, const std::string& step, const Launch& launch);

  /// Stores how the flow ended, for `flow status`, and gives `outcome` back. A flow that finished
  /// is refused if that could not be stored.
  Result<> end(Result<> outcome);

  /// As it was when last seen, which explains a refusal.
  [[nodiscard]] const History& history() const { return run_.history(); }

  /// Called for each minute that a command's outcome waits for the store.
  std::function<void()> on_wait = [] {};

 private:
  Result<> check_program(const DurableProgram& program, const Attempt& attempt) const;
  Result<> check_may_launch() const;
  Result<bool> note_intent(History& history, const std::string& step, bool is_repeatable) const;
  Result<> update(const OpenRun::Change& change);
  Result<> store_outcome(const OpenRun::Change& change);
  Result<> exec(const std::string& step, bool is_repeatable, const Launch& launch);
  Result<> settle(const std::string& step, bool is_repeatable, const Result<os::Exit>& exit);
  Result<bool> probe(const Launch& launch);

  OpenRun run_;
  Digest digest_{};
  std::uint64_t max_bytes_ = 0;
  std::size_t answers_used_ = 0;
  /// A finished run that is only replayed stores nothing.
  bool has_stored_ = false;
};

/// CHECKPOINT-8 and CHECKPOINT-23
[[nodiscard]] Result<> check_known(const History& history, bool even_repeatable);

}  // namespace plumbline::host
