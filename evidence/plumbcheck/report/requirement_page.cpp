// A requirement's page: its text, its code, its model and its checks.
#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/report/site.h"

namespace plumbline::evidence {
namespace {

/// The rest are one step away.
constexpr std::size_t most_excerpts = 4;

constexpr std::string_view cases_legend =
    "Cases are those known to have reached this requirement, of all that the check ran. A check "
    "that cites several requirements, and does not say which each case reached, counts as one.";

std::string cited_lines(const Citations& citations, const std::string& id, std::string_view if_none,
                        Site& site) {
  if (!site.sources.root) return element("p", site.sources.lack, "caveat");
  const auto found = citations.find(id);
  if (found == citations.end()) return element("p", if_none, "caveat");
  std::string html;
  std::string others;
  std::size_t count = 0;
  for (const Place& place : found->second) {
    if (++count <= most_excerpts) {
      html += site.excerpt(place, cited_extent);
    } else {
      others += "<li>" + site.link(place) + "</li>\n";
    }
  }
  return others.empty() ? html : html + "<p>Also:</p><ul>" + others + "</ul>\n";
}

std::string proofs_of(const std::vector<const Record*>& records, const Site& site) {
  std::string html;
  for (const Record* record : records) {
    if (is_proved(*record)) {
      html += "<li>" + site.link(*record, text_at(record->measures, "proved")) +
              element("pre", "Assumed:\n" + lines_of(*record, "assumed") + "\nStubs:\n" +
                                 lines_of(*record, "stubbed")) +
              "</li>\n";
    }
  }
  if (html.empty()) return {};
  return "<h2>Proved</h2>\n<ul>" + html + "</ul>\n<p>The rest of it is tested, not proved.</p>\n";
}

}  // namespace

/// EVIDENCE-22
std::string requirement_page(const Requirement& requirement, Site& site) {
  const std::string& id = requirement.id;
  std::vector<const Record*> records = site.summary.records_citing(id);
  // What failed comes first, and then each method in the order of the spec.
  std::ranges::sort(records, {}, [](const Record* record) {
    return std::tuple(!record->is_bad(), std::ranges::find(method_names, record->method),
                      std::string_view(record->check), record);
  });
  std::string html = fmt::format(
      R"(<nav>{} {} <a href="#code">Code</a> <a href="#model">Model</a> <a href="#checks">Checks</a> {}</nav>)",
      badge(records), site.link_to_component(requirement.component),
      escape_markup(Place{"spec/" + requirement.page, requirement.line}.text()));
  html += site.prose(requirement.text);
  html += proofs_of(records, site);
  html +=
      "<h2 id=\"code\">Code</h2>\n" + cited_lines(site.sources.code, id, "No code cites it.", site);
  html += "<h2 id=\"model\">Model</h2>\n" +
          cited_lines(site.sources.models, id,
                      "No model cites it, so its checks take their answers from elsewhere.", site);
  html += "<h2 id=\"checks\">Checks</h2>\n" +
          (records.empty() ? element("p", "No check of this run cites it.", "caveat")
                           : checks_table(records, site, id) + element("p", cases_legend, "small"));
  return site.page(heading_of(requirement), html);
}

}  // namespace plumbline::evidence
