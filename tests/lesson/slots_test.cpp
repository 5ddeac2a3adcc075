// Snapshots of two courses, into folders that are reached by several paths and may lie among the
// lessons. The model knows each slot's source by where both really are.
#include "lesson/host/course.h"
#include "support.h"
#include "support/story.h"

namespace plumbline::lesson::slots_test {
namespace {

constexpr std::array lessons = {"a/u/1.lesson", "b/u/1.lesson", "a/u/2.lesson", "b/u/0.lesson",
                                "b/u/3.lesson"};
/// As it is given, and where that is.
constexpr std::array folders = {std::pair("s", "s"), std::pair("a/link", "s"),
                                std::pair("b/link", "s"), std::pair("a", "a"),
                                std::pair("b/..", "")};
constexpr std::array<std::string_view, 2> classes = {"a slot has another's copy",
                                                     "a copy lies among lessons"};

class Slots : public support::Story {
 public:
  using Story::Story;

  void run() {
    std::set<os::Path> all;
    for (const char* name : lessons) all.insert(here_.write(name, sums));
    std::filesystem::create_directory(here_ / "s");
    for (const char* link : {"a/link", "b/link"}) {
      std::filesystem::create_directory_symlink("../s", here_ / link);
    }
    for (int step = 0; step < 8; ++step) {
      const os::Path file = here_ / choices.pick(lessons);
      const auto [given, real] = choices.pick(folders);
      tell(file, given);
      const os::Path slot = here_.path() / real / "u" / file.filename();
      const bool is_taken = sources_.contains(slot) && sources_[slot] != file;
      if (is_taken) notes.reach(classes[0]);
      std::vector<host::Snapshot> taken;
      const Result<> done =
          host::take_snapshots(here_ / given, {{file}}, host::IfTaken::Replace, disk_, taken);
      support::require_equal(done.has_value(), !is_taken && !all.contains(slot), "its success");
      if (done) sources_[slot] = file;
      if (done && real == std::string("a")) notes.reach(classes[1]);
      support::require_equal(
          host::restore_lesson(here_ / given, file, {{{2, 2}}}, disk_).has_value(),
          done.has_value(), "a restore's success");
    }
    const std::vector<os::Path> found = must(host::lessons_in({{here_.path()}}));
    support::require_equal(std::set(found.begin(), found.end()), all, "the list of lessons");
  }

 private:
  Course here_;
  UnsyncedDisk disk_;
  std::map<os::Path, os::Path> sources_;
};

TEST(Slots, BelongToOneFileByWhateverPathAndHideNoLesson) {
  covers("LESSON-14", "LESSON-15", "LESSON-22");
  support::for_all_stories<Slots>({"lesson", classes, support::by_profile(50, 200, 3'000)});
}

}  // namespace
}  // namespace plumbline::lesson::slots_test
