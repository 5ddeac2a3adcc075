// Copies of the source, in which a defect is planted to see whether the checks notice it.
//
// The checkout is never touched. Each worker has a copy of its own, built with ccache, so that a
// defect costs only the files that it changes.
#pragma once

#include <map>

#include "plumbcheck/check/checks.h"

namespace plumbline::evidence {

/// A check that passed before anything was planted.
struct BaselineCheck {
  Check check;
  std::string method;
  double seconds;
};

/// What one check made of a defect.
struct Detection {
  enum class Kind : std::uint8_t { Missed, Caught, Hung };
  Kind kind;
  Record record;
};

class SourceCopy {
 public:
  /// `script` is the source's command that builds the programs that it is given.
  [[nodiscard]] static Result<SourceCopy> create(const Installation& original,
                                                 const std::string& script, std::size_t jobs);

  [[nodiscard]] const os::Path& source() const { return folder_.path(); }
  [[nodiscard]] const Installation& installation() const { return installation_; }

  /// A record has the digests from the build, which may be an hour old by now. So this is
  /// `LedgerStale` if the copy is not of those.
  [[nodiscard]] Result<> check_holds(const Program& program) const;

  /// Runs a command in the copy. `CommandFailed`, with its last words, unless it succeeds.
  [[nodiscard]] Result<> run(std::vector<std::string> command, std::size_t jobs = 1) const;

  /// Call it when a file has changed.
  void note_change() { built_.clear(); }
  [[nodiscard]] Result<> build(const std::string& program) { return build(program, jobs_); }
  [[nodiscard]] Result<> build(const std::string& program, std::size_t jobs);

  /// Builds the check if need be, and runs it under `smoke`. It is refused if it does not build.
  [[nodiscard]] Result<Detection> try_check(const BaselineCheck& baseline, std::uint32_t seed);
  /// Runs a check as it was last built. Any number of threads may.
  [[nodiscard]] Result<Detection> detect(const BaselineCheck& baseline,
                                         const Setting& setting) const;

 private:
  SourceCopy(os::TemporaryFolder folder, Installation installation, std::string script,
             std::size_t jobs)
      : folder_(std::move(folder)),
        installation_(std::move(installation)),
        script_(std::move(script)),
        jobs_(jobs) {}

  os::TemporaryFolder folder_;
  Installation installation_;
  std::string script_;
  std::size_t jobs_;
  std::set<std::string> built_;
};

/// The copies are made when they are first needed. The installation must outlive this.
class SourceCopies {
 public:
  SourceCopies(const Installation& original, std::uint32_t seed_of_run, std::size_t jobs)
      : seed(seed_of_run), installation_(original), jobs_(jobs) {}

  /// Builds the checks that a defect is to meet in a copy, and sees them all pass there. The
  /// quickest come first. Call it only while no defect is planted.
  [[nodiscard]] const Result<std::vector<BaselineCheck>>& baseline(const Program& defect);

  [[nodiscard]] std::size_t size() const { return copies_.size(); }
  [[nodiscard]] SourceCopy& operator[](std::size_t worker) { return copies_[worker]; }

  const std::uint32_t seed;

 private:
  /// Later calls change nothing.
  Result<> make_copies(const std::string& script);
  Result<std::vector<BaselineCheck>> establish(const Program& defect);

  const Installation& installation_;
  std::size_t jobs_;
  std::vector<SourceCopy> copies_;
  std::map<std::string, Result<std::vector<BaselineCheck>>> baselines_;
};

}  // namespace plumbline::evidence
