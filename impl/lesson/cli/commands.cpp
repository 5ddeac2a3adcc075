#include <fmt/format.h>

#include "console/console.h"
#include "console/wording.h"
#include "json/json.h"
#include "lesson/host/course.h"
#include "lesson/host/edit_files.h"
#include "lesson/host/lesson_file.h"
#include "lesson/host/selection.h"
#include "lesson/host/snapshot.h"
#include "lesson/wire/reference.h"
#include "plumbline/internal/text.h"
#include "wire/adapter.h"

namespace plumbline::cli {
namespace {

using console::Command;
using console::Console;
using lesson::internal::IfSuspect;
using lesson::internal::Quotes;

struct LessonOptions {
  std::optional<std::string> table;
  std::optional<std::string> root;
  std::string quotes;
  bool as_written = false;
  bool dry_run = false;
  std::optional<std::string> snapshots;
  std::optional<std::string> file;
  std::vector<std::string> files;
  std::string lines;
  bool force = false;
};

Result<lesson::internal::Table> load_table(const LessonOptions& options, Console& console) {
  const auto text = host::read_table_file(*options.table);
  if (!text) return std::unexpected(text.error());
  Quotes quotes = options.quotes == "literal" ? Quotes::Literal : Quotes::BySeparator;
  if (options.quotes == "spreadsheet") quotes = Quotes::Spreadsheet;
  auto table = lesson::internal::read_table(
      *text, quotes, options.as_written ? IfSuspect::TakeAsWritten : IfSuspect::Refuse);
  for (const auto& [row, why] : table.warnings.listed) {
    Console::note(fmt::format("warning: row {}: {}", row, why));
    console.json()["warnings"].push_back({{"row", row}, {"message", why}});
  }
  if (table.warnings.left_out > 0) {
    Console::note(fmt::format("warning: {} more are left out", table.warnings.left_out));
    console.json()["warnings_left_out"] = table.warnings.left_out;
  }
  return table;
}

std::string_view without_ending(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string describe(const host::RowError& failed) {
  const std::string place =
      failed.file.empty() ? "" : fmt::format(", {}:{}", text::one_line(failed.file), failed.line);
  return fmt::format("row {}{}", failed.row, place);
}

void write_json(const host::EditReport& report, const LessonOptions& options, Console& console) {
  Json& json = console.json();
  json["done"] = report.done;
  if (!report.held_back.empty()) json["held_back"] = report.held_back;
  for (const auto& [path, lines, diff] : report.changed) {
    if (!options.dry_run) json["written"].push_back(path);
    for (const host::ChangedLine& line : lines) {
      console.append("changes", {{"file", path},
                                 {"line", line.line},
                                 {"before", without_ending(line.before)},
                                 {"after", without_ending(line.after)},
                                 {"reworded", line.reworded}});
    }
  }
  for (const auto& [row, file, line, error] : report.errors.listed) {
    Json entry = {{"row", row}, {"file", nullptr}, {"line", nullptr}};
    if (!file.empty()) entry.update({{"file", file}, {"line", line}});
    entry.update(error_json(error));
    json["errors"].push_back(std::move(entry));
  }
  if (report.errors.left_out > 0) json["left_out"] = report.errors.left_out;
}

void print_report(const host::EditReport& report, const LessonOptions& options,
                  const Console& console) {
  for (const host::ChangedFile& file : report.changed) console.print_exactly(file.diff);
  for (const auto& [path, lines, diff] : report.changed) {
    console.print(fmt::format("{} {}: {}", options.dry_run ? "Would write" : "Wrote",
                              text::one_line(path), console::counted(lines.size(), "line")));
    for (const host::ChangedLine& line : lines) {
      if (line.reworded) {
        console.print(fmt::format("  line {} rewords the right answer", line.line));
      }
    }
  }
  for (const std::string& path : report.done) {
    console.print("Already done: " + text::one_line(path));
  }
  for (const std::string& path : report.held_back) {
    console.print("Held back " + text::one_line(path) +
                  ": it exchanges options, which running the mended table would undo");
  }
  if (report.changed.empty() && report.done.empty() && report.errors.total() == 0) {
    console.print("Nothing to change. The table has no edits.");
  }
  Console::flush();
  for (const host::RowError& failed : report.errors.listed) {
    Console::note(
        fmt::format("{}: {}: {}", describe(failed), name(failed.error.code), failed.error.message));
  }
}

/// LESSON-13
Result<> edit(const LessonOptions& options, Console& console) {
  console.json() = {{"written", Json::array()},
                    {"done", Json::array()},
                    {"changes", Json::array()},
                    {"errors", Json::array()}};
  auto table = load_table(options, console);
  if (!table) return std::unexpected(table.error());
  os::Disk disk;
  const auto report =
      edit_lessons(std::move(*table), options.root.value_or("."),
                   options.dry_run ? host::Writing::DryRun : host::Writing::ForReal, disk);
  if (!report) return std::unexpected(report.error());
  if (console.wants_json()) {
    write_json(*report, options, console);
  } else {
    print_report(*report, options, console);
  }
  if (report->errors.total() == 0) return {};
  const host::RowError first = report->stopped_by.value_or(report->errors.listed.front());
  const std::size_t written = options.dry_run ? 0 : report->changed.size();
  return refuse(first.error.code,
                fmt::format("{}{}, such as at {}{}; {} written",
                            console::counted(report->errors.total(), "problem"),
                            left_out_note(report->errors.left_out), describe(first),
                            console.wants_json() ? " (" + first.error.message + ")" : "",
                            written == 0 ? "nothing" : console::counted(written, "file")));
}

Result<> snapshot(const LessonOptions& options, Console& console) {
  console.json()["snapshots"] = Json::array();
  const auto files = host::lessons_in(options.files);
  if (!files) return std::unexpected(files.error());
  console::Progress progress;
  std::vector<host::Snapshot> taken;
  os::Disk disk;
  Result<> done = take_snapshots(
      *options.snapshots, *files, options.force ? host::IfTaken::Replace : host::IfTaken::Refuse,
      disk, taken,
      [&](std::size_t copied, std::size_t total) { progress.show("Copying", copied, total); });
  progress.clear();
  console.json()["snapshots"] = to_list(taken, [](const host::Snapshot& each) {
    return Json{{"file", each.file.native()}, {"copy", each.copy.native()}};
  });
  for (const host::Snapshot& each : taken) {
    console.print("Saved " + text::one_line(each.copy.native()));
  }
  return done;
}

Result<> restore(const LessonOptions& options, Console& console) {
  const auto ranges = lesson::internal::parse_selection(options.lines);
  if (!ranges) return std::unexpected(ranges.error());
  os::Disk disk;
  const auto restored = host::restore_lesson(
      *options.snapshots, *options.file, *ranges, disk,
      options.force ? lesson::IfRewritten::Restore : lesson::IfRewritten::Refuse);
  if (!restored) return std::unexpected(restored.error());
  console.json()["changed"] = *restored;
  console.print(fmt::format("Restored {} of {}", console::counted(*restored, "line"),
                            text::one_line(*options.file)));
  return {};
}

/// CLI-7 and LESSON-22
Result<> check(const LessonOptions& options, Console& console) {
  console.json()["errors"] = Json::array();
  const auto files = host::lessons_in(options.files);
  if (!files) return std::unexpected(files.error());
  console::Progress progress;
  host::LookalikeNames lookalikes;
  std::optional<Code> first;
  std::uint64_t count = 0;
  const auto report = [&](const std::string& file, const Json& line, const Error& error) {
    first = first.value_or(error.code);
    if (++count > max_listed) return;
    Json entry = {{"file", file}, {"line", line}};
    entry.update(error_json(error));
    console.append("errors", entry);
    progress.clear();
    console.print(fmt::format("{}{}: {}: {}", text::one_line(file),
                              line.is_null() ? "" : ":" + to_text(line), name(error.code),
                              error.message));
    Console::flush();
  };
  for (std::size_t done = 0; const os::Path& file : *files) {
    progress.show("Checking", done++, files->size());
    if (const auto text = host::read_lesson(file)) {
      host::check_lesson(*text,
                         [&](const lesson::Problem& at) { report(file, at.line, at.error); });
    } else {
      report(file, nullptr, lookalikes.explained(text.error(), file));
    }
  }
  progress.clear();
  const std::uint64_t left_out = count - std::min<std::uint64_t>(count, max_listed);
  if (left_out > 0) console.json()["left_out"] = left_out;
  if (first) {
    return refuse(*first, "found " + console::counted(count, "problem") + left_out_note(left_out));
  }
  console.print("No problems in " + console::counted(files->size(), "file") + ".");
  return {};
}

}  // namespace

protocol::Adapter declare_lesson(Command& program) {
  constexpr auto required = Command::Need::Required;
  const auto o = std::make_shared<LessonOptions>();
  Command group = program.group("lesson", "Edit lessons' options safely, and take lines back");
  const auto command = [&](const std::string& name, const std::string& summary,
                           const std::string& example,
                           Result<> (*act)(const LessonOptions&, Console&)) {
    return group.command(name, summary, "plumbline lesson " + name + " " + example,
                         [o, act](Console& console) { return act(*o, console); });
  };
  command("edit", "Apply a table of edits", "corrections.tsv --root course --dry-run", edit)
      .name("table", o->table, "Rows of file, line, old and new", required)
      .name("--root", o->root, "The folder that the table's paths start from",
            Command::Need::Optional)
      .choice("--quotes", o->quotes, {"literal", "spreadsheet"}, "How to read a quoted cell")
      .flag("--as-written", o->as_written, "Use texts that look like a spreadsheet's damage")
      .flag("--dry-run", o->dry_run, "Show a diff, and write nothing");
  command("snapshot", "Keep copies of lessons", "before course", snapshot)
      .name("dir", o->snapshots, "The folder of copies", required)
      .texts("file", o->files, "The lessons to copy, or folders of them", required)
      .flag("--force", o->force, "Replace an earlier copy of the same file");
  command("restore", "Take lines back from a copy", "before course/sums/1.lesson 2,4-5", restore)
      .name("dir", o->snapshots, "The folder of copies", required)
      .name("file", o->file, "The lesson to change", required)
      .text("lines", o->lines, "Such as 3,10-14", required)
      .flag("--force", o->force, "Take back a question that was itself rewritten");
  command("check", "Find option lines that break a rule", "course", check)
      .texts("file", o->files, "The lessons to check, or folders of them", required);
  return protocol::adapter_for<protocol::Lesson>();
}

}  // namespace plumbline::cli
