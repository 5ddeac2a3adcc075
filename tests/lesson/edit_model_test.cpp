// Generated tables on a folder of lessons, against a model of which files may change.
#include "lesson/host/edit_files.h"
#include "lesson/oracle.h"
#include "support.h"

namespace plumbline::lesson {
namespace {

namespace fs = std::filesystem;
namespace spec = cases::lesson;
using oracles::Choices;
using oracles::Notes;

const std::string original = "test: ? | a | *b | c | d\r\nexam: ? | b | a | d | c\ntitle: x";

/// A path as a table may give it, and the lesson that it is or the code that it gets.
struct Name {
  std::string_view path;
  std::string_view meaning;
};
constexpr std::array<Name, 7> lessons = {{{"one", "one"},
                                          {"u/two", "u/two"},
                                          {"u/three", "u/three"},
                                          {"./one", "one"},
                                          {"link", "u/two"},
                                          {"u/../one", "one"},
                                          {"../root/u/three", "u/three"}}};
constexpr std::array<Name, 5> mistakes = {{{"absent", "FileNotFound"},
                                           {"u", "FileNotFound"},
                                           {"../other", "OutsideRoot"},
                                           {"out", "OutsideRoot"},
                                           {"one\ttwo", "Syntax"}}};

/// Rows by the lesson that they name.
struct Group {
  std::string file;
  std::vector<std::size_t> rows;
  std::vector<spec::Replacement> edits;
};

struct Plan {
  std::string table;
  std::vector<Group> groups;
  std::map<std::size_t, std::string> errors;
  std::size_t stopping_row = 0;
  std::vector<std::string> done;
  /// Each lesson that no refusal of its own holds back, and that changes, with its new text.
  std::vector<std::pair<std::string, std::string>> changed;
};

void add_row(Plan& plan, std::size_t row, Choices& choices, Notes& notes) {
  const bool mistaken = choices.one_in(12);
  const Name name = mistaken ? choices.pick(mistakes) : choices.pick(lessons);
  auto group = std::ranges::find(plan.groups, name.meaning, &Group::file);
  spec::Replacement edit{choices.pick(std::array{1U, 2U, 1U, 2U, 1U, 2U, 3U, 4U}),
                         choices.pick(std::array{"a", "b", "c", "d"}),
                         "new " + std::to_string(row)};
  if (group != plan.groups.end() && choices.one_in(2)) {
    const spec::Replacement& last = group->edits.back();
    edit = {last.line, last.new_text, last.old_text};
  }
  plan.table += std::string(name.path) + "\t" + std::to_string(edit.line) + "\t" + edit.old_text +
                "\t" + edit.new_text + "\n";
  if (mistaken) {
    notes.reach(name.meaning);
    plan.errors[row] = name.meaning;
    if (plan.stopping_row == 0) plan.stopping_row = row;
    return;
  }
  if (group == plan.groups.end()) {
    group = plan.groups.insert(group, {std::string(name.meaning), {}, {}});
  } else if (name.path != name.meaning) {
    notes.reach("a lesson under another name");
  }
  group->rows.push_back(row);
  group->edits.push_back(edit);
}

Plan draw_plan(Choices& choices, Notes& notes) {
  // With a header, a malformed first row cannot be taken for a title.
  Plan plan;
  plan.table = "file\tline\told\tnew\n";
  const std::size_t last_row = 2 + choices.up_to(5);
  for (std::size_t row = 2; row <= last_row; ++row) add_row(plan, row, choices, notes);
  for (const Group& group : plan.groups) {
    Notes unused;  // The edits are too plain to be evidence for their own checks.
    const auto answer = oracles::Lesson::Model().apply(spec::Edit{original, group.edits}, unused);
    const auto* edited = std::get_if<spec::Edited>(&answer);
    if ((edited == nullptr || edited->text == original) &&
        oracles::lesson::has_edits({original, group.edits})) {
      notes.reach("already done");
      plan.done.push_back(group.file);
    } else if (const auto* refused = std::get_if<spec::NotEdited>(&answer)) {
      for (const auto& [edit, code] : refused->errors) plan.errors[group.rows[edit]] = code;
    } else {
      plan.changed.emplace_back(group.file, edited->text);
    }
  }
  return plan;
}

bool reports(const host::EditReport& report, const Plan& plan) {
  const auto same_error = [](const host::RowError& actual, const auto& expected) {
    return actual.row == expected.first && name(actual.error.code) == expected.second;
  };
  const auto same_file = [](const host::ChangedFile& actual, const auto& expected) {
    return actual.path == expected.first;
  };
  return std::ranges::equal(report.errors.listed, plan.errors, same_error) &&
         (report.stopped_by ? report.stopped_by->row : 0) == plan.stopping_row &&
         report.done == plan.done && std::ranges::equal(report.changed, plan.changed, same_file);
}

std::string table_against_the_model(Choices& choices, Notes& notes) {
  Course here;
  for (const char* file : {"root/one", "root/u/two", "root/u/three", "other"}) {
    here.write(file, original);
  }
  fs::create_symlink("u/two", here / "root/link");
  fs::create_symlink("../other", here / "root/out");
  auto before = here.state();

  const bool dry = choices.one_in(4);
  Plan plan = draw_plan(choices, notes);
  if (plan.stopping_row != 0) {
    if (!plan.changed.empty()) notes.reach("sound edits stopped");
    plan.changed.clear();
  }
  if (!plan.changed.empty()) {
    notes.reach(dry ? "dry run" : "written");
    if (!plan.errors.empty()) notes.reach("only some lessons held back");
  }
  UnsyncedDisk disk;
  const auto report =
      must(edit_lessons(internal::read_table(plan.table, {}), here / "root",
                        dry ? host::Writing::DryRun : host::Writing::ForReal, disk));
  if (!reports(report, plan)) return "the report is wrong for\n" + plan.table;

  if (dry) plan.changed.clear();
  auto after = here.state();
  for (const auto& [file, text] : plan.changed) {
    const os::Path path = "root/" + file;
    if (here.read(path) != text) return file + " is wrong after\n" + plan.table;
    for (const os::Path& touched : {path, path.parent_path()}) before[touched] = after[touched];
  }
  return after == before ? "" : "something else was touched by\n" + plan.table;
}

TEST(Edit, GeneratedTablesTouchOnlyTheLessonsThatTheModelWrites) {
  covers("LESSON-13", "LESSON-17", "LESSON-24");
  const std::vector<std::string_view> classes = {"written",
                                                 "dry run",
                                                 "only some lessons held back",
                                                 "sound edits stopped",
                                                 "already done",
                                                 "a lesson under another name",
                                                 "FileNotFound",
                                                 "OutsideRoot",
                                                 "Syntax"};
  support::for_all({"lesson", classes, support::by_profile(250, 500, 2'500)},
                   table_against_the_model);
}

}  // namespace
}  // namespace plumbline::lesson
