#include "plumbcheck/strength/mutation_run.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/strength/mutated_build.h"
#include "plumbcheck/strength/reasons.h"

namespace plumbline::evidence {
namespace {

constexpr unsigned least_caught_in_cores = 95;
constexpr double most_survivors_percent = 3;
constexpr double most_processor_minutes = 60;

struct Candidate {
  const Mutant* mutant;
  const MutatedFile* file;
};

double minutes_of_children() {
  rusage used{};
  ::getrusage(RUSAGE_CHILDREN, &used);
  return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) / 60;
}

std::vector<MutatedFile> files_to_mutate(const Installation& built, const os::Path& source,
                                         const std::set<std::string>& components,
                                         const std::string& start) {
  std::vector<MutatedFile> files;
  for (const std::string& name : components) {
    const Component component = built.component(name);
    for (const bool is_core : {true, false}) {
      for (const std::string& path :
           source_files(source, is_core ? component.core : component.hosts)) {
        if (path.starts_with(start) && std::ranges::count(files, path, &MutatedFile::path) == 0) {
          files.push_back({path, name, is_core});
        }
      }
    }
  }
  return files;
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

/// Of all that decides which mutants are caught, which the file of reasons does not.
Result<std::string> digest_without_reasons(const os::Path& source, const Program& program) {
  std::set<std::string> files = source_files(source, program.inputs);
  files.erase(program.subject.at(0));
  return digest_of_sources(source, {files.begin(), files.end()});
}

/// EVIDENCE-12
void conclude(Record& record, const Reasons& reasons, const std::string& reasons_file) {
  const Share in_cores = *record.share("in_cores");
  const auto& unexplained = reasons.unexplained();
  if (in_cores.reaches(least_caught_in_cores) && unexplained.empty()) {
    return record.conclude(Outcome::Pass);
  }
  record.conclude(Outcome::Fail,
                  fmt::format("{} of the cores' were caught, where {}% must be. "
                              "Survivors that {} does not explain: {}{}",
                              in_cores.percent(), least_caught_in_cores, reasons_file,
                              unexplained.size(), fmt::join(unexplained, "")));
}

class Fates {
 public:
  explicit Fates(Reasons reasons) : reasons_(std::move(reasons)) {}

  void add(const Candidate& candidate, Fate fate) {
    const auto& [mutant, file] = candidate;
    ++counts_[std::to_underlying(fate)];
    // A hang says nothing of what the check would have found, and a busy machine can cause one.
    if (fate == Fate::NotCompiled || fate == Fate::TimedOut) return;
    for (Share* share : {&all_, &by_kind_[std::string(mutant->kind)],
                         &(file->is_core ? by_core_ : by_host_)[file->component]}) {
      ++share->total;
      share->covered += fate == Fate::Survived ? 0 : 1;
    }
    if (file->is_core && mutant->kind != "narrowed") {
      in_cores_ = {in_cores_.covered + (fate == Fate::Survived ? 0 : 1), in_cores_.total + 1};
    }
    if (fate != Fate::Survived) return;
    Json& survivor = survivors_[mutant->number] =
        reasons_.explained({{"file", mutant->file},
                            {"line", mutant->line},
                            {"kind", mutant->kind},
                            {"from", mutant->from},
                            {"to", mutant->to},
                            {"occurrence", mutant->occurrence},
                            {"number", mutant->number}});
    if (!survivor.contains("why")) Console::note("  survived: " + to_text(survivor));
  }

  void judge(Record& record, std::size_t population, const std::string& reasons_file) const {
    record.cases = all_.total;
    const std::uint64_t not_compiled = counts_[std::to_underlying(Fate::NotCompiled)];
    record.measures = {
        {"mutants", to_json(all_)},
        {"population", population - not_compiled},
        {"timed_out", counts_[std::to_underlying(Fate::TimedOut)]},
        {"not_compiled", not_compiled},
        {"survivors", to_list(survivors_, [](const auto& numbered) { return numbered.second; })}};
    record.measures["mutants"]["population"] = record.measures["population"];
    for (const auto& [key, shares] :
         {std::pair("by_core", &by_core_), {"by_host", &by_host_}, {"by_kind", &by_kind_}}) {
      for (const auto& [name, share] : *shares) record.measures[key][name] = to_json(share);
    }
    record.measures["in_cores"] = to_json(in_cores_);
    conclude(record, reasons_, reasons_file);
  }

  [[nodiscard]] double percent_survived() const {
    return 100 * static_cast<double>(all_.total - all_.covered) / static_cast<double>(all_.total);
  }

 private:
  Reasons reasons_;
  std::array<std::uint64_t, 4> counts_{};
  Share all_;
  /// Without those that narrow, since a size that is bounded anyway can be narrowed at no cost.
  Share in_cores_;
  std::map<std::string, Share> by_core_, by_host_, by_kind_;
  std::map<std::size_t, Json> survivors_;
};

Result<> try_each(const std::vector<Candidate>& sample, MutatedBuild& build, Fates& fates) {
  std::vector<const Mutant*> chosen;
  for (const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) chosen.push_back(one.mutant);
  }
  const auto met = build.choose_each(chosen);
  if (!met) return std::unexpected(met.error());
  for (auto next = met->begin(); const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) fates.add(one, *next++);
  }
  // Last, since each undoes the weave of its file.
  for (const Candidate& one : sample) {
    if (!build.needs_a_build(*one.mutant)) continue;
    Console::note(fmt::format("  building {}:{} alone", one.mutant->file, one.mutant->line));
    const auto fate = build.build_with(*one.mutant, *one.file);
    if (!fate) return std::unexpected(fate.error());
    fates.add(one, *fate);
  }
  return {};
}

/// EVIDENCE-12
Result<> run_mutants(const Installation& installation, const Check& check,
                     const VerifyOptions& options, Record& record) {
  const Program& program = *check.program;
  const double minutes_before = minutes_of_children();
  auto copy = SourceCopy::create(installation, program.command.front(), options.jobs);
  if (!copy) return std::unexpected(copy.error());
  MutatedBuild build(std::move(*copy), options.jobs);
  // The checkout may have changed since the copy's digest was checked.
  auto reasons = Reasons::read(build.source() / program.subject.at(0));
  if (!reasons) return std::unexpected(reasons.error());
  const auto tried_on = digest_without_reasons(build.source(), program);
  if (!tried_on) return std::unexpected(tried_on.error());
  std::set<std::string> components(options.components.begin(), options.components.end());
  for (const auto& [name, component] : installation.described) {
    if (options.components.empty() && !installation.left_out.contains(name)) {
      components.insert(name);
    }
  }
  auto files = files_to_mutate(installation, build.source(), components, check.part);
  if (files.empty()) {
    return refuse(Code::UnknownName, "no file of a core or a host has a path that starts so");
  }
  components.insert(program.command.begin() + 1, program.command.end());
  if (auto prepared = build.prepare(std::move(files), components, program.command.front());
      !prepared) {
    return prepared;
  }

  const std::vector<Candidate> all = population_of(build);
  Fates fates(std::move(*reasons));
  if (auto tried = try_each(sample_of(all, options.mutants, record.seed), build, fates); !tried) {
    return tried;
  }
  fates.judge(record, all.size(), program.subject[0]);
  record.measures["tried_on"] = *tried_on;
  if (record.cases > 0 && scope_of_mutants(options).empty() && check.part.empty()) {
    record.measures["figures"] = {{{"name", "Mutants: percent of all that survive"},
                                   {"value", fates.percent_survived()},
                                   {"target", most_survivors_percent}},
                                  {{"name", "Mutants: minutes of processor time for all"},
                                   {"value", minutes_of_children() - minutes_before},
                                   {"target", most_processor_minutes}}};
  }
  return {};
}

}  // namespace

std::string scope_of_mutants(const VerifyOptions& options) {
  std::string words = options.mutants == 0 ? "" : fmt::format(" --mutants {}", options.mutants);
  for (const std::string& component : options.components) words += " " + component;
  return words;
}

/// EVIDENCE-20
std::optional<Record> judge_again(Record record, const Program& program,
                                  const Installation& installation) {
  const auto& source = installation.source;
  if (!source || record.outcome == Outcome::Error || !record.share("in_cores") ||
      digest_of_sources(*source, program.inputs) != program.digest ||
      digest_without_reasons(*source, program) != text_at(record.measures, "tried_on")) {
    return std::nullopt;
  }
  auto reasons = Reasons::read(*source / program.subject.at(0));
  if (!reasons) return std::nullopt;
  const Json survivors = record.list("survivors");
  const auto explained = read_json(survivors, [&](const Field& /*list*/) {
    return to_list(survivors, [&](Json survivor) {
      if (survivor.contains("why")) survivor.erase("why");
      return reasons->explained(std::move(survivor));
    });
  });
  if (!explained) return std::nullopt;
  record.measures["survivors"] = *explained;
  record.source_digest = program.digest;
  conclude(record, *reasons, program.subject[0]);
  return record;
}

Record try_mutants(const Installation& installation, const Check& check,
                   const VerifyOptions& options, std::uint32_t seed) {
  Record record = blank_record(check, {.seed = seed});
  record.requirements = {"EVIDENCE-12"};
  record.places = {Place::here()};
  record.replay += scope_of_mutants(options);
  const auto start = os::Clock::now();
  if (const auto done = run_mutants(installation, check, options, record); !done) {
    record.conclude(Outcome::Error, done.error().message);
  }
  record.seconds = seconds_since(start);
  return record;
}

}  // namespace plumbline::evidence
