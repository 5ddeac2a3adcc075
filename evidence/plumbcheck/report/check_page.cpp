// A check's page: its result, its source and its measures.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/report/helpers.h"

namespace plumbline::evidence {
namespace {

/// The rest are one step away.
constexpr std::size_t most_helpers_shown = 3;

std::string in_words(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

/// Measures are free in form, so any JSON is shown, as nested lists.
std::string html_of(const Json& value) {
  if (value.is_string()) return escape_markup(value.get_ref<const std::string&>());
  if (value.is_number_unsigned()) return grouped(value.get<std::uint64_t>());
  if (value.is_number()) return fmt::format("{:.6g}", value.get<double>());
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.empty()) return "none";
  std::string html = "<ul>";
  for (const auto& [key, item] : value.items()) {
    html +=
        fmt::format("<li>{}{}</li>", value.is_object() ? escape_markup(in_words(key)) + ": " : "",
                    html_of(item));
  }
  return html + "</ul>";
}

std::string measures_of(const Record& record, const Site& site) {
  std::vector<Cells> rows;
  for (const auto& [key, value] : record.measures.items()) {
    // These are plotted.
    if (key == "figures" || key == "progress" || key.starts_with("scaling: ")) continue;
    std::string html;
    if (const auto share = value.contains("covered") ? record.share(key) : std::nullopt) {
      html = in_full(share);
    } else if ((key == "survivors" || key == "unreached") && !record.list(key).empty()) {
      html = site.link(key + ".html", grouped(value.size()) + ", each on a line of its own");
    } else {
      html = html_of(value);
    }
    rows.push_back({escape_markup(in_words(key)), "<div class=\"long\">" + html + "</div>"});
  }
  return rows.empty() ? ""
                      : "<h2>Measures</h2>\n" + html_table({"Measure", "Value"}, rows, "plain");
}

Extent whole_file(const Lines& lines, std::size_t /*index*/) { return {0, lines.size()}; }

/// EVIDENCE-22
std::string source_of(const Record& record, Site& site) {
  std::string html = "<h2>Source</h2>\n";
  if (record.places.empty()) {
    return html + element("p", "The ledger does not say where this check's source is.", "caveat");
  }
  for (const Place& place : record.places) {
    const bool is_code = place.file.ends_with(".cpp") || place.file.ends_with(".h");
    html += site.excerpt(place, is_code ? enclosing_extent : whole_file);
    std::size_t count = 0;
    for (const Place& helper : is_code ? asserting_helpers(place, site) : std::vector<Place>()) {
      if (++count == 1) html += "<h3>What it asserts through</h3>\n";
      html += count <= most_helpers_shown ? site.excerpt(helper, enclosing_extent)
                                          : "<p class=\"long\">" + site.link(helper) + "</p>\n";
    }
  }
  return html + element("p", "Assertions are tinted blue. A property fails if it returns any text.",
                        "small");
}

}  // namespace

std::string check_page(const Record& record, Site& site) {
  std::vector<std::string> cited;
  cited.reserve(record.requirements.size());
  for (const std::string& id : record.requirements) cited.push_back(site.link_to_requirement(id));
  std::string html = fmt::format(
      "<p>{} A check of {}, by the method {}: {} {} in {:.3g} s, with seed {}.</p>\n<p>It cites "
      "{}.</p>\n",
      badge(record), site.link_to_component(record.component), record.method, grouped(record.cases),
      record.cases == 1 ? "case" : "cases", record.seconds, record.seed,
      cited.empty() ? "nothing" : fmt::format("{}", fmt::join(cited, ", ")));
  if (!record.carried_from.empty()) {
    const Origin origin = site.summary.ledger.origin_of(record);
    html += element("p", fmt::format("It was carried over from the {} run of {}, on commit {:.12}.",
                                     origin.profile, record.carried_from, origin.commit));
  }
  if (const auto stale = site.sources.stale.find(&record); stale != site.sources.stale.end()) {
    html += element(
        "p", "It is stale: " + stale->second + ". So the lines shown may not be those that ran.",
        "caveat");
  }
  if (!record.reason.empty()) html += element("pre", record.reason, name(record.outcome));
  if (!record.input_text.empty()) {
    html += "<h2>The failing input</h2>\n" + element("p", record.input_file, "long") +
            element("pre", record.input_text);
  }
  html += figures_of(record, site) + source_of(record, site) + measures_of(record, site) +
          fuzzing_plots({&record}, site) + scaling_plots({&record}, site);
  if (!record.replay.empty()) html += "<h2>To run it again</h2>\n" + element("pre", record.replay);
  return site.page(record.check, html);
}

}  // namespace plumbline::evidence
