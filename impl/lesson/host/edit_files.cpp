#include "lesson/host/edit_files.h"

#include <algorithm>
#include <cerrno>
#include <map>
#include <set>

#include "lesson/core/lines.h"
#include "lesson/host/lesson_file.h"
#include "lesson/host/spreadsheet_damage.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;
using lesson::internal::Table;

/// No path is longer, and each part of a name would take memory.
constexpr std::size_t longest_path = 4096;

/// The rows that resolve to one file.
struct Group {
  os::Path path;
  std::vector<lesson::Edit> edits{};
  std::vector<const Table::Entry*> entries{};
};

/// Errors come file by file, but the first rows' are the ones to keep.
class Errors {
 public:
  void add(RowError error) {
    all_.listed.push_back(std::move(error));
    if (all_.listed.size() == 2 * max_listed) cut_short();
  }
  void add(const Table::Entry& entry, Error error) {
    add({entry.row, entry.file, entry.edit.line, std::move(error)});
  }
  void count_left_out(std::uint64_t more) { all_.left_out += more; }

  const FirstFew<RowError>& cut_short() {
    std::ranges::sort(all_.listed, {}, &RowError::row);
    for (; all_.listed.size() > max_listed; ++all_.left_out) all_.listed.pop_back();
    return all_;
  }

 private:
  FirstFew<RowError> all_;
};

/// Adds what may have happened to the cell that the error is about.
Error with_damage(Error error, std::string_view cell, const Table& table) {
  const std::string damage = lesson::internal::suspected_damage(cell, table.quotes_were_guessed);
  if (!damage.empty()) error.message += "; " + damage;
  return error;
}

/// LESSON-13
Result<os::Path> resolve(const os::Path& root, std::string name, LookalikeNames& lookalikes) {
  auto real = find_lesson(root / name);
  if (!real && name.contains('\\')) {
    if (name.starts_with('\\') || name.substr(1).starts_with(":\\")) {
      return refuse(Code::FileNotFound, text::quote_path(name) +
                                            " is a full Windows path, with backslashes; give it "
                                            "from --root");
    }
    std::ranges::replace(name, '\\', '/');
    real = find_lesson(root / name);
  }
  const os::Path path = real ? *real : os::real_path(root / name);
  if (std::ranges::mismatch(root, path).in1 != root.end()) {
    return refuse(Code::OutsideRoot, text::quote_path(name) + " is outside the root, " +
                                         text::quote_path(root.native()));
  }
  if (real) return real;
  std::string hint = lookalikes.hint(root / name);
  if (hint.empty()) {
    hint = name.starts_with('"') ? "; try --quotes spreadsheet" : "; paths start from --root";
  }
  return refuse(Code::FileNotFound, real.error().message + hint);
}

/// Takes each entry's texts, and notes those whose file is unknown in `errors`.
std::vector<Group> group_by_file(Table& table, const os::Path& root, Errors& errors) {
  std::vector<Group> groups;
  std::map<os::Path, std::size_t> by_path;
  std::map<std::string_view, Result<std::size_t>> by_name;
  LookalikeNames lookalikes;
  const auto group_of = [&](const std::string& name) -> Result<std::size_t> {
    const auto path = name.size() > longest_path
                          ? os::file_error("find", name.substr(0, 80), ENOENT)
                          : resolve(root, name, lookalikes);
    if (!path) return std::unexpected(with_damage(path.error(), name, table));
    if (by_path.emplace(*path, groups.size()).second) groups.push_back({*path});
    return by_path[*path];
  };
  for (Table::Entry& entry : table.entries) {
    if (!by_name.contains(entry.file)) by_name.emplace(entry.file, group_of(entry.file));
    if (const auto& index = by_name.at(entry.file)) {
      groups[*index].entries.push_back(&entry);
      groups[*index].edits.push_back(std::move(entry.edit));
    } else {
      errors.add(entry, index.error());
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

struct Job {
  const Table& table;
  os::Path root;
  Writing writing;
  os::Disk& disk;
  Errors errors{};
  EditReport report{};
  /// The files whose edits a second run would make again. They wait for all the others.
  std::vector<const Group*> exchanges{};
  bool exchanges_are_due = false;
};

/// Returns what went wrong with the file as a whole. Refused edits go straight into the job's
/// errors (LESSON-13, LESSON-17, LESSON-18 and LESSON-24).
Result<> edit_file(const Group& group, Job& job) {
  auto folder = os::LockedFolder::lock(group.path.parent_path(), job.disk);
  if (!folder) return std::unexpected(folder.error());
  const os::Stamp stamp(group.path);
  const auto before = read_lesson(group.path);
  if (!before) return std::unexpected(before.error());
  const std::string path = group.path.lexically_relative(job.root);
  const bool looks_done = lesson::has_edits(*before, group.edits);
  auto edited = lesson::apply_edits(*before, group.edits);
  if (edited ? edited->text == *before : looks_done) {
    job.report.done.push_back(path);
    return {};
  }
  if (!edited) {
    for (auto& [index, error] : edited.error()) {
      const bool is_about_old = error.code == Code::OptionMissing;
      job.errors.add(*group.entries[index],
                     with_damage(std::move(error), is_about_old ? group.edits[index].old_text : "",
                                 job.table));
    }
    return {};
  }
  if (looks_done && !job.exchanges_are_due) {
    job.exchanges.push_back(&group);
    return {};
  }
  Result<> done = check_size(edited->text);
  if (done) done = folder->check_replaceable(group.path.filename());
  if (!done || job.report.stopped_by) return done;
  ChangedFile changed{path, differences(*before, *edited, group), {}};
  if (job.writing == Writing::DryRun) {
    changed.diff = unified_diff(changed.path, *before, changed.lines);
  } else if (done = folder->replace(group.path.filename(), stamp, *before, edited->text); !done) {
    return done;
  }
  job.report.changed.push_back(std::move(changed));
  return job.writing == Writing::ForReal ? folder->sync() : done;
}

}  // namespace

/// LESSON-13
Result<EditReport> edit_lessons(Table table, const os::Path& root, Writing writing,
                                os::Disk& disk) {
  std::error_code error;
  Job job{table, fs::canonical(root / ".", error), writing, disk};
  if (error) return os::file_error("open the root", root, error.value());

  for (auto& [row, why] : table.malformed.listed) {
    job.errors.add({row, {}, 0, {Code::Syntax, std::move(why)}});
  }
  job.errors.count_left_out(table.malformed.left_out);
  for (const Table::Entry& entry : table.commented_out) {
    if (entry.file.size() > longest_path || !find_lesson(job.root / entry.file)) continue;
    job.errors.add(entry, {Code::Syntax,
                           "it starts like a comment, but a file has that name; if it is an edit, "
                           "put ./ before the name, and if not put another space after the #"});
  }
  const std::vector<Group> groups = group_by_file(table, job.root, job.errors);
  if (const auto& so_far = job.errors.cut_short().listed; !so_far.empty()) {
    job.report.stopped_by = so_far.front();
  }
  const auto attempt = [&](const Group& group) {
    if (auto done = edit_file(group, job); !done) {
      job.errors.add(*group.entries.front(), done.error());
    }
  };
  std::ranges::for_each(groups, attempt);
  job.exchanges_are_due = job.errors.cut_short().total() == 0;
  for (const Group* group : job.exchanges) {
    if (job.exchanges_are_due) {
      attempt(*group);
    } else {
      job.report.held_back.push_back(group->path.lexically_relative(job.root));
    }
  }
  job.report.errors = job.errors.cut_short();
  return std::move(job.report);
}

}  // namespace plumbline::host
