// Internal. Answers the durable component's cases with the real core, and a journal in memory.
#pragma once

#include <set>

#include "durable/core/archive.h"
#include "durable/core/runner.h"
#include "durable/wire/cases.h"

namespace plumbline::protocol {

class Durable : public durable::Journal {
 public:
  using Component = cases::Durable;
  static constexpr std::array<std::string_view, 0> capabilities = {};

  Component::Answer apply(const Component::Operation& operation);

  [[nodiscard]] const durable::History& history() const override { return history_; }
  [[nodiscard]] Result<> load() override;
  [[nodiscard]] Result<> update(const Change& change) override;

 private:
  struct Run;

  [[nodiscard]] Result<> check_idle(const durable::History& history) const;
  Component::Answer answer(const cases::durable::Run& run);
  Component::Answer answer(cases::durable::EndProcesses /*all*/);
  Component::Answer answer(const cases::durable::NoteEffect& note);
  Component::Answer answer(const cases::durable::Complete& complete);
  Component::Answer answer(cases::durable::Correct /*any*/);
  Component::Answer answer(cases::durable::Reload /*reload*/);
  Component::Answer answer(cases::durable::Status /*status*/);
  Component::Answer answer(cases::durable::Show /*show*/);

  durable::WholeRun stored_;
  durable::History history_;
  /// Whether `history_` may be ahead of what is stored.
  bool is_stale_ = false;
  bool commits_fail_ = false;
  /// The progress of the run when each process that is still running was started.
  std::set<std::uint64_t> lingering_;
};

}  // namespace plumbline::protocol
