// One build that holds every mutant, and the checks that each one matters to (EVIDENCE-12).
#pragma once

#include <mutex>

#include "plumbcheck/strength/mutants.h"
#include "plumbcheck/strength/source_copies.h"

namespace plumbline::evidence {

struct MutatedFile {
  std::string path;
  std::string component;
  bool is_core = false;
  std::string source{};
  std::vector<Mutant> mutants{};
};

enum class Fate : std::uint8_t { Caught, TimedOut, Survived, NotCompiled };

class MutatedBuild {
 public:
  MutatedBuild(SourceCopy copy, std::size_t jobs) : copy_(std::move(copy)), jobs_(jobs) {}

  [[nodiscard]] const os::Path& source() const { return copy_.source(); }
  [[nodiscard]] const std::vector<MutatedFile>& files() const { return files_; }

  /// Weaves the mutants into the copy, builds the checks of these components, and runs each once,
  /// with no mutant chosen, to learn which it meets. They must all pass.
  [[nodiscard]] Result<> prepare(std::vector<MutatedFile> files,
                                 const std::set<std::string>& components,
                                 const std::string& script);

  /// False if its operands turned out to be such as texts, which have no other operator.
  [[nodiscard]] bool applies(const Mutant& mutant) const;
  [[nodiscard]] bool needs_a_build(const Mutant& mutant) const;

  /// Chooses it at run time. Any number of threads may.
  [[nodiscard]] Result<Fate> choose(const Mutant& mutant);
  /// Makes it alone, in the way that costs a build.
  [[nodiscard]] Result<Fate> build_with(const Mutant& mutant, const MutatedFile& file);

 private:
  struct MarkedCheck {
    BaselineCheck baseline;
    /// A `mutant::Mark` or several, by number.
    std::string marks;
    /// By file.
    std::map<std::string, unsigned> catches{};
  };

  Result<> build_woven(std::vector<std::string> command);
  Result<> learn_marks(const std::vector<Check>& checks);
  /// The likeliest to catch it soon come first.
  std::vector<MarkedCheck*> in_order(const std::string& file,
                                     const std::function<bool(const MarkedCheck&)>& is_wanted);
  Result<Fate> run(MarkedCheck& check, const Mutant& mutant, bool is_chosen);

  SourceCopy copy_;
  std::size_t jobs_;
  std::vector<MutatedFile> files_;
  std::vector<MarkedCheck> checks_;
  /// Of all the checks together.
  std::string marks_;
  std::mutex catches_turn_;
};

}  // namespace plumbline::evidence
