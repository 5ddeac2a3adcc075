// `show` and `audit`.
#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "plumbline/internal/text.h"
#include "tool/commands.h"
#include "tool/currency.h"
#include "tool/findings.h"
#include "tool/summary.h"

namespace plumbline::evidence {
namespace {

/// A run, read and set beside today's digests.
struct Review {
  std::string file;
  Ledger ledger;
  Currency today;

  static Result<Review> open(const Installation& installation, const RunChoice& run) {
    const auto path = run.path(installation);
    if (!path) return std::unexpected(path.error());
    auto ledger = read_ledger(*path);
    if (!ledger) return std::unexpected(ledger.error());
    auto today = Currency::of(installation);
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

Result<> show_requirement(const Review& review, std::string id, Console& console) {
  for (char& c : id) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const Requirement* requirement = find(review.today.requirements(), id);
  if (!requirement) {
    return refuse(Code::UnknownName,
                  "spec/ has no requirement " + text::quote(id) + "; an id looks like FLOW-14");
  }
  console.print(fmt::format("{} {}\n\n{}\n\nEvidence in {}{}:", id, requirement->title,
                            requirement->text, review.file,
                            review.ledger.sealed ? "" : ", which is incomplete"));
  Json records = Json::array();
  for (const Record& record : review.ledger.records) {
    if (std::ranges::count(record.requirements, id) == 0) continue;
    const std::string change = review.today.change_under(record);
    records.push_back(to_json(record));
    records.back()["stale"] = !change.empty();
    console.print(fmt::format("  {:<7} {:<10} {:>10}  {}{}", name(record.outcome), record.method,
                              grouped(record.cases), record.check,
                              change.empty() ? "" : " (stale: " + change + ")"));
  }
  if (records.empty()) console.print("  none");
  console.json() = {{"requirement", id},
                    {"title", requirement->title},
                    {"text", requirement->text},
                    {"ledger", review.file},
                    {"records", records}};
  return {};
}

}  // namespace

Result<> show(const Installation& installation, const RunChoice& run,
              const std::string& requirement, Console& console) {
  const auto review = Review::open(installation, run);
  if (!review) return std::unexpected(review.error());
  if (!requirement.empty()) return show_requirement(*review, requirement, console);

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

Result<> audit(const Installation& installation, const RunChoice& run, Console& console) {
  const auto review = Review::open(installation, run);
  if (!review) return std::unexpected(review.error());
  const Summary summary(review->ledger, review->today.requirements());
  const std::size_t records = review->ledger.records.size();
  const Json stale = review->stale_records();
  console.json() = {{"ledger", review->file},
                    {"verdict", summary.verdict()},
                    {"records", records},
                    {"sealed", review->ledger.sealed},
                    {"stale", stale}};
  if (!review->ledger.sealed) {
    return refuse(
        Code::LedgerIncomplete,
        fmt::format("{} has no seal after line {}: the run was stopped, or the file was cut",
                    review->file, records + 1));
  }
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

}  // namespace plumbline::evidence
