// `show`, `audit` and `report`.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/ledger/staleness.h"
#include "plumbcheck/report/write.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using namespace std::string_literals;

/// A run, read and set beside today's digests.
struct Review {
  std::string file;
  Ledger ledger;
  CurrentDigests today;

  static Result<Review> open(const Installation& installation, const Result<os::Path>& path) {
    if (!path) return std::unexpected(path.error());
    auto ledger = read_ledger(*path);
    if (!ledger) return std::unexpected(ledger.error());
    auto today = CurrentDigests::of(installation, ledger->header, path->parent_path());
    if (!today) return std::unexpected(today.error());
    return Review{display_path(*path), std::move(*ledger), std::move(*today)};
  }

  [[nodiscard]] Json stale_records() const {
    Json stale = Json::array();
    for (const Record& record : ledger.records) {
      const std::string change = today.change_under(record);
      if (change.empty()) continue;
      stale.push_back({{"check", record.check},
                       {"reason", change},
                       {"commit", ledger.origin_of(record).commit}});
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
                  (review.ledger.header.model.empty() ? "spec/" : "the contract") +
                      " has no requirement "s + text::quote(id) + "; an id looks like FLOW-14");
  }
  const std::vector<Place> spec = {
      {os::Path(review.ledger.header.model.empty() ? "spec" : review.ledger.header.contract) /
           requirement->page,
       requirement->line}};
  const Backers backers(review.ledger);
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
    console.print(fmt::format("  {:<7} {:<10} {:>10}  {}{}", record.standing(), record.method,
                              grouped(record.cases), text::one_line(record.check),
                              change.empty() ? "" : " (stale: " + text::one_line(change) + ")"));
    if (backers.is_unearned(record, id)) {
      console.print("          not counted: it ran no code that cites " + id);
    }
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

}  // namespace

Result<> show(const Installation& installation, const RunChoice& run,
              const std::string& requirement, Console& console) {
  const auto review = Review::open(installation, run.path(installation));
  if (!review) return std::unexpected(review.error());
  if (!requirement.empty()) {
    return show_requirement(*review, gather_sources(installation), requirement, console);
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
    for (const Json& record : stale) {
      const std::string commit = text_at(record, "commit").substr(0, 12);
      ++reasons[text::one_line(text_at(record, "reason") +
                               (commit.empty() ? "" : " since commit " + commit))];
    }
    for (const auto& [reason, count] : reasons) {
      console.print(fmt::format("{:>5} stale: {}", count, reason));
    }
    return refuse(Code::LedgerStale, fmt::format("{}: {} of {} records are stale; verify again",
                                                 review->file, stale.size(), records));
  }
  console.print(review->file + " is whole, unaltered and current.\n" + summary.headline());
  return {};
}

Result<> report(const Installation& installation, const std::string& file,
                const std::string& folder, Console& console) {
  const auto ledger = read_ledger(file);
  if (!ledger) return std::unexpected(ledger.error());
  const auto today = CurrentDigests::of(installation, ledger->header, os::Path(file).parent_path());
  if (!today) return std::unexpected(today.error());
  const Summary summary(
      *ledger, ledger->header.model.empty() ? installation.requirements : today->requirements());
  if (auto written = write_report(summary, installation, folder); !written) return written;
  const std::string page = (os::Path(folder) / "index.html").native();
  console.json() = {{"verdict", summary.verdict()}, {"report", page}};
  console.print(summary.headline() + "\nReport: " + page);
  return {};
}

}  // namespace plumbline::evidence
