// `plumbcheck conform`: sets a run up, and tells what came of it.
#include <cmath>

#include <fmt/format.h>

#include "console/wording.h"
#include "plumbcheck/commands.h"
#include "plumbcheck/conform/conformance.h"
#include "plumbcheck/ledger/new_run.h"
#include "plumbcheck/run/findings.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t most_failures_shown = 5;

std::string on_command(const ConformOptions& options) {
  std::string words = " --";
  for (const std::string& word : options.command) words += " " + os::shell_word(word);
  return words;
}

Result<> run_all(Conformance& run, const oracles::JsonOracle& oracle, const Component& component,
                 std::span<const Vector> vectors, const Greeting& greeting, std::uint64_t cases,
                 std::uint32_t seed) {
  const Lacking lacks = lacking(component, greeting.capabilities);
  CaseSource plain(oracle, seed, lacks);
  CaseSource fatal(oracle, ~seed, lacks);
  Result<> done = run.run_vectors(vectors, lacks);
  if (done) done = run.run_generated("generated", "property", cases, [&] { return plain.next(); });
  if (!done || component.show.empty()) return done;
  return run.run_generated("kills", "crash", (cases + 9) / 10,
                           [&] { return fatal.next_with_kills(component.queries); });
}

Result<> keep_records(std::vector<Record> records, const ConformOptions& options, NewRun& kept,
                      Console& console) {
  const Header& header = kept.ledger().header;
  for (Record& record : records) {
    record.check.insert(0, "conform/");
    record.component = options.component;
    record.seed = header.seed;
    record.seconds = std::round(record.seconds * 1000) / 1000;
    record.replay =
        fmt::format("plumbcheck conform {} --seed {} --cases {}{}", options.component, header.seed,
                    record.method == "vector" ? 0 : options.cases, on_command(options));
    if (auto added = kept.add(std::move(record)); !added) return added;
  }
  const auto sealed = kept.seal();
  return sealed ? kept.publish(console) : sealed;
}

std::string heading_of(const Failure& failure) {
  std::string heading = fmt::format("{} [{}]: {}", failure.smallest.name(),
                                    fmt::join(failure.smallest.requirements, " "),
                                    console::counted(failure.count, "case"));
  if (!failure.vectors.empty()) {
    heading +=
        (failure.count == 1 ? ", the vector " : ", such as the vector ") + failure.vectors.front();
  }
  return heading;
}

/// Saves each unexpected failure's case, and shows the first few.
Result<> tell_failures(const Conformance& run, const ConformOptions& options,
                       const os::Path& folder, Console& console) {
  Json& listed = console.json()["failures"] = Json::array();
  for (const Failure& failure : run.failures.sorted()) {
    if (failure.is_expected) continue;
    const Verdict& verdict = failure.smallest;
    const std::string id = fmt::format("failure-{}", listed.size() + 1);
    const std::string file = display_path(folder / (id + ".json"));
    const cases::StoredCase stored{id, heading_of(failure), verdict.requirements,
                                   verdict.operations, std::nullopt};
    if (auto saved = os::write_file(file, cases::format_case_file({options.component, {stored}}));
        !saved) {
      return saved;
    }
    listed.push_back({{"result", verdict.name()},
                      {"requirements", verdict.requirements},
                      {"count", failure.count},
                      {"vectors", failure.vectors},
                      {"operations", verdict.operations},
                      {"expected", verdict.expected},
                      {"actual", verdict.actual},
                      {"file", file}});
    if (listed.size() > most_failures_shown) continue;
    console.print(fmt::format("{}\n{}\n  replay    plumbcheck replay {}{}\n", stored.title,
                              verdict.describe(), os::shell_word(file), on_command(options)));
  }
  if (listed.size() > most_failures_shown) {
    console.print(fmt::format("{} more groups are saved in {}\n",
                              listed.size() - most_failures_shown, display_path(folder)));
  }
  if (listed.empty()) return {};
  const os::Path proposal = folder / "expected-failures.txt";
  console.print("To go on with these for now: --expected-failures " +
                os::shell_word(display_path(proposal)));
  return os::write_file(proposal, run.expected_failures.proposal());
}

/// Returns the counts as a phrase.
std::string tell_counts(const Conformance& run, Console& console) {
  std::vector<std::string> parts;
  std::uint64_t failed = 0;
  for (std::size_t kind = 0; kind < run.counts.size(); ++kind) {
    console.json()["counts"][Verdict::names[kind]] = run.counts[kind];
    if (kind == 0 || run.counts[kind] > 0) {
      parts.push_back(fmt::format("{} {}", run.counts[kind], Verdict::names[kind]));
    }
    if (kind > 0) failed += run.counts[kind];
  }
  console.json()["counts"]["not-run"] = run.not_run;
  console.json()["expected_failures"] = failed - run.unexpected;
  if (run.not_run > 0) parts.push_back(fmt::format("{} not run", run.not_run));
  if (failed > run.unexpected) {
    parts.push_back(fmt::format("{} of the failures expected", failed - run.unexpected));
  }

  // An entry that was never reached has not started to pass.
  const auto passing =
      run.has_given_up() ? std::vector<std::string>() : run.expected_failures.unused();
  console.json()["now_passing"] = passing;
  if (!passing.empty()) {
    console.print(fmt::format("Expected to fail, but did not: {}", fmt::join(passing, " ")));
  }
  if (run.has_given_up()) {
    console.print("Stopped early, since the implementation kept breaking down.");
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

Result<> conform(const Installation& installation, const ConformOptions& options,
                 Console& console) {
  const auto oracle = oracles::find_oracle(options.component);
  if (!oracle) return refuse(Code::Usage, oracle.error().message);
  const auto vectors = read_vectors(installation.share() / "spec" / "vectors" / options.component);
  if (!vectors) return std::unexpected(vectors.error());
  auto expected_failures = ExpectedFailures::read(options.expected_failures.value_or(""), *vectors,
                                                  installation.requirements);
  if (!expected_failures) return std::unexpected(expected_failures.error());
  const Component component = installation.component(options.component);
  Implementation implementation(*oracle, component, options.command, options.timeout);
  const auto greeting = implementation.greet();
  if (!greeting) return std::unexpected(greeting.error());

  Header header = new_header(installation, "conform", options.seed);
  header.components = {options.component};
  header.implementation =
      greeting->name + (greeting->release.empty() ? "" : " " + greeting->release);
  console.json() = {{"implementation", header.implementation}, {"seed", header.seed}};
  auto kept =
      NewRun::start(installation,
                    options.ledger_folder.empty() ? installation.default_ledger_folder() / "conform"
                                                  : os::Path(options.ledger_folder),
                    header);
  if (!kept) return std::unexpected(kept.error());
  Console::note(fmt::format("Checking {} against {}, with seed {}", header.implementation,
                            options.component, header.seed));

  Conformance run(implementation, std::move(*expected_failures));
  if (auto ran = run_all(run, *oracle, component, *vectors, *greeting, options.cases, header.seed);
      !ran) {
    return ran;
  }
  run.failures.shrink(implementation, options.shrink);
  if (auto told = tell_failures(run, options, kept->folder(), console); !told) return told;
  const std::string counts = tell_counts(run, console);
  if (auto done = keep_records(std::move(run.records), options, *kept, console); !done) {
    return done;
  }
  if (run.unexpected > 0 || run.counts[0] == 0) {
    return refuse(Code::CheckFailed,
                  fmt::format("{} does not conform: {}", header.implementation, counts));
  }
  const bool is_clean = console.json()["expected_failures"] == 0;
  console.print(fmt::format("{} {}: {}", header.implementation,
                            is_clean ? "conforms" : "fails only as expected", counts));
  return {};
}

}  // namespace plumbline::evidence
