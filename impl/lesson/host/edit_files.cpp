#include "lesson/host/edit_files.h"

#include <algorithm>
#include <map>
#include <set>

#include "lesson/core/lines.h"
#include "lesson/host/lesson_file.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;
using lesson::internal::Table;

/// The rows that resolve to one file.
struct Group {
  os::Path path;
  std::vector<lesson::Edit> edits{};
  std::vector<const Table::Entry*> entries{};
};

RowError error_at(const Table::Entry& entry, Error error) {
  return {entry.row, entry.file, entry.edit.line, std::move(error)};
}

Result<os::Path> resolve(const os::Path& root, const std::string& name) {
  auto real = find_lesson(root / name);
  const os::Path path = real ? *real : os::real_path(root / name);
  if (std::ranges::mismatch(root, path).in1 != root.end()) {
    return refuse(Code::OutsideRoot, text::quote_path(name) + " is outside the root, " +
                                         text::quote_path(root.native()));
  }
  if (real) return real;
  return refuse(Code::FileNotFound,
                real.error().message + (name.starts_with('"') ? "; try --quotes spreadsheet"
                                                              : "; paths start from --root"));
}

/// Takes each entry's texts, and notes those whose file is unknown in `errors`.
std::vector<Group> group_by_file(std::span<Table::Entry> entries, const os::Path& root,
                                 std::vector<RowError>& errors) {
  std::vector<Group> groups;
  std::map<os::Path, std::size_t> by_path;
  std::map<std::string_view, Result<std::size_t>> by_name;
  const auto group_of = [&](const std::string& name) -> Result<std::size_t> {
    const auto path = resolve(root, name);
    if (!path) return std::unexpected(path.error());
    if (by_path.emplace(*path, groups.size()).second) groups.push_back({*path});
    return by_path[*path];
  };
  for (Table::Entry& entry : entries) {
    if (!by_name.contains(entry.file)) by_name.emplace(entry.file, group_of(entry.file));
    if (const auto& index = by_name.at(entry.file)) {
      groups[*index].entries.push_back(&entry);
      groups[*index].edits.push_back(std::move(entry.edit));
    } else {
      errors.push_back(error_at(entry, index.error()));
    }
  }
  return groups;
}

std::vector<ChangedLine> differences(std::string_view before, const lesson::Edited& edited,
                                     const Group& group) {
  std::set<std::uint64_t> reworded;
  for (const std::size_t index : edited.reworded) reworded.insert(group.edits[index].line);
  std::vector<ChangedLine> lines;
  std::string_view after = edited.text;
  for (std::uint64_t number = 1; !before.empty(); ++number) {
    const std::string_view was = lesson::internal::take_line(before);
    const std::string_view is = lesson::internal::take_line(after);
    if (was == is) continue;
    lines.push_back({number, std::string(was), std::string(is), reworded.contains(number)});
  }
  return lines;
}

/// Returns what went wrong with the file as a whole. Refused edits go straight into the report.
Result<> edit_file(const Group& group, const os::Path& root, Writing writing, os::Disk& disk,
                   EditReport& report) {
  auto folder = os::LockedFolder::lock(group.path.parent_path(), disk);
  if (!folder) return std::unexpected(folder.error());
  const auto before = read_lesson(group.path);
  if (!before) return std::unexpected(before.error());
  auto edited = lesson::apply_edits(*before, group.edits);
  if (!edited) {
    for (auto& [index, error] : edited.error()) {
      report.errors.push_back(error_at(*group.entries[index], std::move(error)));
    }
    return {};
  }
  if (edited->text == *before) return {};
  Result<> done = folder->check_replaceable(group.path.filename());
  if (!done || report.stopped_by) return done;
  if (writing == Writing::ForReal) done = folder->replace(group.path.filename(), edited->text);
  if (!done) return done;
  report.changed.push_back(
      {group.path.lexically_relative(root), differences(*before, *edited, group)});
  return writing == Writing::ForReal ? folder->sync() : done;
}

}  // namespace

Result<EditReport> edit_lessons(Table table, const os::Path& root, Writing writing,
                                os::Disk& disk) {
  std::error_code error;
  const os::Path real_root = fs::canonical(root / ".", error);
  if (error) return os::file_error("open the root", root, error.value());

  EditReport report;
  for (auto& [row, why] : table.malformed) {
    report.errors.push_back({row, {}, 0, {Code::Syntax, std::move(why)}});
  }
  const std::vector<Group> groups = group_by_file(table.entries, real_root, report.errors);
  if (!report.errors.empty()) {
    report.stopped_by = std::ranges::min(report.errors, {}, &RowError::row);
  }
  for (const Group& group : groups) {
    if (auto done = edit_file(group, real_root, writing, disk, report); !done) {
      report.errors.push_back(error_at(*group.entries.front(), done.error()));
    }
  }
  std::ranges::sort(report.errors, {}, &RowError::row);
  return report;
}

}  // namespace plumbline::host
