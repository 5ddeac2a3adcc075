// A component's page, the list of all its checks, and the list of all requirements.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/report/overview.h"
#include "plumbcheck/report/site.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view methods_legend =
    "The methods are: example, cases that an author chose; vector, fixed cases with answers from "
    "the spec; property, random cases; large, a list of large sizes; exhaustive, every case within "
    "a bound; fuzz, inputs that coverage guides; crash, kills and failing calls; power, a "
    "simulated loss of power; peer, "
    "comparison with an outside program or data; and bench, a measurement.";

/// What a check adds to one requirement (EVIDENCE-19).
std::string cases_of(const Record& record, const std::string& id, const Backers& backers) {
  if (is_planted(record)) return "1 defect";
  if (backers.is_unearned(record, id)) return "not counted: it ran no code that cites this";
  if (record.is_backing() && !record.backs(id)) return "not counted: no cost can fail it";
  const std::uint64_t reached = record.cases_for(id);
  return grouped(reached) + (reached < record.cases ? " of " + grouped(record.cases) : "");
}

Cells row_of(const Requirement& requirement, const Site& site) {
  const Summary& summary = site.summary;
  std::vector<std::string> tests;
  std::uint64_t proofs = 0;
  for (const std::string& method : summary.methods) {
    const Evidence evidence = summary.evidence_for(requirement.id, method);
    if (method == "proof") {
      proofs = evidence.tally[Outcome::Pass];
    } else if (evidence.cases > 0) {
      tests.push_back(fmt::format("{}&nbsp;{}", method, grouped(evidence.cases)));
    }
  }
  const std::size_t ways = summary.methods_behind(requirement);
  return {site.link(page_name("requirement", requirement.id), heading_of(requirement)),
          requirement.is_convention ? "convention" : "promise",
          badge(summary.records_citing(requirement.id)),
          proofs > 0 ? "in part" : "no",
          element("span", std::to_string(ways), ways < 2 ? "caveat" : ""),
          tests.empty() ? "none" : fmt::format("{}", fmt::join(tests, ", "))};
}

std::string requirements_of(const std::string& component, const Site& site) {
  std::vector<Cells> rows;
  for (const Requirement& requirement : site.summary.requirements) {
    if (requirement.component == component) rows.push_back(row_of(requirement, site));
  }
  return html_table({"Requirement", "Kind", "Checks", "Proved", "Ways", "Cases by method"}, rows);
}

std::string legends() {
  return element("p",
                 "A promise is what the component exists for. A convention is our own choice, such "
                 "as a limit or a format. Ways are the methods that back it. Cases are those known "
                 "to have reached it. Under fault, they are planted defects that were caught.",
                 "small") +
         element("p", methods_legend, "small");
}

}  // namespace

/// EVIDENCE-8
std::string requirements_page(Site& site) {
  std::string html;
  for (const std::string& component : components_of(site.summary, site.sources)) {
    html +=
        "<h2>" + site.link_to_component(component) + "</h2>\n" + requirements_of(component, site);
  }
  return site.page("All requirements", html + legends());
}

std::string checks_table(const std::vector<const Record*>& records, Site& site,
                         const std::string& id) {
  std::vector<Cells> rows;
  for (const Record* record : records) {
    std::vector<std::string> places;
    places.reserve(record->places.size());
    for (const Place& place : record->places) places.push_back(site.link(place));
    rows.push_back(
        {"<div class=\"long\">" + site.link(*record, record->check) + "</div>",
         badge(*record) +
             (site.sources.stale.contains(record) && record->stale.empty() ? " stale" : ""),
         record->method,
         id.empty() ? grouped(record->cases) : cases_of(*record, id, site.summary.backers),
         places.empty() ? "not recorded"
                        : fmt::format("<bdi class=\"long\">{}</bdi>", fmt::join(places, "\n"))});
  }
  return html_table({"Check", "Result", "Method", "Cases", "Source"}, rows);
}

/// EVIDENCE-8
std::string component_page(const std::string& component, Site& site) {
  const auto& records = site.summary.records_of(component);
  const auto found = site.sources.manual.find(component);
  const ManualPage manual = found == site.sources.manual.end() ? ManualPage() : found->second;
  const std::string_view introduction = manual.introduction;
  std::string html = site.prose(introduction.substr(0, introduction.find("\n\n")));
  html += fmt::format("<nav>{} {} {}</nav>\n", badge(records),
                      site.link(page_name("checks", component), "All checks"),
                      has_figures(component, site.summary)
                          ? site.link(page_name("benchmarks", component), "Benchmarks")
                          : "");
  std::vector<const Record*> unpassed;
  for (const Record* record : records) {
    if (!record->has_passed()) unpassed.push_back(record);
  }
  if (!unpassed.empty()) html += "<h2>What did not pass</h2>\n" + checks_table(unpassed, site);

  html += "<h2>Requirements</h2>\n" + requirements_of(component, site) + legends();
  if (!manual.limits.empty()) html += "<h2>Known limits</h2>\n" + site.prose(manual.limits);
  html += fuzzing_plots(records, site);
  if (!introduction.empty()) html += "<h2>Terms, from the manual</h2>\n" + site.prose(introduction);
  return site.page(component, html);
}

std::string component_checks_page(const std::string& component, Site& site) {
  return site.page("The checks of " + component,
                   checks_table(site.summary.records_of(component), site));
}

}  // namespace plumbline::evidence
