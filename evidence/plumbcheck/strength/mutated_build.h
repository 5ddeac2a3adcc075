// One build that holds every mutant, and the checks that each one matters to (EVIDENCE-12).
//
// The checks first run with no mutant, and note those that would have changed a value. Each mutant
// then meets only those checks, until one fails, crashes or hangs. To save time, slow checks try
// several at once, and a group that fails is halved until the one that it caught is alone. Mutants
// within four lines of each other never share a group, since one could hide the other. Those
// further apart still can, so a survivor might be caught if it were tried alone. A mutant of code
// that runs only at compile time gets a build of its own.
#pragma once

#include <atomic>
#include <mutex>

#include "plumbcheck/strength/mutants.h"
#include "plumbcheck/strength/source_copies.h"

namespace plumbline::evidence {

struct MutatedFile {
  /// Its entry in the manifest.
  const Program* program;
  std::string path;
  bool is_core = false;
  std::string source{};
  std::vector<Mutant> mutants{};

  [[nodiscard]] bool is_checked_by(const Program& check) const {
    return std::ranges::count(program->checked_by, check.component) > 0;
  }
};

enum class Fate : std::uint8_t { Caught, TimedOut, Survived, NotCompiled };

class MutatedBuild {
 public:
  MutatedBuild(SourceCopy copy, std::size_t jobs) : copy_(std::move(copy)), jobs_(jobs) {}

  [[nodiscard]] const os::Path& source() const { return copy_.source(); }
  [[nodiscard]] const std::vector<MutatedFile>& files() const { return files_; }

  /// Weaves the mutants into the copy, builds the checks that they are to meet, and runs each once,
  /// with no mutant chosen, to learn which it meets. They must all pass.
  [[nodiscard]] Result<> prepare(std::vector<MutatedFile> files);

  /// False if its operands turned out to be such as texts, which have no other operator.
  [[nodiscard]] bool applies(const Mutant& mutant) const;
  [[nodiscard]] bool needs_a_build(const Mutant& mutant) const;
  /// Whether it would have changed a value in some check.
  [[nodiscard]] bool has_mattered_to_any(const Mutant& mutant) const;

  /// Chooses each at run time, and gives their fates in the same order.
  [[nodiscard]] Result<std::vector<Fate>> choose_each(const std::vector<const Mutant*>& mutants);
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

  struct Trial {
    const Mutant* mutant = nullptr;
    std::atomic<Fate> fate = Fate::Survived;
    /// The checks that it has met alone.
    std::set<const MarkedCheck*> met{};
  };

  Result<> build_woven(std::vector<std::string> command);
  Result<> learn_marks(const std::vector<Check>& checks);
  /// The likeliest to catch it soon come first.
  std::vector<MarkedCheck*> in_order(const std::string& file,
                                     const std::function<bool(const MarkedCheck&)>& is_wanted);
  /// With these chosen together. `marks`, if it is given, gets what the run met.
  Result<Fate> run(const MarkedCheck& check, std::span<Trial* const> chosen,
                   std::string* marks = nullptr) const;
  Result<> try_alone(Trial& trial);
  Result<> try_together(const MarkedCheck& check, std::vector<Trial*> group);

  SourceCopy copy_;
  std::size_t jobs_;
  std::vector<MutatedFile> files_;
  std::vector<MarkedCheck> checks_;
  /// Of all the checks together.
  std::string marks_;
  std::mutex catches_turn_;
};

}  // namespace plumbline::evidence
