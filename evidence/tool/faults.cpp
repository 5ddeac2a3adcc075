#include "tool/faults.h"

#include <cmath>
#include <sstream>

#include "tool/parallel.h"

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

/// Each method goes on until one of its checks has caught the defect.
Result<> watch(Workshop& workshop, std::span<const Watcher> watchers, Record& record) {
  std::map<std::string, double> looking;
  std::set<std::string> done;
  Json caught = Json::array();
  for (const Watcher& watcher : watchers) {
    if (done.contains(watcher.method)) continue;
    const auto sighting = workshop.look(watcher, record.seed);
    if (!sighting) {
      return refuse(Code::CommandFailed, "it does not compile: " + sighting.error().message);
    }
    ++record.cases;
    const double seconds = looking[watcher.method] += sighting->record.seconds;
    if (sighting->kind != Sighting::Kind::Caught) continue;
    done.insert(watcher.method);
    caught.push_back({{"method", watcher.method},
                      {"check", sighting->record.check},
                      {"reason", sighting->record.gist().substr(0, 200)},
                      {"cases", sighting->record.cases},
                      {"seconds", std::round(seconds * 1000) / 1000}});
  }
  record.measures["caught_by"] = caught;
  record.measures["missed_by"] = Json::array();
  for (const auto& [method, seconds] : looking) {
    if (!done.contains(method)) record.measures["missed_by"].push_back(method);
  }
  record.conclude(done.empty() ? Outcome::Fail : Outcome::Pass,
                  done.empty() ? "no check caught it" : "");
  return {};
}

/// It is refused only if the copy could not be put back as it was.
Result<Record> plant(Workshop& workshop, const Check& check, std::span<const Watcher> baseline,
                     std::uint32_t seed) {
  Record record = blank_record(check, {.seed = seed});
  const auto start = os::Clock::now();
  const std::string file = check.program->subject.at(0) + "/" + check.part + ".patch";
  const auto patch = [&](const std::string& how) {
    workshop.note_change();
    return workshop.run(
        {"patch", "--force", "--fuzz=0", "--no-backup-if-mismatch", "-p1", how, "-i", file});
  };
  Result<> done = describe(workshop.source() / file, record);
  // A patch that half applied could not be taken back.
  if (done && !patch("--dry-run")) done = refuse(Code::CommandFailed, file + " no longer applies");
  if (done) {
    Result<> patched = patch("--forward");
    if (patched) done = watch(workshop, baseline, record);
    if (patched) patched = patch("--reverse");
    if (!patched) return std::unexpected(patched.error());
  }
  if (!done) record.conclude(Outcome::Error, done.error().message);
  record.seconds = seconds_since(start);
  return record;
}

}  // namespace

Result<> plant_faults(Workshops& workshops, std::span<const Check> checks, const Keep& keep) {
  const auto baseline_of = [&](const Check& check) -> auto& {
    return workshops.baseline(check.program->component, check.program->command.front());
  };
  // Found first, since no defect may be planted meanwhile. After this they are only looked up.
  for (const Check& check : checks) std::ignore = baseline_of(check);
  return in_parallel(
      checks, std::max<std::size_t>(workshops.size(), 1),
      [&](const Check& check, std::size_t worker) -> Result<Record> {
        const auto& baseline = baseline_of(check);
        if (baseline) return plant(workshops[worker], check, *baseline, workshops.seed);
        return blank_record(
            {check.program, check.part, {{Outcome::Error, baseline.error().message}}},
            {.seed = workshops.seed});
      },
      [&](const Check& /*check*/, Record record) { return keep(std::move(record)); });
}

}  // namespace plumbline::evidence
