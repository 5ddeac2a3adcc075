#include "tool/mutation.h"

#include <fmt/format.h>

#include "console/console.h"
#include "tool/digest.h"
#include "tool/mutants.h"
#include "tool/parallel.h"

namespace plumbline::evidence {
namespace {

constexpr unsigned least_caught = 95;

enum Fate : std::uint8_t { Caught, Survived, TimedOut, NotCompiled };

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

/// A core is impl/COMPONENT.
std::string component_of(const os::Path& file) { return *std::next(file.begin()); }

/// Looks until one check has something to say.
Fate fate_in(Workshop& workshop, std::vector<Watcher> watchers, bool is_header,
             std::uint32_t seed) {
  // Vectors catch most, and soonest. But a header rebuilds many tests, and hardly any of a fuzzer.
  std::ranges::sort(watchers, {}, [&](const Watcher& w) {
    return std::pair(w.method != (is_header ? "fuzz" : "vector"), w.seconds);
  });
  for (const Watcher& watcher : watchers) {
    const auto sighting = workshop.look(watcher, seed);
    if (!sighting) return NotCompiled;
    if (sighting->kind == Sighting::Kind::Caught) return Caught;
    if (sighting->kind == Sighting::Kind::Hung) return TimedOut;
  }
  return Survived;
}

class Census {
 public:
  Census(Workshops& workshops, const Program& program) : workshops_(workshops), program_(program) {}

  Result<> gather(const std::vector<std::string>& components) {
    if (auto made = workshops_.make_copies(program_.command.front()); !made) return made;
    // The checkout may have changed since the copy's digest was checked.
    const os::Path& source = workshops_[0].source();
    auto explanations = read_explanations(source / program_.subject.at(0));
    if (!explanations) return std::unexpected(explanations.error());
    explanations_ = std::move(*explanations);
    for (const std::string& file :
         source_files(source, {program_.subject.begin() + 1, program_.subject.end()})) {
      if (!components.empty() && std::ranges::count(components, component_of(file)) == 0) continue;
      if (const auto& passing = baseline_of(file); !passing) {
        return std::unexpected(passing.error());
      }
      const auto text = os::read_file(source / file, max_json_bytes);
      if (!text) return std::unexpected(text.error());
      std::ranges::move(mutants_of(file, *text), std::back_inserter(all_));
    }
    shuffle(all_, workshops_.seed);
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
          batch, workshops_.size(),
          [&](const Mutant& mutant, std::size_t worker) {
            return try_one(mutant, workshops_[worker]);
          },
          [&](const Mutant& mutant, Fate fate) {
            add(mutant, fate);
            progress.show("Mutants", tried(), count);
            return Result<>();
          });
      if (!done) return done;
      // Few are malformed, so something else is wrong, such as a full disk.
      if (fates_[NotCompiled] > tried() + 10) {
        return refuse(Code::CommandFailed, "most of the mutants could not be built");
      }
    }
    return {};
  }

  void judge(Record& record) const {
    const Share caught{fates_[Caught], tried()};
    Json by_core = Json::object();
    for (const auto& [core, share] : by_core_) by_core[core] = to_json(share);
    record.cases = caught.total;
    record.measures = {{"mutants", to_json(caught)},
                       {"timed_out", fates_[TimedOut]},
                       {"not_compiled", fates_[NotCompiled]},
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
  [[nodiscard]] std::size_t tried() const { return fates_[Caught] + fates_[Survived]; }

  const Result<std::vector<Watcher>>& baseline_of(const std::string& file) {
    return workshops_.baseline(component_of(file), program_.command.front());
  }

  Result<Fate> try_one(const Mutant& mutant, Workshop& workshop) {
    const os::Path path = workshop.source() / mutant.file;
    const auto original = os::read_file(path, max_json_bytes);
    if (!original) return std::unexpected(original.error());
    if (auto written = os::write_file(path, mutant.applied_to(*original)); !written) {
      return std::unexpected(written.error());
    }
    workshop.note_change();
    const Fate fate =
        fate_in(workshop, *baseline_of(mutant.file), mutant.file.ends_with(".h"), workshops_.seed);
    workshop.note_change();
    if (auto written = os::write_file(path, *original); !written) {
      return std::unexpected(written.error());
    }
    return fate;
  }

  void add(const Mutant& mutant, Fate fate) {
    ++fates_[fate];
    if (fate != Caught && fate != Survived) return;
    Share& share = by_core_[component_of(mutant.file)];
    ++share.total;
    if (fate == Caught) {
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

  Workshops& workshops_;
  const Program& program_;
  Explanations explanations_;
  std::vector<Mutant> all_;
  std::array<std::uint64_t, 4> fates_{};
  std::map<std::string, Share> by_core_;
  Json survivors_ = Json::array();
  std::vector<std::string> unexplained_;
};

}  // namespace

Record try_mutants(Workshops& workshops, const Check& check,
                   const std::vector<std::string>& components, std::size_t count) {
  Record record = blank_record(check, {.seed = workshops.seed});
  record.requirements = {"EVIDENCE-12"};
  record.replay += fmt::format(" --mutants {}{}{}", count, components.empty() ? "" : " ",
                               fmt::join(components, " "));
  const auto start = os::Clock::now();
  Census census(workshops, *check.program);
  Result<> done = census.gather(components);
  if (done) done = census.sample(count);
  if (done) {
    census.judge(record);
  } else {
    record.conclude(Outcome::Error, done.error().message);
  }
  record.seconds = seconds_since(start);
  return record;
}

}  // namespace plumbline::evidence
