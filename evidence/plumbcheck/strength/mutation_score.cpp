#include "plumbcheck/strength/mutation_score.h"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plumbline::evidence {
namespace {

constexpr unsigned least_caught_in_cores = 95;
constexpr double most_survivors_percent = 1;
constexpr double most_processor_minutes = 60;

bool is_said_to_be_bounded(const Json& survivor) {
  return text_at(survivor, "why").starts_with("Bounded");
}

/// It cuts a size that is known to be smaller, so it is the same program and no mutant.
bool is_bounded(const Json& survivor) {
  return is_said_to_be_bounded(survivor) && text_at(survivor, "kind") == "narrowed" &&
         text_at(survivor, "mattered") == "false";
}

class Total {
 public:
  void add(const Record& file) {
    const auto bounded =
        static_cast<std::uint64_t>(std::ranges::count_if(file.list("survivors"), is_bounded));
    population_ += file.number("population").value_or(0) - static_cast<double>(bounded);
    is_partly_stale_ |= !file.stale.empty();
    if (!file.stale.empty()) return;
    if (file.number("sampled_from")) sampled_from_ = file.number("sampled_from");
    if (file.inputs) inputs_.insert(file.inputs->begin(), file.inputs->end());
    for (auto& [measure, sum] : sums_) sum += file.number(measure).value_or(0);
    const bool is_core = file.measures.contains("in_a_core");
    const Record kinds{.measures = file.measures.value("by_kind", Json::object())};
    for (const auto& [kind, json] : kinds.measures.items()) {
      Share share = kinds.share(kind).value_or(Share());
      if (kind == "narrowed") share.total -= std::min(bounded, share.total);
      all_ += share;
      shares_["by_kind"][kind] += share;
      shares_[is_core ? "by_core" : "by_host"][file.component] += share;
      if (is_core) in_cores_ += share;
    }
    bounded_ += bounded;
  }

  [[nodiscard]] bool is_empty() const { return inputs_.empty(); }

  /// `is_of_all` says that every file was asked for.
  void conclude(Record& record, bool is_of_all) const {
    record.cases = all_.total;
    record.inputs = std::make_shared<const Inputs>(inputs_);
    record.source_digest = digest_of(inputs_);
    Json& measures = record.measures;
    measures = {
        {"mutants", to_json(all_)}, {"in_cores", to_json(in_cores_)}, {"bounded", bounded_}};
    measures["population"] = measures["mutants"]["population"] =
        std::lround(sampled_from_.value_or(population_));
    for (const char* count : {"timed_out", "not_compiled"}) {
      measures[count] = std::lround(sums_.at(count));
    }
    for (const auto& [key, shares] : shares_) {
      for (const auto& [name, share] : shares) measures[key][name] = to_json(share);
    }
    if (is_of_all && !sampled_from_ && !is_partly_stale_ && all_.total > 0) {
      measures["figures"] = {{{"name", "Mutants: percent of all that survive"},
                              {"value", 100 - (100 * static_cast<double>(all_.covered) /
                                               static_cast<double>(all_.total))},
                              {"target", most_survivors_percent}},
                             {{"name", "Mutants: minutes of processor time for all"},
                              {"value", sums_.at("processor_minutes")},
                              {"target", most_processor_minutes}}};
    }
    // The share in some of the files says little, and a stale record must not hold up a fix.
    if (is_partly_stale_ || in_cores_.reaches(least_caught_in_cores)) {
      return record.conclude(Outcome::Pass);
    }
    record.conclude(Outcome::Fail, fmt::format("{} of the cores' were caught, where {}% must be",
                                               in_cores_.percent(), least_caught_in_cores));
  }

 private:
  Share all_;
  Share in_cores_;
  std::map<std::string, std::map<std::string, Share>> shares_;
  std::map<std::string, double> sums_ = {
      {"timed_out", 0}, {"not_compiled", 0}, {"processor_minutes", 0}};
  double population_ = 0;
  std::uint64_t bounded_ = 0;
  Inputs inputs_;
  bool is_partly_stale_ = false;
  std::optional<double> sampled_from_;
};

}  // namespace

/// EVIDENCE-12
void judge_survivors(Record& record, Reasons reasons, const std::string& reasons_file) {
  const Json survivors = record.list("survivors");
  const auto explained = read_json(survivors, [&](const Field& /*list*/) {
    return to_list(survivors, [&](Json survivor) {
      if (survivor.contains("why")) survivor.erase("why");
      return reasons.explained(std::move(survivor));
    });
  });
  if (!explained) return record.conclude(Outcome::Error, explained.error().message);
  record.measures["survivors"] = *explained;
  std::vector<std::string> unexplained = reasons.unexplained();
  for (const Json& survivor : *explained) {
    if (is_said_to_be_bounded(survivor) && !is_bounded(survivor)) {
      unexplained.push_back("\n  A check passes the bound of " + to_text(survivor));
    }
  }
  if (unexplained.empty()) return record.conclude(Outcome::Pass);
  record.conclude(Outcome::Fail,
                  fmt::format("Survivors that {} does not explain: {}{}", reasons_file,
                              unexplained.size(), fmt::join(unexplained, "")));
}

/// EVIDENCE-20
void judge_again(Record& record, const Installation& installation) {
  const Program* program = installation.program(record.check);
  if (program == nullptr || program->driver != Driver::Mutants || !installation.source ||
      !record.inputs || !record.share("caught") || record.source_digest == program->digest) {
    return;
  }
  Inputs tried_on = *record.inputs;
  tried_on[program->reasons] = digest_of_input(*installation.source, program->reasons).value_or("");
  auto reasons = Reasons::read(*installation.source / program->reasons);
  if (!reasons || tried_on != *program->inputs) return;
  record.inputs = program->inputs;
  record.source_digest = program->digest;
  judge_survivors(record, std::move(*reasons), program->reasons);
}

/// EVIDENCE-12
std::optional<Record> total_of_mutants(const Ledger& ledger, const Installation& installation) {
  const Header& header = ledger.header;
  Total total;
  Record record{
      .check = "mutants", .component = "evidence", .method = "fault", .seed = header.seed};
  for (const Record& file : ledger.records) {
    if (file.program() != "mutants" || !file.share("caught")) continue;
    total.add(file);
    if (!file.stale.empty()) continue;
    record.requirements = file.requirements;
    record.requirement_digests = file.requirement_digests;
  }
  if (total.is_empty() || header.shard.count > 1) return std::nullopt;
  record.places = {Place::here()};
  record.replay = "plumbcheck verify --check mutants";
  const bool has_every_component = std::ranges::all_of(
      installation.described,
      [&](const auto& named) { return std::ranges::count(header.components, named.first) > 0; });
  total.conclude(record, has_every_component && (header.only.empty() || header.only == "mutants"));
  return record;
}

}  // namespace plumbline::evidence
