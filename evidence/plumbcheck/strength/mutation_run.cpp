#include "plumbcheck/strength/mutation_run.h"

#include <cmath>

#include <fmt/format.h>
#include <sys/resource.h>

#include "console/console.h"
#include "plumbcheck/strength/mutated_build.h"
#include "plumbcheck/strength/mutation_score.h"

namespace plumbline::evidence {
namespace {

struct Candidate {
  const Mutant* mutant;
  const MutatedFile* file;
};

double minutes_of_children() {
  rusage used{};
  ::getrusage(RUSAGE_CHILDREN, &used);
  return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) / 60;
}

MutatedFile file_of(const Program& program, const Installation& installation) {
  const std::string& path = program.subject.at(0);
  const auto holds = [&](const std::string& place) {
    return (path + "/").starts_with(place + "/");
  };
  return {&program, path,
          std::ranges::any_of(installation.component(program.component).core, holds)};
}

/// The mutants that apply, in the order of their files.
std::vector<Candidate> population_of(const MutatedBuild& build) {
  std::vector<Candidate> all;
  for (const MutatedFile& file : build.files()) {
    for (const Mutant& mutant : file.mutants) {
      if (build.applies(mutant)) all.push_back({&mutant, &file});
    }
  }
  return all;
}

std::vector<Candidate> sample_of(std::vector<Candidate> all, std::size_t count,
                                 std::uint32_t seed) {
  if (count == 0 || count >= all.size()) return all;
  std::map<std::string, Candidate> shuffled;
  for (const Candidate& one : all) shuffled.emplace(place_in_sample(*one.mutant, seed), one);
  all.clear();
  for (auto next = shuffled.begin(); all.size() < count; ++next) all.push_back(next->second);
  return all;
}

/// By the mutant's number.
using Fates = std::map<std::size_t, Fate>;

Result<> try_each(const std::vector<Candidate>& sample, MutatedBuild& build, Fates& fates) {
  std::vector<const Mutant*> chosen;
  for (const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) chosen.push_back(one.mutant);
  }
  const auto met = build.choose_each(chosen);
  if (!met) return std::unexpected(met.error());
  for (auto next = met->begin(); const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) fates[one.mutant->number] = *next++;
  }
  // Last, since each undoes the weave of its file.
  for (const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) continue;
    console::Console::note(
        fmt::format("  building {}:{} alone", one.mutant->file, one.mutant->line));
    const auto fate = build.build_with(*one.mutant, *one.file);
    if (!fate) return std::unexpected(fate.error());
    fates[one.mutant->number] = *fate;
  }
  return {};
}

void count_fates(const MutatedFile& file, const MutatedBuild& build, const Fates& fates,
                 Record& record) {
  std::map<Fate, std::size_t> counts;
  std::map<std::string, Share> by_kind;
  Share caught;
  std::size_t population = 0;
  Json survivors = Json::array();
  for (const Mutant& mutant : file.mutants) {
    if (build.applies(mutant)) ++population;
    const auto tried = fates.find(mutant.number);
    if (tried == fates.end()) continue;
    const Fate fate = tried->second;
    ++counts[fate];
    // A hang says nothing of what the check would have found, and a busy machine can cause one.
    if (fate == Fate::NotCompiled || fate == Fate::TimedOut) continue;
    const Share one{fate == Fate::Caught ? 1U : 0U, 1};
    caught += one;
    by_kind[std::string(mutant.kind)] += one;
    if (fate == Fate::Caught) continue;
    survivors.push_back({{"file", mutant.file},
                         {"line", mutant.line},
                         {"kind", mutant.kind},
                         {"from", mutant.from},
                         {"to", mutant.to},
                         {"occurrence", mutant.occurrence},
                         {"mattered", build.has_mattered_to_any(mutant)}});
  }
  record.measures = {{"caught", to_json(caught)},
                     {"population", population - counts[Fate::NotCompiled]},
                     {"timed_out", counts[Fate::TimedOut]},
                     {"not_compiled", counts[Fate::NotCompiled]},
                     {"survivors", survivors}};
  for (const auto& [kind, share] : by_kind) record.measures["by_kind"][kind] = to_json(share);
  if (file.is_core) record.measures["in_a_core"] = true;
}

/// EVIDENCE-12. There is a record for each check, in their order.
Result<> run_mutants(const Installation& installation, std::span<const Check> checks,
                     const MutationOptions& options, std::span<Record> records) {
  const auto start = os::Clock::now();
  const double minutes_before = minutes_of_children();
  auto copy =
      SourceCopy::create(installation, checks.front().program->command.front(), options.jobs);
  if (!copy) return std::unexpected(copy.error());
  std::vector<MutatedFile> files;
  std::vector<Reasons> reasons;
  for (const Check& check : checks) {
    if (auto held = copy->check_holds(*check.program); !held) return held;
    auto read = Reasons::read(copy->source() / check.program->reasons);
    if (!read) return std::unexpected(read.error());
    reasons.push_back(std::move(*read));
    files.push_back(file_of(*check.program, installation));
  }
  MutatedBuild build(std::move(*copy), options.jobs);
  if (auto prepared = build.prepare(std::move(files)); !prepared) return prepared;
  const std::vector<Candidate> all = population_of(build);
  const std::vector<Candidate> sample = sample_of(all, options.sample, options.seed);
  Fates fates;
  if (auto tried = try_each(sample, build, fates); !tried) return tried;

  for (std::size_t i = 0; i < records.size(); ++i) {
    const MutatedFile& file = build.files()[i];
    Record& record = records[i];
    count_fates(file, build, fates, record);
    const auto tried =
        static_cast<std::size_t>(std::ranges::count(sample, &file, &Candidate::file));
    record.cases = sample.size() < all.size() ? tried : file.mutants.size();
    // The files share a build, so each has a share of the time.
    const double share =
        static_cast<double>(tried) / static_cast<double>(std::max<std::size_t>(sample.size(), 1));
    record.seconds = std::round(share * seconds_since(start));
    record.measures["processor_minutes"] = share * (minutes_of_children() - minutes_before);
    if (sample.size() < all.size()) record.measures["sampled_from"] = all.size();
    judge_survivors(record, std::move(reasons[i]), file.program->reasons);
  }
  return {};
}

}  // namespace

bool has_no_mutants(const Check& check, const Installation& installation) {
  if (check.program->driver != Driver::Mutants || !installation.source) return false;
  const MutatedFile file = file_of(*check.program, installation);
  const auto text = os::read_file(*installation.source / file.path, max_json_bytes);
  return text && mutants_of(file.path, *text, file.is_core).empty();
}

Result<> try_mutants(const Installation& installation, std::span<const Check> checks,
                     const MutationOptions& options, const Keep& keep) {
  if (checks.empty()) return {};
  std::vector<Record> records;
  for (const Check& check : checks) {
    Record& record = records.emplace_back(blank_record(check, {.seed = options.seed}));
    record.requirements = {"EVIDENCE-12"};
    record.places = {Place::here()};
  }
  const auto done = run_mutants(installation, checks, options, records);
  for (Record& record : records) {
    if (!done) record.conclude(Outcome::Error, done.error().message);
    if (done && record.cases == 0) continue;  // The sample has none of its mutants.
    if (auto kept = keep(std::move(record)); !kept) return kept;
  }
  return {};
}

}  // namespace plumbline::evidence
