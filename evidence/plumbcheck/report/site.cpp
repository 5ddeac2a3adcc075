#include "plumbcheck/report/site.h"

#include <algorithm>

#include <fmt/format.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbcheck/report/overview.h"
#include "plumbcheck/report/prose.h"

namespace plumbline::evidence {
namespace {

constexpr std::size_t most_lines_shown = 120;

/// Each line's number leads to that line in `page`. If that is empty, this is the file's own page.
std::string numbered(const Lines& lines, Extent extent, const std::string& page,
                     std::size_t marked) {
  std::string html = R"(<pre class="code">)";
  for (std::size_t number = extent.begin + 1; number <= extent.end; ++number) {
    const std::string& line = lines[number - 1];
    std::string_view tag = is_assertion(line) ? "strong" : "b";
    if (number == marked) tag = "mark";
    html += fmt::format(R"(<{0}{1}><a href="{2}#L{3}">{3}</a>{4}</{0}>)", tag,
                        page.empty() ? fmt::format(R"( id="L{}")", number) : "", page, number,
                        escape_markup(line));
  }
  return html + "</pre>\n";
}

}  // namespace

std::string page_name(std::string_view kind, std::string_view name) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  const bool is_plain = name.size() <= 200 && name.find_first_not_of(plain) == std::string::npos;
  std::string safe = is_plain ? std::string(name) : sha256(name);
  std::ranges::replace(safe, '/', '+');
  return fmt::format("{}-{}.html", kind, safe);
}

Site::Site(const Summary& run, const Sources& at_hand, From from)
    : summary(run),
      sources(at_hand),
      to_pages_(from == From::Front ? std::string(pages_folder) + "/" : ""),
      navigation_(from == From::Front ? "" : html_link("../index.html", "Overview")) {
  for (const Requirement& requirement : summary.requirements) ids_.insert(requirement.id);
  navigation_ += " " + link("requirements.html", "Requirements");
  for (const Topic& topic : topics_of(summary, sources)) {
    navigation_ += " " + link(topic.page, topic.name);
    topics_.insert(topic.page);
  }
}

std::string Site::page(std::string_view title, std::string_view body) const {
  return html_page(title, navigation_, body);
}

std::string Site::name_of(const Record& record) const {
  return page_name("check", std::to_string(&record - summary.ledger.records.data() + 1));
}

std::string Site::link(const std::string& page, std::string_view text) const {
  return html_link(to_pages_ + page, text);
}

std::string Site::link(const Record& record, std::string_view text) const {
  return link(name_of(record), text);
}

std::string Site::link_to_component(const std::string& name) const {
  return link(page_name("component", name), name);
}

std::string Site::address_of(const std::string& id) const {
  return ids_.contains(id) ? to_pages_ + page_name("requirement", id) : "";
}

std::string Site::link_to_requirement(const std::string& id) const {
  return ids_.contains(id) ? html_link(address_of(id), id) : escape_markup(id);
}

std::string Site::link(const Place& place) {
  if (!lines_at(place)) return escape_markup(place.text());
  return link(fmt::format("{}#L{}", page_name("source", place.file), place.line), place.text());
}

std::string Site::prose(std::string_view markdown) const {
  return "<div class=\"prose\">" +
         render_markdown(markdown, [&](const std::string& id) { return address_of(id); }) +
         "</div>\n";
}

std::string Site::section(const Table& table) {
  std::vector<Cells> rows;
  for (const Table::Row& row : table.rows) {
    Cells& cells = rows.emplace_back();
    std::ranges::transform(row.cells, std::back_inserter(cells), escape_markup);
    if (row.record) cells[0] = row.place ? link(*row.place) : link(*row.record, row.cells[0]);
    if (row.place) cells[1] = element("code", row.cells[1]);
  }
  return element("p", table.legend) + html_table(table.heads, rows, "cards narrow") +
         html_list(table.notes);
}

/// EVIDENCE-22
std::string Site::excerpt(const Place& place, Choose choose) {
  std::string html = "<p class=\"long\">" + link(place) + "</p>\n";
  const Lines* lines = lines_at(place);
  if (!lines) {
    return html + element("p", sources.root ? "The source at hand has no such line." : sources.lack,
                          "caveat");
  }
  Extent extent = choose(*lines, place.line - 1);
  if (place.line - extent.begin > most_lines_shown / 2) extent.begin = place.line - 1;
  const std::size_t end = std::min(extent.end, extent.begin + most_lines_shown);
  html += numbered(*lines, {extent.begin, end}, to_pages_ + page_name("source", place.file),
                   place.line);
  if (end < extent.end) {
    html += "<p class=\"long\">It goes on at " +
            link(Place{place.file, static_cast<std::uint32_t>(end + 1)}) + ".</p>\n";
  }
  return html;
}

void Site::source_pages(const TakePage& take) const {
  for (const auto& [file, lines] : files_) {
    if (!lines) continue;
    take(page_name("source", file), page(file, numbered(*lines, {0, lines->size()}, "", 0)));
  }
}

const Lines* Site::lines_at(const Place& place) {
  const auto [entry, is_new] = files_.try_emplace(place.file);
  auto& lines = entry->second;
  if (is_new) lines = sources.read(place.file);
  return lines && place.line >= 1 && place.line <= lines->size() ? &*lines : nullptr;
}

std::string badge(const Record& record) {
  return element("span", record.standing(),
                 record.stale.empty() ? name(record.outcome) : "not-run");
}

std::string badge(const std::vector<const Record*>& records) {
  Tally tally;
  for (const Record* record : records) tally.add(*record);
  const std::string_view unless_bad = tally[Outcome::Pass] > 0 ? "pass" : "not-run";
  return element("span", tally.describe(), tally.bad() > 0 ? "fail" : unless_bad);
}

}  // namespace plumbline::evidence
