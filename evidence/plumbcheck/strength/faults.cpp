#include "plumbcheck/strength/faults.h"

#include <cmath>
#include <sstream>

#include "plumbcheck/check/parallel.h"

namespace plumbline::evidence {
namespace {

/// Reads the lines "Problem:", "Breaks:" and "Rule:", which `patch` skips.
Result<> describe(const os::Path& patch, Record& record) {
  const auto text = os::read_text(patch, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  std::istringstream lines(*text);
  for (std::string line; std::getline(lines, line) && !line.starts_with("--- ");) {
    const std::string rest = line.substr(line.find(' ') + 1);
    if (line.starts_with("Problem: ")) record.measures["problem"] = rest;
    if (line.starts_with("Rule: ")) record.measures["rule"] = rest;
    std::istringstream ids(line.starts_with("Breaks: ") ? rest : "");
    for (std::string id; ids >> id;) record.requirements.push_back(id);
  }
  if (record.measures.size() == 2 && !record.requirements.empty()) return {};
  return refuse(Code::Syntax, "the patch must start with the lines Problem:, Breaks: and Rule:");
}

/// Each method goes on until one of its checks has caught the defect (EVIDENCE-11).
Result<> try_each_method(SourceCopy& copy, std::span<const BaselineCheck> checks, Record& record) {
  std::map<std::string, double> seconds_by_method;
  std::set<std::string> done;
  Json caught = Json::array();
  for (const BaselineCheck& baseline : checks) {
    if (done.contains(baseline.method)) continue;
    const auto detection = copy.try_check(baseline, record.seed);
    if (!detection) {
      return refuse(Code::CommandFailed, "it does not compile: " + detection.error().message);
    }
    ++record.cases;
    const double seconds = seconds_by_method[baseline.method] += detection->record.seconds;
    if (detection->kind != Detection::Kind::Caught) continue;
    done.insert(baseline.method);
    caught.push_back({{"method", baseline.method},
                      {"check", detection->record.check},
                      {"reason", detection->record.gist().substr(0, 200)},
                      {"cases", detection->record.cases},
                      {"seconds", std::round(seconds * 1000) / 1000}});
  }
  record.measures["caught_by"] = caught;
  record.measures["missed_by"] = Json::array();
  for (const auto& [method, seconds] : seconds_by_method) {
    if (!done.contains(method)) record.measures["missed_by"].push_back(method);
  }
  record.conclude(done.empty() ? Outcome::Fail : Outcome::Pass,
                  done.empty() ? "no check caught it" : "");
  return {};
}

/// The median of five runs from an empty corpus, as in Magma. Nothing if that is over a minute.
Result<std::optional<double>> time_to_find(SourceCopy& copy, const BaselineCheck& fuzzer,
                                           std::uint32_t seed) {
  constexpr int most_seconds = 60;
  if (auto built = copy.build(fuzzer.check.program->name); !built) {
    return std::unexpected(built.error());
  }
  Setting setting{.profile = {"smoke", most_seconds, std::chrono::seconds(2 * most_seconds)},
                  .takes_the_corpus = false,
                  // Shrinking is no part of finding.
                  .environment = {{"PLUMBLINE_VERDICT_ONLY", "1"}}};
  std::vector<double> times;
  for (std::uint32_t run = 0; run < 5 && run - times.size() < 3; ++run) {
    setting.seed = seed + run;
    const auto found = run_check(copy.installation(), fuzzer.check, setting);
    if (!found) return std::unexpected(found.error());
    if (found->outcome == Outcome::Fail || found->measures.contains("crashed")) {
      times.push_back(found->seconds);
    }
  }
  std::ranges::sort(times);
  return times.size() < 3 ? std::nullopt : std::optional(times[2]);
}

/// EVIDENCE-11. The fuzzer that caught it with its corpus goes first.
Result<> time_fuzzers(SourceCopy& copy, std::span<const BaselineCheck> checks, Record& record) {
  std::vector<const BaselineCheck*> fuzzers;
  for (const BaselineCheck& one : checks) {
    if (one.method != "fuzz" || one.check.program->depth != Depth::Core) continue;
    const auto is_its = [&](const Json& by) { return by["check"] == one.check.name(); };
    const bool caught_it = std::ranges::any_of(record.measures["caught_by"], is_its);
    fuzzers.insert(caught_it ? fuzzers.begin() : fuzzers.end(), &one);
  }
  record.measures["found_alone"] = nullptr;
  for (const BaselineCheck* fuzzer : fuzzers) {
    const auto seconds = time_to_find(copy, *fuzzer, record.seed);
    if (!seconds) return std::unexpected(seconds.error());
    if (!*seconds) continue;
    record.measures.update({{"found_alone", **seconds}, {"found_alone_by", fuzzer->check.name()}});
    break;
  }
  return {};
}

bool is_in_a_core(const os::Path& patch, const Component& component) {
  const std::string text = os::read_file(patch, max_json_bytes).value_or("");
  return std::ranges::any_of(
      component.core, [&](const std::string& path) { return text.contains("\n+++ b/" + path); });
}

/// It is refused only if the copy could not be put back as it was (EVIDENCE-11).
Result<Record> plant(SourceCopy& copy, const Check& check, std::span<const BaselineCheck> baseline,
                     std::uint32_t seed) {
  Record record = blank_record(check, {.seed = seed});
  const auto start = os::Clock::now();
  const std::string& file = check.program->subject.at(0);
  const auto patch = [&](const std::string& how) {
    copy.note_change();
    return copy.run(
        {"patch", "--force", "--fuzz=0", "--no-backup-if-mismatch", "-p1", how, "-i", file});
  };
  Result<> done = copy.check_holds(*check.program);
  if (done) done = describe(copy.source() / file, record);
  // A patch that half applied could not be taken back.
  if (done && !patch("--dry-run")) done = refuse(Code::CommandFailed, file + " no longer applies");
  if (done) {
    Result<> patched = patch("--forward");
    if (patched) done = try_each_method(copy, baseline, record);
    if (patched && done &&
        is_in_a_core(copy.source() / file, copy.installation().component(record.component))) {
      done = time_fuzzers(copy, baseline, record);
    }
    if (patched) patched = patch("--reverse");
    if (!patched) return std::unexpected(patched.error());
  }
  if (!done) record.conclude(Outcome::Error, done.error().message);
  record.seconds = seconds_since(start);
  return record;
}

}  // namespace

Result<> plant_faults(SourceCopies& copies, std::span<const Check> checks, const Keep& keep) {
  const auto baseline_of = [&](const Check& check) -> auto& {
    return copies.baseline(*check.program);
  };
  // Found first, since no defect may be planted meanwhile. After this they are only looked up.
  for (const Check& check : checks) std::ignore = baseline_of(check);
  return in_parallel(
      checks, std::max<std::size_t>(copies.size(), 1),
      [&](const Check& check, std::size_t worker) -> Result<Record> {
        const auto& baseline = baseline_of(check);
        if (baseline) return plant(copies[worker], check, *baseline, copies.seed);
        return blank_record({check.program, "", {{Outcome::Error, baseline.error().message}}},
                            {.seed = copies.seed});
      },
      [&](const Check& /*check*/, Record record) { return keep(std::move(record)); });
}

}  // namespace plumbline::evidence
