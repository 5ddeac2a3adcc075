// `plumbcheck conform`: sets a run up, and gives its verdict.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"
#include "plumbcheck/conform/case_source.h"
#include "plumbcheck/conform/failure_output.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

Result<Contract> contract_for(const Installation& installation, const ConformOptions& options) {
  const Terms& terms = options.terms;
  if (terms.model) {
    return Contract::theirs(options.component, *terms.model, terms.contract.value_or(""),
                            options.timeout);
  }
  if (terms.contract) return refuse(Code::Usage, "--contract needs --model");
  auto ours = Contract::ours(installation, options.component);
  if (ours || ours.error().code != Code::UnknownName) return ours;
  return refuse(Code::Usage, ours.error().message + "; for a contract of your own, give --model");
}

Result<std::vector<std::string>> requirements_asked_for(const ConformOptions& options,
                                                        const Contract& contract) {
  std::vector<std::string> only = split_at_commas(options.only);
  for (const std::string& id : only) {
    const Requirement* found = find(contract.requirements, id);
    if (contract.requirements.empty() ||
        (found && (found->component == contract.name || id == "PROTOCOL-5"))) {
      continue;
    }
    return refuse(Code::UnknownName,
                  fmt::format("{} has no requirement {}", contract.name, text::quote(id)));
  }
  return only;
}

/// PROTOCOL-6
Result<> run_all(Conformance& run, Implementation& implementation,
                 std::span<const cases::StoredCase> vectors, const ConformOptions& options,
                 std::uint32_t seed) {
  CaseSource plain(implementation, seed);
  CaseSource fatal(implementation, ~seed);
  const bool has_kills =
      implementation.contract().survives_kills() && run.is_asked_for({"PROTOCOL-5"}) &&
      std::ranges::none_of(implementation.without().features(), &Feature::is_kills);
  Result<> done = run.run_vectors(vectors);
  if (done) {
    done = run.run_generated("generated", "property", options.cases, [&] { return plain.next(); });
  }
  if (done && has_kills) {
    done = run.run_generated("kills", "crash", (options.cases + 9) / 10,
                             [&] { return fatal.next_with_kills(); });
  }
  if (!done) return done;
  run.failures.shrink(implementation, options.shrink);
  if (run.unexpected == 0 || options.cases == 0 || run.counts[0] + run.counts[1] == 0) return {};
  // A kill is slow, and fails in few ways.
  std::uint64_t drawn = 0;
  run.explore(
      [&] { return has_kills && ++drawn % 20 == 0 ? fatal.next_with_kills() : plain.next(); },
      options.shrink);
  return {};
}

/// A user's model may cite requirements that no page has.
void add_unlisted(std::span<const Record> records, const Contract& contract,
                  Requirements& requirements) {
  for (const Record& record : records) {
    for (const std::string& id : record.requirements) {
      if (!contract.is_ours && find(requirements, id) == nullptr) {
        requirements.push_back({.id = id, .component = contract.name});
      }
    }
  }
}

/// PROTOCOL-10
Result<> keep_records(std::vector<Record> records, const ConformOptions& options, NewRun& kept,
                      Console& console) {
  const Header& header = kept.ledger().header;
  const std::string only = header.only.empty() ? "" : " --only " + os::shell_word(header.only);
  for (Record& record : records) {
    record.check.insert(0, options.terms.model ? "contract/" : "conform/");
    record.component = options.component;
    record.seed = header.seed;
    record.seconds = std::round(record.seconds * 1000) / 1000;
    record.replay = fmt::format(
        "plumbcheck conform {} --seed {} --cases {}{}{}", os::shell_word(options.component),
        header.seed, record.method == "vector" ? 0 : options.cases, only, same_terms(options));
    if (auto added = kept.add(std::move(record)); !added) return added;
  }
  const auto sealed = kept.seal();
  return sealed ? kept.publish(console) : sealed;
}

/// Why too little was checked for a pass, however any failures are excused. Empty if enough was.
std::string lack_of(const Conformance& run, const ConformOptions& options) {
  if (run.counts[0] + run.counts[1] == 0) return "no case was answered";
  const bool has_generated = options.cases == 0 || run.generated > 0 || run.has_given_up();
  return has_generated ? "" : "no generated case had an operation that could be sent";
}

/// PROTOCOL-6. Adds a record for each thing that was not checked, and gives the verdict's words for
/// them.
std::string note_gaps(Conformance& run, const ConformOptions& options, Console& console) {
  std::string said;
  const auto add = [&](const char* check, Outcome outcome, const std::string& reason) {
    run.records.push_back({check, {}, "property", outcome, reason});
    said += "; " + reason;
  };
  const std::vector<std::string> unreached = run.unreached();
  console.json()["unreached"] = unreached;
  if (const std::string lack = lack_of(run, options); !lack.empty()) {
    add("nothing", Outcome::Error, lack);
  }
  if (!unreached.empty()) {
    add("unreached", Outcome::NotRun,
        fmt::format("no case reached {}", fmt::join(unreached, ", ")));
  }
  return said;
}

/// PROTOCOL-6
Result<> give_verdict(const Conformance& run, const ConformOptions& options, const Header& header,
                      const std::string& counts, Console& console) {
  std::string part =
      header.without.empty() ? "" : fmt::format(" without {}", fmt::join(header.without, ", "));
  if (!header.only.empty()) part += " on " + header.only + " only";
  const std::string& name = header.implementation;
  const bool has_passed = run.unexpected == 0 && lack_of(run, options).empty();
  console.json()["verdict"] = has_passed ? "pass" : "fail";
  Console::flush();
  if (!has_passed) {
    return refuse(Code::CheckFailed, fmt::format("{} does not conform{}: {}", name, part, counts));
  }
  const bool is_clean = console.json()["expected_failures"] == 0;
  const char* verb = is_clean ? "conforms" : "passes";
  console.print(fmt::format("{} {}{}{}: {}", name, options.cases == 0 ? "passes the vectors" : verb,
                            part, is_clean ? "" : ", failing only as expected", counts));
  return {};
}

}  // namespace

/// PROTOCOL-6 and PROTOCOL-10
Result<> conform(const Installation& installation, const ConformOptions& options,
                 Console& console) {
  auto contract = contract_for(installation, options);
  if (!contract) return std::unexpected(contract.error());
  const auto vectors = contract->read_vectors();
  if (!vectors) return std::unexpected(vectors.error());
  const auto only = requirements_asked_for(options, *contract);
  if (!only) return std::unexpected(only.error());
  auto expected_failures =
      ExpectedFailures::read(options.expected_failures.value_or(""), *vectors, *contract);
  if (!expected_failures) return std::unexpected(expected_failures.error());
  Implementation implementation(*contract, options.command, options.timeout);
  const auto greeting = implementation.greet(split_at_commas(options.terms.without));
  if (!greeting) return std::unexpected(greeting.error());

  Header header = new_header(installation, "conform", options.seed);
  header.components = {options.component};
  header.implementation =
      greeting->name.empty() ? text::one_line(options.command[0]) : greeting->description();
  header.only = fmt::format("{}", fmt::join(*only, ","));
  header.without = implementation.without().names();
  header.model = contract->model->description();
  if (options.terms.model && header.model.empty()) header.model = "of the user";
  header.contract = options.terms.contract.value_or("");
  console.json() = {{"implementation", header.implementation},
                    {"seed", header.seed},
                    {"without", header.without},
                    {"only", *only}};
  Installation seen = installation;
  seen.requirements = contract->requirements;
  std::vector<std::string> typed = options.command;
  typed.push_back(options.terms.model.value_or(""));
  auto kept = NewRun::start_theirs(seen,
                                   options.ledger_folder.empty()
                                       ? installation.default_ledger_folder() / "conform"
                                       : os::Path(options.ledger_folder),
                                   header, typed);
  if (!kept) return std::unexpected(kept.error());
  Console::note(fmt::format("Checking {} against {}, with seed {}",
                            text::one_line(header.implementation), options.component, header.seed));

  Conformance run(implementation, std::move(*expected_failures), *only);
  Result<> done = run_all(run, implementation, *vectors, options, header.seed);
  if (done) done = print_failures(run, implementation, options, kept->folder(), console);
  if (!done) return done;
  std::string counts = print_counts(run, console);
  counts += note_gaps(run, options, console);
  add_unlisted(run.records, *contract, seen.requirements);
  done = keep_records(run.records, options, *kept, console);
  return done ? give_verdict(run, options, header, counts, console) : done;
}

}  // namespace plumbline::evidence
