// `show`, `audit` and `accept`.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "plumbcheck/commands.h"
#include "plumbcheck/ledger/staleness.h"
#include "plumbcheck/ledger/survey.h"
#include "plumbcheck/report/report.h"
#include "plumbcheck/run/findings.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// A run, read and set beside today's digests.
struct Review {
  std::string file;
  Ledger ledger;
  CurrentDigests today;

  static Result<Review> open(const Installation& installation, const Result<os::Path>& path) {
    if (!path) return std::unexpected(path.error());
    auto ledger = read_ledger(*path);
    if (!ledger) return std::unexpected(ledger.error());
    auto today = CurrentDigests::of(installation);
    if (!today) return std::unexpected(today.error());
    return Review{display_path(*path), std::move(*ledger), std::move(*today)};
  }

  [[nodiscard]] Json stale_records() const {
    Json stale = Json::array();
    for (const Record& record : ledger.records) {
      const std::string change = today.change_under(record);
      if (!change.empty()) stale.push_back({{"check", record.check}, {"reason", change}});
    }
    return stale;
  }
};

/// A line for each place, or one that says why there is none.
std::string lines_of(std::string_view label, const std::vector<Place>& places,
                     const std::string& otherwise) {
  std::string text;
  for (const Place& place : places) text += fmt::format("{:<6} {}\n", label, place.text());
  return places.empty() ? fmt::format("{:<6} {}\n", label, otherwise) : text;
}

/// EVIDENCE-7
Result<> show_requirement(const Review& review, Sources sources, std::string id, Console& console) {
  for (char& c : id) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const Requirement* requirement = find(review.today.requirements(), id);
  if (!requirement) {
    return refuse(Code::UnknownName,
                  "spec/ has no requirement " + text::quote(id) + "; an id looks like FLOW-14");
  }
  const std::vector<Place> spec = {{"spec/" + requirement->page, requirement->line}};
  const std::string none = sources.root ? "none cites it" : sources.lack;
  console.print(fmt::format("{} {}\n\n{}\n\n{}{}{}\nEvidence in {}{}:", id, requirement->title,
                            requirement->text, lines_of("Text:", spec, none),
                            lines_of("Code:", sources.code[id], none),
                            lines_of("Model:", sources.models[id], none), review.file,
                            review.ledger.sealed ? "" : ", which is incomplete"));
  Json records = Json::array();
  std::size_t line = 1;
  for (const Record& record : review.ledger.records) {
    ++line;
    if (std::ranges::count(record.requirements, id) == 0) continue;
    const std::string change = review.today.change_under(record);
    records.push_back(to_json(record));
    records.back()["stale"] = !change.empty();
    console.print(fmt::format("  {:<7} {:<10} {:>10}  {}{}", name(record.outcome), record.method,
                              grouped(record.cases), record.check,
                              change.empty() ? "" : " (stale: " + change + ")"));
    for (const Place& place : record.places) console.print("          source " + place.text());
    console.print(fmt::format("          result {}:{}", review.file, line));
  }
  if (records.empty()) console.print("  none");
  console.json() = {{"requirement", id},
                    {"title", requirement->title},
                    {"text", requirement->text},
                    {"spec", to_json(spec)},
                    {"code", to_json(sources.code[id])},
                    {"model", to_json(sources.models[id])},
                    {"ledger", review.file},
                    {"records", records}};
  return {};
}

/// Why a whole run cannot stand for the project, or an empty text (EVIDENCE-15).
std::string objection_to(const Summary& summary, const Installation& installation) {
  const Header& header = summary.ledger.header;
  if (header.profile != "full") {
    return "its profile is " + text::quote(header.profile) + ", not 'full'";
  }
  if (!summary.has_every_check()) return "it is of one check or one shard";
  if (!installation.left_out.empty()) {
    return fmt::format("this build leaves out {}", fmt::join(installation.left_out, ", "));
  }
  if (header.dirty) return "it was built with uncommitted changes";
  if (summary.tally[Outcome::Pass] != summary.records.size()) {
    return "it has " + summary.tally.describe();
  }
  for (const Program& program : installation.programs) {
    if (std::ranges::count(summary.ledger.records, program.name, &Record::program) == 0) {
      return "it has no record of " + program.name;
    }
  }
  const std::vector<Record> unbacked = summary.failures_of_backing();
  return unbacked.empty() ? "" : "no passing check backs " + unbacked[0].requirements[0];
}

}  // namespace

Result<> show(const Installation& installation, const RunChoice& run,
              const std::string& requirement, Console& console) {
  const auto review = Review::open(installation, run.path(installation));
  if (!review) return std::unexpected(review.error());
  if (!requirement.empty()) {
    return show_requirement(*review, survey(installation), requirement, console);
  }

  const Summary summary(review->ledger, review->today.requirements());
  const Json stale = review->stale_records();
  console.json() = summary.to_json();
  console.json().update({{"ledger", review->file}, {"stale", stale}});
  console.print(review->file + "\n" + summary.circumstances() + "\n" + summary.to_text());
  if (!stale.empty()) {
    console.print(fmt::format("Stale records: {}; see 'plumbcheck audit'.", stale.size()));
  }
  return {};
}

/// EVIDENCE-6
Result<> audit(const Installation& installation, const RunChoice& run, Console& console) {
  const auto review = Review::open(installation, run.path(installation));
  if (!review) return std::unexpected(review.error());
  const Summary summary(review->ledger, review->today.requirements());
  const std::size_t records = review->ledger.records.size();
  const Json stale = review->stale_records();
  console.json() = {{"ledger", review->file},
                    {"verdict", summary.verdict()},
                    {"records", records},
                    {"sealed", review->ledger.sealed},
                    {"stale", stale}};
  if (auto sealed = check_sealed(review->ledger, review->file); !sealed) return sealed;
  if (!stale.empty()) {
    std::map<std::string, std::size_t> reasons;
    for (const Json& record : stale) ++reasons[record["reason"].get<std::string>()];
    for (const auto& [reason, count] : reasons) {
      console.print(fmt::format("{:>5} stale: {}", count, reason));
    }
    return refuse(Code::LedgerStale, fmt::format("{}: {} of {} records are stale; verify again",
                                                 review->file, stale.size(), records));
  }
  console.print(review->file + " is whole, unaltered and current.\n" + summary.headline());
  return {};
}

/// EVIDENCE-15
Result<> accept(const Installation& installation, const std::string& file, Console& console) {
  if (!installation.source) {
    return refuse(Code::FileNotFound, "there is no checkout to accept a run into");
  }
  const auto review = Review::open(installation, os::Path(file));
  if (!review) return std::unexpected(review.error());
  if (auto sealed = check_sealed(review->ledger, file); !sealed) return sealed;
  const Summary summary(review->ledger, review->today.requirements());
  if (const std::string objection = objection_to(summary, installation); !objection.empty()) {
    return refuse(Code::LedgerUnfit, file + " cannot be accepted: " + objection);
  }
  if (const Json stale = review->stale_records(); !stale.empty()) {
    return refuse(Code::LedgerStale, fmt::format("{} is stale: {}; verify again", file,
                                                 text_at(stale.front(), "reason")));
  }
  const os::Path folder = *installation.source / "evidence";
  // The file is not read again, so that what is kept is what was judged.
  Result<> done = os::write_file(folder / "ledger.jsonl", review->ledger.bytes);
  if (!done) return done;
  done = os::write_file(folder / "REPORT.md", markdown_report(summary, survey(installation)));
  if (!done) return done;
  console.json() = {{"ledger", (folder / "ledger.jsonl").native()},
                    {"report", (folder / "REPORT.md").native()}};
  console.print(summary.headline() + "\nAccepted; commit ledger.jsonl and REPORT.md in " +
                display_path(folder));
  return {};
}

}  // namespace plumbline::evidence
