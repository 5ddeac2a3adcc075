// The whole of `plumbline lesson snapshot`, beside the least that a durable copy can cost.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "support/commands.h"
#include "support/test.h"

namespace plumbline {
namespace {

namespace fs = std::filesystem;

double seconds_to_copy(const os::Path& course, const os::Path& into) {
  const auto start = os::Clock::now();
  for (const auto& entry : fs::recursive_directory_iterator(course)) {
    const os::Path copy = into / entry.path().lexically_relative(course);
    if (entry.is_directory()) {
      fs::create_directories(copy);
      continue;
    }
    fs::copy_file(entry.path(), copy);
    const os::Descriptor file(::open(copy.c_str(), O_RDONLY | O_CLOEXEC));
    EXPECT_TRUE(file.get() >= 0 && ::fsync(file.get()) == 0);
  }
  return std::chrono::duration<double>(os::Clock::now() - start).count();
}

TEST(Snapshot, BesideCopyingAndSyncingEach) {
  covers("LESSON-23");
  const std::size_t count = support::by_profile(500, 1'000, 5'000);
  support::describe_workload(fmt::format(
      "Snapshots: the whole command on {} lessons of 2 kB, 50 to a folder, beside a loop that "
      "copies and syncs each file and syncs no folder. They take turns; the best of three.",
      count));
  support::Folder folder;
  std::string lesson;
  while (lesson.size() < 2'000) lesson += "test: 2 + 2? | 3 | *4 | 5 | 22\n";
  for (std::size_t i = 0; i < count; ++i) {
    folder.write(fmt::format("course/{}/{}.lesson", i / 50, i), lesson);
  }
  double ours = 1e9;
  double bare = 1e9;
  for (const std::string round : {"a", "b", "c"}) {
    bare = std::min(bare, seconds_to_copy(folder / "course", folder / ("copy-" + round)));
    ours = std::min(ours, bench::seconds_of(bench::plumbline_command(
                              {"lesson", "snapshot", folder / round, folder / "course"})));
    EXPECT_EQ(support::contents(folder / (round + "/9/499.lesson")), lesson);
  }
  support::measure("seconds", {{"snapshot", ours}, {"copy", bare}});
  support::figure(
      fmt::format("Lesson: time to snapshot {} lessons, over copying and syncing each", count),
      ours / bare, 2, {"copying and syncing each file"});
}

}  // namespace
}  // namespace plumbline
