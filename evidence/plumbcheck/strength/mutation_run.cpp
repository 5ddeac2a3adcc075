#include "plumbcheck/strength/mutation_run.h"

#include <fmt/format.h>

#include "console/console.h"
#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/run/parallel.h"
#include "plumbcheck/strength/mutants.h"

namespace plumbline::evidence {
namespace {

constexpr unsigned least_caught = 95;

enum MutantResult : std::uint8_t { Caught, Survived, TimedOut, NotCompiled };

/// By a survivor's file, its line before and after, and its occurrence. Line numbers would not
/// last.
using Explanations =
    std::map<std::tuple<std::string, std::string, std::string, std::size_t>, std::string>;

Result<Explanations> read_explanations(const os::Path& path) {
  const auto text = os::read_text(path, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  auto read = read_json_text(*text, [](const Field& list) {
    Explanations known;
    for (const Field& item : list.items()) {
      known[{item["file"].text(), item["from"].text(), item["to"].text(),
             item["occurrence"].whole<std::size_t>()}] = item["why"].text();
    }
    return known;
  });
  if (!read) read.error().message.insert(0, path.filename().native() + ": ");
  return read;
}

/// Runs checks until one fails or hangs.
MutantResult result_in(SourceCopy& copy, std::vector<BaselineCheck> checks, bool is_header,
                       std::uint32_t seed) {
  // Vectors catch most, and soonest. But a header rebuilds many tests, and hardly any of a fuzzer.
  std::ranges::sort(checks, {}, [&](const BaselineCheck& w) {
    return std::pair(w.method != (is_header ? "fuzz" : "vector"), w.seconds);
  });
  for (const BaselineCheck& baseline : checks) {
    const auto detection = copy.try_check(baseline, seed);
    if (!detection) return NotCompiled;
    if (detection->kind == Detection::Kind::Caught) return Caught;
    if (detection->kind == Detection::Kind::Hung) return TimedOut;
  }
  return Survived;
}

class MutationRun {
 public:
  MutationRun(SourceCopies& copies, const Program& program) : copies_(copies), program_(program) {}

  Result<> gather(const std::vector<std::string>& components) {
    if (auto made = copies_.make_copies(program_.command.front()); !made) return made;
    // The checkout may have changed since the copy's digest was checked.
    const os::Path& source = copies_[0].source();
    auto explanations = read_explanations(source / program_.subject.at(0));
    if (!explanations) return std::unexpected(explanations.error());
    explanations_ = std::move(*explanations);
    const Installation& built = copies_[0].installation();
    for (const auto& [name, component] : built.described) {
      if (!components.empty() && std::ranges::count(components, name) == 0) continue;
      if (built.left_out.contains(name)) continue;
      if (const auto& passing = baseline_of(name); !passing) {
        return std::unexpected(passing.error());
      }
      for (const std::string& file : source_files(source, component.core)) {
        const auto text = os::read_file(source / file, max_json_bytes);
        if (!text) return std::unexpected(text.error());
        component_of_[file] = name;
        std::ranges::move(mutants_of(file, *text), std::back_inserter(all_));
      }
    }
    shuffle(all_, copies_.seed);
    return {};
  }

  /// One that does not compile, or times out, is replaced by the next in line.
  Result<> sample(std::size_t count) {
    console::Progress progress;
    for (auto next = all_.begin(); next != all_.end() && tried() < count;) {
      const auto wanted = std::min(all_.end() - next, static_cast<std::ptrdiff_t>(count - tried()));
      std::vector<Mutant> batch(next, next + wanted);
      next += wanted;
      // A file that is put back is compiled again, unless the next mutant is in it too.
      std::ranges::sort(batch, {}, [](const Mutant& m) { return std::tie(m.file, m.line, m.to); });
      auto done = in_parallel(
          batch, copies_.size(),
          [&](const Mutant& mutant, std::size_t worker) {
            return try_one(mutant, copies_[worker]);
          },
          [&](const Mutant& mutant, MutantResult result) {
            add(mutant, result);
            progress.show("Mutants", tried(), count);
            return Result<>();
          });
      if (!done) return done;
      // Few are malformed, so something else is wrong, such as a full disk.
      if (counts_[NotCompiled] > tried() + 10) {
        return refuse(Code::CommandFailed, "most of the mutants could not be built");
      }
    }
    return {};
  }

  void judge(Record& record) const {
    const Share caught{counts_[Caught], tried()};
    Json by_core = Json::object();
    for (const auto& [core, share] : by_core_) by_core[core] = to_json(share);
    record.cases = caught.total;
    record.measures = {{"mutants", to_json(caught)},
                       {"timed_out", counts_[TimedOut]},
                       {"not_compiled", counts_[NotCompiled]},
                       {"population", all_.size()},
                       {"by_core", by_core},
                       {"survivors", survivors_}};
    if (caught.reaches(least_caught) && unexplained_.empty()) {
      record.conclude(Outcome::Pass);
    } else {
      record.conclude(
          Outcome::Fail,
          fmt::format("{} were caught, where {}% must be. Survivors that {} does not explain: {}{}",
                      caught.percent(), least_caught, program_.subject[0], unexplained_.size(),
                      fmt::join(unexplained_, "")));
    }
  }

 private:
  [[nodiscard]] std::size_t tried() const { return counts_[Caught] + counts_[Survived]; }

  const Result<std::vector<BaselineCheck>>& baseline_of(const std::string& component) {
    return copies_.baseline(component, program_.command.front());
  }

  Result<MutantResult> try_one(const Mutant& mutant, SourceCopy& copy) {
    const os::Path path = copy.source() / mutant.file;
    const auto original = os::read_file(path, max_json_bytes);
    if (!original) return std::unexpected(original.error());
    if (auto written = os::write_file(path, mutant.applied_to(*original)); !written) {
      return std::unexpected(written.error());
    }
    copy.note_change();
    const MutantResult result = result_in(copy, *baseline_of(component_of_.at(mutant.file)),
                                          mutant.file.ends_with(".h"), copies_.seed);
    copy.note_change();
    if (auto written = os::write_file(path, *original); !written) {
      return std::unexpected(written.error());
    }
    return result;
  }

  void add(const Mutant& mutant, MutantResult result) {
    ++counts_[result];
    if (result != Caught && result != Survived) return;
    Share& share = by_core_[component_of_.at(mutant.file)];
    ++share.total;
    if (result == Caught) {
      ++share.covered;
      return;
    }
    Json survivor = {{"file", mutant.file}, {"line", mutant.line},
                     {"kind", mutant.kind}, {"from", mutant.from},
                     {"to", mutant.to},     {"occurrence", mutant.occurrence}};
    if (const auto why =
            explanations_.find({mutant.file, mutant.from, mutant.to, mutant.occurrence});
        why != explanations_.end()) {
      survivor["why"] = why->second;
    } else {
      unexplained_.push_back("\n  " + to_text(survivor));
      console::Console::note("  survived: " + to_text(survivor));
    }
    survivors_.push_back(std::move(survivor));
  }

  SourceCopies& copies_;
  const Program& program_;
  Explanations explanations_;
  std::vector<Mutant> all_;
  /// By file.
  std::map<std::string, std::string> component_of_;
  std::array<std::uint64_t, 4> counts_{};
  std::map<std::string, Share> by_core_;
  Json survivors_ = Json::array();
  std::vector<std::string> unexplained_;
};

}  // namespace

Record try_mutants(SourceCopies& copies, const Check& check,
                   const std::vector<std::string>& components, std::size_t count) {
  Record record = blank_record(check, {.seed = copies.seed});
  record.requirements = {"EVIDENCE-12"};
  record.replay += fmt::format(" --mutants {}{}{}", count, components.empty() ? "" : " ",
                               fmt::join(components, " "));
  const auto start = os::Clock::now();
  MutationRun run(copies, *check.program);
  Result<> done = run.gather(components);
  if (done) done = run.sample(count);
  if (done) {
    run.judge(record);
  } else {
    record.conclude(Outcome::Error, done.error().message);
  }
  record.seconds = seconds_since(start);
  return record;
}

}  // namespace plumbline::evidence
