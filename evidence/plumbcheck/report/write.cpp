#include "plumbcheck/report/write.h"

#include <algorithm>
#include <fstream>

#include "plumbcheck/ledger/staleness.h"
#include "plumbcheck/report/replace.h"
#include "plumbcheck/report/report.h"

namespace plumbline::evidence {
namespace {

Result<> add_source(const Installation& installation, Sources& sources) {
  std::vector<std::string> models;
  std::vector<std::string> cores;
  for (const auto& [name, component] : installation.described) {
    models.push_back(component.oracle);
    models.insert(models.end(), component.models.begin(), component.models.end());
    cores.insert(cores.end(), component.core.begin(), component.core.end());
  }
  auto code = find_citations(*installation.source, installation.code);
  if (!code) return std::unexpected(code.error());
  auto modelled = find_citations(*installation.source, models);
  if (!modelled) return std::unexpected(modelled.error());

  // Definitions come before headers, and of each, a core's come first.
  const auto rank = [&](const Place& place) {
    const auto holds = [&](const std::string& folder) { return place.file.starts_with(folder); };
    return std::pair(place.file.ends_with(".h"), std::ranges::none_of(cores, holds));
  };
  for (auto& [id, places] : *code) {
    std::ranges::sort(places, {}, [&](const Place& place) {
      return std::tuple(rank(place), std::string_view(place.file), place.line);
    });
  }
  sources.root = installation.source;
  sources.code = std::move(*code);
  sources.models = std::move(*modelled);
  return {};
}

/// A report can be written again, so its thousands of pages are not each synced.
Result<> write_pages(const Summary& summary, const Sources& sources, const os::Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder / pages_folder, error);
  if (error) return os::file_error("create", folder / pages_folder, error.value());
  Result<> done;
  html_pages(summary, sources, [&](const std::string& name, std::string_view html) {
    const os::Path path = folder / pages_folder / name;
    if (done && !(std::ofstream(path, std::ios::binary) << html << std::flush)) {
      done = os::file_error("write", path, errno);
    }
  });
  return done;
}

}  // namespace

Sources gather_sources(const Installation& installation) {
  Sources sources;
  for (const Requirement& requirement : installation.requirements) {
    if (sources.manual.contains(requirement.component)) continue;
    sources.manual[requirement.component] =
        parse_manual_page(read_lines(installation.share() / "spec" / requirement.page)
                              .value_or(std::vector<std::string>()));
  }
  for (const auto& [name, component] : installation.described) {
    if (!component.core.empty()) sources.cores.insert(name);
  }
  if (!installation.source) return sources;
  if (const auto added = add_source(installation, sources); !added) {
    sources.lack = "The source cannot be read: " + added.error().message + ".";
  }
  return sources;
}

/// EVIDENCE-9, EVIDENCE-22
std::vector<Record> unmet_requirements(const Ledger& ledger, const Installation& installation) {
  const Summary summary(ledger, installation.requirements);
  std::vector<Record> failures = summary.failures_of_backing();
  if (!summary.has_every_check() || !installation.source || installation.code.empty()) {
    return failures;
  }
  const auto cited = find_citations(*installation.source, installation.code);
  std::vector<const Requirement*> uncited;
  for (const Requirement& requirement : summary.requirements) {
    if (!cited || !cited->contains(requirement.id)) uncited.push_back(&requirement);
  }
  const std::string reason =
      cited ? "no code cites these; put each id in a comment above the code that implements it"
            : cited.error().message;
  std::ranges::move(failures_for(uncited, "/code", reason), std::back_inserter(failures));
  return failures;
}

/// EVIDENCE-8
Result<> write_report(const Summary& summary, const Installation& installation,
                      const os::Path& folder) {
  return replace_report(folder, [&](const os::Path& draft) {
    const auto write = [&](const std::string& front, const std::string& markdown) {
      Result<> done = os::write_file(draft / "junit.xml", junit_report(summary));
      if (done) done = os::write_file(draft / "REPORT.md", markdown);
      return done ? os::write_file(draft / "index.html", front) : done;
    };
    if (!summary.ledger.header.implementation.empty()) {
      return write(implementation_html(summary, folder), implementation_markdown(summary, folder));
    }
    Sources sources = gather_sources(installation);
    const auto today = CurrentDigests::of(installation);
    for (const Record& record : summary.ledger.records) {
      std::string change = today ? today->change_under(record) : today.error().message;
      if (change.empty()) change = record.stale;
      if (!change.empty()) sources.stale[&record] = std::move(change);
    }
    const Result<> done = write_pages(summary, sources, draft);
    return done ? write(front_page(summary, sources), markdown_report(summary, sources)) : done;
  });
}

}  // namespace plumbline::evidence
