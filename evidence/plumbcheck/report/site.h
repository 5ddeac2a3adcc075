// What the pages of a report share: their addresses, and the source's lines.
#pragma once

#include "plumbcheck/report/excerpt.h"
#include "plumbcheck/report/html.h"
#include "plumbcheck/report/report.h"
#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

/// A name that is safe for a file and in an address, whatever `name` holds.
[[nodiscard]] std::string page_name(std::string_view kind, std::string_view name);

/// Makes links and excerpts, as markup. It reads each file of the source once, and remembers it, so
/// that every file that is linked to gets a page.
class Site {
 public:
  enum class From : std::uint8_t { Front, Pages };
  Site(const Summary& run, const Sources& at_hand, From from);

  const Summary& summary;
  const Sources& sources;

  /// With the links that every page starts with.
  [[nodiscard]] std::string page(std::string_view title, std::string_view body) const;
  /// Of the pages about the whole run.
  [[nodiscard]] bool has(const std::string& page) const { return topics_.contains(page); }
  [[nodiscard]] std::string name_of(const Record& record) const;

  [[nodiscard]] std::string link(const std::string& page, std::string_view text) const;
  [[nodiscard]] std::string link(const Record& record, std::string_view text) const;
  [[nodiscard]] std::string link_to_component(const std::string& name) const;
  /// Each of these is plain text if there is no such page.
  [[nodiscard]] std::string link_to_requirement(const std::string& id) const;
  [[nodiscard]] std::string link(const Place& place);

  [[nodiscard]] std::string prose(std::string_view markdown) const;
  /// The body of a page that is one table.
  [[nodiscard]] std::string section(const Table& table);

  /// The place, and the lines around it, or why they cannot be shown.
  using Choose = Extent (*)(const Lines&, std::size_t);
  [[nodiscard]] std::string excerpt(const Place& place, Choose choose);

  /// A page for each file that was linked to.
  void source_pages(const TakePage& take) const;

  /// Null unless the file can be read, and has that line.
  const Lines* lines_at(const Place& place);

 private:
  [[nodiscard]] std::string address_of(const std::string& id) const;

  std::string to_pages_;
  std::string navigation_;
  std::set<std::string> ids_;
  std::set<std::string> topics_ = {"requirements.html"};
  std::map<std::string, std::optional<Lines>> files_;
};

/// In its colour.
[[nodiscard]] std::string badge(const Record& record);
[[nodiscard]] std::string badge(const std::vector<const Record*>& records);

// The pages, and the parts that several have.

[[nodiscard]] std::string component_page(const std::string& component, Site& site);
[[nodiscard]] std::string requirements_page(Site& site);
[[nodiscard]] std::string component_checks_page(const std::string& component, Site& site);
[[nodiscard]] std::string requirement_page(const Requirement& requirement, Site& site);
[[nodiscard]] std::string check_page(const Record& record, Site& site);
[[nodiscard]] std::string benchmarks_page(const std::string& component, Site& site);

/// A row for each, which leads to its result and to its source. With an id, the cases are those
/// that reached that requirement.
[[nodiscard]] std::string checks_table(const std::vector<const Record*>& records, Site& site,
                                       const std::string& id = {});

[[nodiscard]] bool has_figures(const std::string& component, const Summary& summary);

/// A row for each figure of the record, with its bar.
[[nodiscard]] std::string figures_of(const Record& record, const Site& site);

/// Nothing if no record has such a plot.
[[nodiscard]] std::string fuzzing_plots(const std::vector<const Record*>& records,
                                        const Site& site);
[[nodiscard]] std::string scaling_plots(const std::vector<const Record*>& records,
                                        const Site& site);

}  // namespace plumbline::evidence
