// The real program, on each disk that a loss of power could leave it.
#include "support.h"
#include "support/crash.h"

namespace plumbline::lesson {
namespace {

namespace crash = support::crash;

/// The command turns `target` from `before` into `after`. If that was cut off, it can be run again.
void expect_survival(const Course& here, const std::vector<std::string>& words,
                     const std::string& target, std::string_view before, std::string_view after) {
  const auto read = [&] { return os::read_file(here / target, 1 << 20).value_or("absent"); };
  crash::expect_survival(crash::trace(here.command(words)), [&](const crash::Moment& moment) {
    if (read() == before && !moment.has_exited) here.run(words);
    if (read() != after) return "it holds " + testing::PrintToString(read());
    const auto ran = here.run({"restore", "s", "u/a", "2"});
    return ran.exit.succeeded() && ran.errors.empty() ? "" : testing::PrintToString(ran);
  });
}

/// The lesson holds `sums`, and so does its copy.
Course with_a_snapshot() {
  Course here;
  here.write("u/a", sums);
  EXPECT_THAT(here.run({"snapshot", "s", "u/a"}), Succeeds());
  return here;
}

TEST(Power, SnapshotInNewFoldersIsWholeOrAbsent) {
  covers("LESSON-16", "CLI-6");
  Course here;
  here.write("u/a", sums);
  expect_survival(here, {"snapshot", "s", "u/a"}, "s/u/a", "absent", sums);
}

TEST(Power, EditedLessonIsOldOrNew) {
  covers("LESSON-16");
  Course here = with_a_snapshot();
  here.write("edits", "u/a,2,22,6");
  expect_survival(here, {"edit", "edits"}, "u/a", sums, mended_sums);
}

TEST(Power, RestoredLessonIsOldOrNew) {
  covers("LESSON-16");
  Course here = with_a_snapshot();
  here.write("u/a", mended_sums);
  expect_survival(here, {"restore", "s", "u/a", "2"}, "u/a", mended_sums, sums);
}

}  // namespace
}  // namespace plumbline::lesson
