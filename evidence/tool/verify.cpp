#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "plumbline/internal/text.h"
#include "tool/commands.h"
#include "tool/drivers.h"
#include "tool/findings.h"
#include "tool/new_run.h"
#include "tool/summary.h"

namespace plumbline::evidence {
namespace {

/// Runs checks one after another, since benchmarks need a quiet machine, and records each as it
/// ends.
class Verifier {
 public:
  Verifier(const Installation& installation, Header header, LedgerWriter writer, os::Path folder)
      : installation_(installation),
        profile_(*std::ranges::find(profiles, header.profile, &Profile::name)),
        ledger_{std::move(header), {}},
        writer_(std::move(writer)),
        folder_(std::move(folder)) {}

  Result<> run(const Program& program) {
    const std::size_t first = ledger_.records.size();
    Console::note(fmt::format("{}: {} ...", program.component, program.name));
    if (auto recorded = run_checks_of(program); !recorded) return recorded;
    const auto records = std::span(ledger_.records).subspan(first);
    double seconds = 0;
    for (const Record& record : records) seconds += record.seconds;
    Console::note(fmt::format("  {} in {:.1f} s", Tally(records).describe(), seconds));
    return {};
  }

  /// Records a check that could not even be tried.
  Result<> record_absent(Record record, Outcome outcome, std::string reason) {
    record.outcome = outcome;
    record.reason = std::move(reason);
    record.seed = ledger_.header.seed;
    return add(std::move(record));
  }

  Result<Ledger> seal() && {
    if (auto sealed = writer_.seal(); !sealed) return std::unexpected(sealed.error());
    ledger_.sealed = true;
    return std::move(ledger_);
  }

 private:
  Result<> run_checks_of(const Program& program) {
    if (program.needs_source && !installation_.source) {
      return record_absent(blank_record(program, program.name), Outcome::NotRun,
                           "it needs the source");
    }
    if (program.driver == Driver::LibFuzzer) return try_check(program, program.name, run_fuzzer);

    auto scratch = os::TemporaryFolder::create();
    if (!scratch) return std::unexpected(scratch.error());
    auto tests = list_tests({installation_, program, profile_, scratch->path(), {}});
    const std::string& only = ledger_.header.only;
    if (tests && only.starts_with(program.name + "/")) {
      std::erase_if(*tests, [&](const std::string& t) { return program.name + "/" + t != only; });
      if (tests->empty()) tests = refuse(Code::UnknownName, "no test matches " + text::quote(only));
    }
    if (!tests) {
      return record_absent(blank_record(program, program.name), Outcome::Error,
                           tests.error().message);
    }
    for (const std::string& test : *tests) {
      const auto drive = [&](Trial& trial) {
        run_test(trial, test);
        if (program.driver == Driver::Canary) judge_canary(trial);
      };
      if (auto added = try_check(program, program.name + "/" + test, drive); !added) return added;
    }
    return {};
  }

  /// The canary is false on purpose. It passes if its failure came through whole.
  static void judge_canary(Trial& trial) {
    trial.record.method = trial.program.method;
    if (trial.record.outcome == Outcome::Fail && !trial.saved_case.empty()) {
      trial.conclude(Outcome::Pass);
    } else {
      trial.conclude(Outcome::Fail,
                     "the canary's failure was not recorded, so no pass in this run "
                     "can be trusted; its outcome was " +
                         std::string(name(trial.record.outcome)));
    }
  }

  [[nodiscard]] Record blank_record(const Program& program, const std::string& check) const {
    const Header& header = ledger_.header;
    return {.check = check,
            .component = program.component,
            .method = program.method,
            .seed = header.seed,
            .replay = fmt::format("plumbcheck verify --check {} --profile {} --seed {}",
                                  os::shell_word(check), header.profile, header.seed),
            .source_digest = program.digest};
  }

  Result<> try_check(const Program& program, const std::string& check,
                     const std::function<void(Trial&)>& drive) {
    const auto scratch = os::TemporaryFolder::create();
    if (!scratch) return std::unexpected(scratch.error());
    Trial trial{installation_, program, profile_, scratch->path(), blank_record(program, check)};
    const auto start = os::Clock::now();
    drive(trial);
    const std::chrono::duration<double, std::milli> taken = os::Clock::now() - start;
    trial.record.seconds = std::round(taken.count()) / 1000;
    if (trial.record.is_bad()) {
      if (auto kept = keep_findings(trial, folder_); !kept) return kept;
    }
    for (const std::string& id : trial.record.requirements) {
      if (const Requirement* cited = find(installation_.requirements, id)) {
        trial.record.requirement_digests[id] = cited->digest;
      } else {
        trial.conclude(Outcome::Error, "it cites " + text::quote(id) + ", which is not in spec/");
      }
    }
    return add(std::move(trial.record));
  }

  Result<> add(Record record) {
    if (record.is_bad()) Console::note(fmt::format("  {}: {}", name(record.outcome), record.check));
    ledger_.records.push_back(std::move(record));
    return writer_.append(ledger_.records.back());
  }

  const Installation& installation_;
  Profile profile_;
  Ledger ledger_;
  LedgerWriter writer_;
  os::Path folder_;
};

/// The canary first, then each component's programs: tests, fuzzers, benchmarks.
Result<std::vector<Program>> choose(const Installation& installation,
                                    const VerifyOptions& options) {
  std::set<std::string> known;
  for (const Program& program : installation.programs) known.insert(program.component);
  for (const std::string& component : options.components) {
    if (known.contains(component)) continue;
    return refuse(Code::Usage, fmt::format("no component is called {}; there are: {}",
                                           text::quote(component), fmt::join(known, ", ")));
  }
  const auto is_wanted = [&](const Program& program) {
    const auto& wanted = options.components;
    return (wanted.empty() || std::ranges::count(wanted, program.component) > 0) &&
           (options.only.empty() || options.only.substr(0, options.only.find('/')) == program.name);
  };
  if (std::ranges::none_of(installation.programs, is_wanted)) {
    return refuse(Code::UnknownName, "no check matches " + text::quote(options.only));
  }
  std::vector<Program> chosen = installation.programs;
  std::erase_if(chosen,
                [&](const Program& p) { return p.driver != Driver::Canary && !is_wanted(p); });
  std::ranges::sort(chosen, {}, [](const Program& p) {
    return std::tuple(p.driver != Driver::Canary, p.component, p.method == "bench", p.driver,
                      p.name);
  });
  return chosen;
}

Header header_for(const Installation& installation, const VerifyOptions& options,
                  const std::vector<Program>& programs) {
  std::set<std::string> components;
  for (const Program& program : programs) {
    if (program.driver != Driver::Canary) components.insert(program.component);
  }
  Header header = new_header(installation, options.profile, options.seed);
  header.components = {components.begin(), components.end()};
  header.only = options.only;
  return header;
}

}  // namespace

Result<> verify(const Installation& installation, const VerifyOptions& options, Console& console) {
  const auto programs = choose(installation, options);
  if (!programs) return std::unexpected(programs.error());
  const Header header = header_for(installation, options, *programs);
  auto run = NewRun::start(options.ledger_folder.empty() ? installation.default_ledger_folder()
                                                         : os::Path(options.ledger_folder),
                           header);
  if (!run) return std::unexpected(run.error());

  Verifier verifier(installation, header, std::move(run->writer), run->folder);
  Console::note(fmt::format("profile {}, seed {}", header.profile, header.seed));
  if (programs->front().driver != Driver::Canary) {
    auto added = verifier.record_absent({"canary", "evidence", "fault"}, Outcome::Error,
                                        "the tests were not built; run ./dev build");
    if (!added) return added;
  }
  for (const Program& program : *programs) {
    if (auto recorded = verifier.run(program); !recorded) return recorded;
  }
  const auto ledger = std::move(verifier).seal();
  if (!ledger) return std::unexpected(ledger.error());

  const Summary summary(*ledger, installation.requirements);
  console.json() = summary.to_json();
  console.print(summary.to_text());
  if (auto published = run->publish(summary, console); !published) return published;
  if (summary.tally.bad() == 0) return {};
  return refuse(Code::CheckFailed, summary.tally.describe());
}

}  // namespace plumbline::evidence
