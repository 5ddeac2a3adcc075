// Sequences of edits, snapshots, outside changes and restores on real files, with failing calls,
// against the model. A refusal has no effect, and a restore gives back the bytes.
#include <algorithm>
#include <cerrno>
#include <fstream>

#include "lesson/host/edit_files.h"
#include "lesson/host/snapshot.h"
#include "lesson/oracle.h"
#include "support/fuzz.h"
#include "support/mutator.h"

using namespace plumbline;
using oracles::Choices;
using support::Campaign;
namespace fs = std::filesystem;
namespace wire = cases::lesson;

namespace {

/// The last wants the first one's slot.
constexpr std::array lessons = {"u/a", "v/a", "w/u/a"};
constexpr std::array old_texts = {"a", "b", "c", "d", "e", "x"};
constexpr std::array new_texts = {"x", "y", "e", "a", "z", "B", "*f", ""};
constexpr std::array lines = {"test: One? | a | *b | c | d\n", "exam: Two? | a | b | c | d\r\n",
                              "test: One? | e | f | g | h\n", "title: Sums\n",
                              "test: Three? | a | b\n"};

/// At one call it fails, or another program saves the lesson.
struct Mishap : os::Disk {
  std::size_t calls_before = SIZE_MAX;
  std::function<void()> save{};
  bool has_struck = false;
  int renames = 0;

  bool fails() {
    if (calls_before-- != 0) return false;
    has_struck = true;
    if (save) save();
    errno = ENOSPC;
    return !save;
  }
  ssize_t write(int descriptor, std::string_view bytes) override {
    return fails() ? -1 : Disk::write(descriptor, bytes.substr(0, 64));
  }
  int sync(int /*descriptor*/) override { return fails() ? -1 : 0; }
  int rename(const os::Path& from, const os::Path& to) override {
    // A save between the last look and the rename is a stated limit.
    if (save) calls_before = SIZE_MAX;
    if (fails()) return -1;
    ++renames;
    return Disk::rename(from, to);
  }
};

class Course {
 public:
  explicit Course(Choices& choices) : choices_(choices) {
    fs::remove_all(root_ / "s");
    for (const char* lesson : lessons) save(lesson, std::string(lines[0]) + lines[1] + lines[3]);
    if (Mishap none; !choices_.one_in(4)) snapshot(lessons[0], none);
  }

  oracles::Notes notes;

  void step() {
    const std::string lesson = choices_.one_in(3) ? choices_.pick(lessons) : lessons[0];
    const int kind = choices_.pick(std::array{0, 0, 1, 2, 2, 3});
    Mishap disk;
    if (choices_.one_in(4)) disk.calls_before = choices_.up_to(9);
    if (choices_.one_in(3)) disk.save = [&] { save(lesson, files_.at(lesson) + lines[3]); };
    if (kind == 0) edit(lesson, disk);
    if (kind == 1) snapshot(lesson, disk);
    if (kind == 2) restore(lesson, disk);
    if (kind == 3) change_outside(lesson);
    if (disk.has_struck) notes.reach(disk.save ? "a save meanwhile" : "a failing call");
    Campaign::require(on_disk() == files_, "the files are not as the model has them");
  }

 private:
  static std::string slot_of(const std::string& lesson) {
    return "s/" + lesson.substr(lesson.size() - 3);
  }
  static std::string record_of(const std::string& slot) { return slot.substr(0, 4) + ".a.source"; }

  void save(const std::string& name, const std::string& text) {
    fs::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name, std::ios::binary) << text;
    files_[name] = text;
  }

  /// Drafts too. Of a snapshot's record, only that it is there.
  [[nodiscard]] std::map<std::string, std::string> on_disk() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(root_)) {
      const std::string name = entry.path().native().substr(root_.native().size() + 1);
      if (entry.is_directory()) continue;
      all[name] = name.ends_with(".source") ? "" : os::read_file(entry.path(), 1U << 20U).value();
    }
    return all;
  }

  template <class Answer>
  std::optional<std::string> text_after(const cases::Lesson::Operation& operation) {
    oracles::Notes ignored;
    const auto answer = model_.apply(operation, ignored);
    const auto* done = std::get_if<Answer>(&answer);
    return done ? std::optional(done->text) : std::nullopt;
  }

  /// Only the sync of a folder can fail after the rename.
  void expect(const std::string& lesson, const std::optional<std::string>& text, bool succeeded,
              const Mishap& disk) {
    Campaign::require(succeeded == (text && !disk.has_struck), "it was wrongly done or refused");
    if (text && (succeeded || disk.renames > 0)) files_[lesson] = *text;
  }

  void edit(const std::string& lesson, Mishap& disk) {
    wire::Edit wanted{files_.at(lesson), {}};
    lesson::internal::Table table;
    for (std::size_t row = 1, rows = 1 + (choices_.up_to(5) / 4); row <= rows; ++row) {
      const lesson::Edit one{1 + (choices_.up_to(8) % 4), choices_.pick(old_texts),
                             choices_.pick(new_texts)};
      wanted.edits.push_back({one.line, one.old_text, one.new_text});
      table.entries.push_back({row, lesson, one});
    }
    const auto report = edit_lessons(std::move(table), root_, host::Writing::ForReal, disk).value();
    const auto text = text_after<wire::Edited>(wanted);
    if (!report.done.empty()) {
      notes.reach("edits that were done already");
      return Campaign::require(!text || *text == wanted.text, "an edit was wrongly taken for done");
    }
    if (!report.changed.empty()) notes.reach("edited");
    notes.cite(13);
    expect(lesson, text, report.errors.total() == 0, disk);
  }

  void snapshot(const std::string& lesson, Mishap& disk) {
    const std::string slot = slot_of(lesson);
    const std::string text = files_.at(lesson);
    const bool is_forced = choices_.one_in(2);
    const bool is_free = !sources_.contains(slot) || (is_forced && sources_[slot] == lesson);
    std::vector<host::Snapshot> taken;
    const auto done =
        take_snapshots(root_ / "s", {{root_ / lesson}},
                       is_forced ? host::IfTaken::Replace : host::IfTaken::Refuse, disk, taken);
    notes.cite(14);
    Campaign::require(done.has_value() == (is_free && !disk.has_struck),
                      "a snapshot was wrongly taken or refused");
    if (!taken.empty()) {
      files_[slot] = text;
      files_[record_of(slot)];
      sources_[slot] = lesson;
    } else if (disk.renames > 0 && !sources_.contains(slot)) {
      fs::remove(root_ / record_of(slot));  // It goes first, so that no copy is ever without one.
    }
  }

  void restore(const std::string& lesson, Mishap& disk) {
    const std::string slot = slot_of(lesson);
    const bool has_a_copy = sources_.contains(slot) && sources_[slot] == lesson;
    const auto count = static_cast<std::uint64_t>(std::ranges::count(files_.at(lesson), '\n'));
    const bool is_whole = choices_.one_in(2);
    const lesson::LineRange range = is_whole
                                        ? lesson::LineRange{1, count}
                                        : lesson::LineRange{choices_.up_to(4), choices_.up_to(4)};
    const bool is_forced = choices_.one_in(2);
    const auto text =
        has_a_copy
            ? text_after<wire::Restored>(wire::Restore{
                  files_.at(slot), files_.at(lesson), {{range.first, range.last}}, is_forced})
            : std::nullopt;
    const auto done = host::restore_lesson(
        root_ / "s", root_ / lesson, {&range, 1}, disk,
        is_forced ? lesson::IfRewritten::Restore : lesson::IfRewritten::Refuse);
    notes.cite(15);
    expect(lesson, text, done.has_value(), disk);
    if (done.value_or(0) > 0) notes.reach("restored");
    Campaign::require(!done || !is_whole || files_.at(lesson) == files_.at(slot),
                      "a restore did not give back the bytes");
  }

  void change_outside(const std::string& lesson) {
    auto parts = support::split(files_.at(lesson), '\n');
    parts.pop_back();
    std::string_view& line = parts.at(choices_.up_to(parts.size() - 1));
    const std::string_view other = choices_.pick(lines);
    choices_.one_in(2) ? std::swap(line, parts.front())
                       : void(line = other.substr(0, other.size() - 1));
    std::string text = choices_.one_in(8) ? std::string(other) : "";
    for (const std::string_view part : parts) text.append(part) += '\n';
    save(lesson, text);
  }

  Choices& choices_;
  const os::Path& root_ = support::folder_in_memory();
  oracles::Lesson::Model model_;
  /// What each file should hold, and the lesson whose copy each slot has.
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> sources_;
};

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return support::Mutator::mostly_short(data, size, most, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("lesson");
  Choices choices({data, size});
  Course course(choices);
  for (int left = 8; left > 0 && !choices.exhausted(); --left) course.step();
  campaign.add(course.notes);
  return 0;
}
