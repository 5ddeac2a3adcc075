#include "plumbcheck/conform/failure_output.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console/wording.h"
#include "plumbcheck/conform/numbers.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using console::Console;

constexpr std::size_t most_in_detail = 5;

std::string_view standing_of(const Verdict& verdict) {
  return verdict.is_convention ? "convention" : "promise";
}

/// What is said of a group, the same on the screen, in `--json` and in the report.
struct Labels {
  std::string title;
  std::string suspects;
};

Labels labels_of(const Failure& failure, const Conformance& run, const Contract& contract) {
  std::vector<std::string> cited = failure.smallest.requirements;
  if (failure.origin_id.empty()) cited = run.failures.most_suspect_first(cited);
  cited.resize(std::min<std::size_t>(cited.size(), 3));
  std::string title = failure.origin_title.empty()
                          ? failure.origin_id
                          : fmt::format("{} ({})", failure.origin_title, failure.origin_id);
  if (failure.origin_id.empty()) {
    const Requirement* first = cited.empty() ? nullptr : find(contract.requirements, cited.front());
    title = first ? "A generated case of: " + first->title : "A generated case";
  } else if (failure.is_shrunk) {
    title.insert(0, "Shrunk from the vector: ");
  }
  return {text::one_line(title), text::one_line(fmt::format("{}", fmt::join(cited, " ")))};
}

std::string summary_of(const Failure& failure) {
  const auto& features = failure.smallest.features;
  return failure.smallest.signature.describe() +
         (features.empty() ? "" : fmt::format(" (feature {})", fmt::join(features, ","))) +
         (failure.signatures.size() < 2
              ? ""
              : "; and " + console::counted(failure.signatures.size() - 1, "other signature"));
}

/// For the report, which has only the ledger to go on.
void add_to_record(Conformance& run, const Failure& failure, const Labels& labels, std::size_t rank,
                   const std::string& replay) {
  const Verdict& verdict = failure.smallest;
  const auto [expected, actual] = verdict.sides();
  Json group = {
      {"rank", rank},
      {"heading", fmt::format("{}. {}", rank, labels.title)},
      {"summary", fmt::format("{}, {}: {}", failure.is_expected ? "expected" : standing_of(verdict),
                              console::counted(failure.count, "case"), summary_of(failure))},
      {"requirements", labels.suspects},
      {"case", fmt::format("{}", fmt::join(verdict.case_lines(), "\n"))},
      {"expected", expected},
      {"actual", actual}};
  if (verdict.state) {
    const auto [should, became] = differing_sides(verdict.state->first, verdict.state->second);
    group.update({{"expected_state", should}, {"actual_state", became}});
  }
  if (!replay.empty()) group["replay"] = replay;
  auto record = std::ranges::find(run.records, failure.origin_id, &Record::check);
  if (record == run.records.end()) {
    record = std::ranges::find_if(
        run.records, [](const Record& one) { return one.has_failed() && one.method != "vector"; });
  }
  if (record != run.records.end()) record->measures["groups"].push_back(std::move(group));
}

Json failure_json(const Failure& failure, const std::string& title, const std::string& file) {
  const Verdict& verdict = failure.smallest;
  Json json = {{"result", verdict.name()},
               {"requirements", failure.requirements()},
               {"count", failure.count},
               {"vectors", failure.vectors},
               {"operations", verdict.operations},
               {"expected", verdict.expected},
               {"actual", verdict.actual},
               {"file", file},
               {"title", title},
               {"signature", verdict.signature.to_text()},
               {"kind", standing_of(verdict)},
               {"features", verdict.features}};
  json["signatures"] =
      to_list(failure.signatures, [](const Signature& one) { return one.to_text(); });
  if (verdict.state) {
    json["state"] = {{"expected", verdict.state->first}, {"actual", verdict.state->second}};
  }
  return json;
}

Result<> save(const Failure& failure, const std::string& title,
              const Implementation& implementation, const os::Path& file) {
  const Contract& contract = implementation.contract();
  cases::StoredCase stored{file.stem(), title, failure.smallest.requirements,
                           failure.smallest.operations, std::nullopt};
  // A user's model may not be at hand when the case is replayed, so its answers go with it.
  const bool needs_answers = !contract.is_ours && std::ranges::none_of(stored.operations, is_kill);
  if (needs_answers) {
    const auto right = implementation.answers_to(failure.smallest);
    if (!right) return std::unexpected(right.error());
    stored.expected.emplace();
    for (const oracles::Expectation& one : *right) stored.expected->push_back(one.answer);
  }
  return os::write_file(
      file, with_large_numbers_unboxed(cases::format_case_file({contract.name, {stored}})));
}

}  // namespace

std::string same_terms(const ConformOptions& options) {
  std::string words;
  if (!options.terms.without.empty()) {
    words +=
        " --without " + os::shell_word(fmt::format("{}", fmt::join(options.terms.without, ",")));
  }
  if (options.terms.model) words += " --model " + os::shell_word(*options.terms.model);
  if (options.terms.contract) words += " --contract " + os::shell_word(*options.terms.contract);
  return words + " -- " + as_typed(options.command);
}

Result<> print_failures(Conformance& run, Implementation& implementation,
                        const ConformOptions& options, const os::Path& folder, Console& console) {
  Json listed = Json::array();
  std::vector<std::string> details;
  std::size_t rank = 0;
  for (Failure& failure : run.failures.sorted()) {
    for (Json& operation : failure.smallest.operations) {
      operation = implementation.without().as_sent(std::move(operation));
    }
    const std::string file = display_path(folder / fmt::format("failure-{}.json", ++rank));
    const std::string replay =
        failure.is_expected ? ""
                            : "plumbcheck replay " + os::shell_word(file) + same_terms(options);
    const Labels labels = labels_of(failure, run, implementation.contract());
    add_to_record(run, failure, labels, rank, replay);
    if (failure.is_expected) continue;
    if (auto saved = save(failure, labels.title, implementation, file); !saved) return saved;
    listed.push_back(failure_json(failure, labels.title, file));
    if (failure.smallest.kind() == Kind::Skipped) continue;
    const std::string cited = labels.suspects.empty() ? "" : " [" + labels.suspects + "]";
    console.print(fmt::format(
        "{:>3}. {:10} {:>9}  {}{}\n{:27}{}", rank, standing_of(failure.smallest),
        console::counted(failure.count, "case"), labels.title, cited, "", summary_of(failure)));
    if (rank > most_in_detail) continue;
    details.push_back(fmt::format("\n{}. {}{}\n{}\n  replay    {}", rank, labels.title, cited,
                                  failure.smallest.describe(), replay));
  }
  for (const std::string& detail : details) console.print(detail);
  if (!details.empty()) console.print("");
  console.json()["failures"] = std::move(listed);
  if (run.unexpected == 0) return {};
  const os::Path proposal = folder / "expected-failures.txt";
  console.print("To go on with these for now: --expected-failures " +
                os::shell_word(display_path(proposal)));
  if (run.has_given_up()) {
    console.print(
        "That file covers only what ran. With it the run gets further, and writes a fuller one.");
  } else if (run.was_explored_too_briefly) {
    console.print(
        "Rarer failures were still turning up. For a file that holds on other seeds, give --shrink "
        "more seconds.");
  }
  return os::write_file(proposal, run.expected_failures.proposal());
}

std::string print_counts(const Conformance& run, Console& console) {
  std::vector<std::string> parts;
  std::uint64_t failed = 0;
  for (std::size_t kind = 0; kind < run.counts.size(); ++kind) {
    console.json()["counts"][result_names[kind]] = run.counts[kind];
    if (kind == 0 || run.counts[kind] > 0) {
      parts.push_back(fmt::format("{} {}", run.counts[kind], result_names[kind]));
    }
    if (kind > 0) failed += run.counts[kind];
  }
  console.json()["counts"]["not-run"] = run.not_run;
  console.json()["expected_failures"] = failed - run.unexpected;
  if (run.not_run > 0) parts.push_back(fmt::format("{} not run", run.not_run));
  if (failed > run.unexpected) {
    parts.push_back(fmt::format("{} of the failures expected", failed - run.unexpected));
  }

  std::vector<std::string> reasons;
  reasons.reserve(run.skips.size());
  for (const auto& [reason, count] : run.skips) {
    reasons.push_back(fmt::format("{} {}", count, text::one_line(reason)));
  }
  if (!reasons.empty()) console.print(fmt::format("Skipped: {}", fmt::join(reasons, ", ")));
  console.json()["skips"] = run.skips;

  // An entry that was never reached has not started to pass.
  const auto passing =
      run.has_given_up() ? std::vector<std::string>() : run.expected_failures.unused();
  console.json()["now_passing"] = passing;
  if (!passing.empty()) {
    const auto first = std::span(passing).first(std::min<std::size_t>(passing.size(), 10));
    console.print(fmt::format("Expected to fail, but did not: {}{}", fmt::join(first, "; "),
                              first.size() < passing.size() ? "; ..." : ""));
  }
  if (run.has_given_up()) {
    console.print("Stopped early, since the implementation kept breaking down.");
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace plumbline::evidence
