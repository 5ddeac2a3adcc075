// The files that an export, or a reader's copy of a store, is written to.
#include <fcntl.h>

#include "support.h"
#include "support/restricted.h"

namespace plumbline::checkpoint {
namespace writing_files_test {
namespace {

namespace fs = std::filesystem;
using support::contents;

std::string stream_of(const os::Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

Result<> with_failing_syncs(const std::function<Result<>()>& work) {
  Result<> result;
  support::restricted::with_failing(SYS_fsync, EIO, [&] { result = work(); });
  support::count_failed_calls(1);
  return result;
}

TEST(WritingFiles, FileInAFolderNamedFdIsAnOrdinaryOne) {
  covers("CLI-6");
  const support::Folder folder;
  must(os::write_file(folder / "fd/1", "old", os::IfExists::Refuse));
  must(os::write_file(folder / "fd/1", "new"));
  EXPECT_EQ(contents(folder / "fd/1"), "new");
}

TEST(WritingFiles, AsManyLinksAreFollowedAsTheSystemWould) {
  covers("CLI-6");
  const support::Folder folder;
  for (int i = 1; i <= 41; ++i) {
    fs::create_symlink(std::to_string(i - 1), folder / std::to_string(i));
  }
  EXPECT_THAT(os::write_file(folder / "41", "too far"), IsRefused(Code::Io));
  must(os::write_file(folder / "40", "new"));
  EXPECT_EQ(contents(folder / "0"), "new");
}

TEST(WritingFiles, StoreThatIsNotThereYetIsKnownByItsNames) {
  covers("CLI-6", "CHECKPOINT-18");
  const support::Folder folder;
  const std::string store = folder / (std::string(240, 'a') + "/runs.db");
  for (const char* suffix : {"", "-journal", "-wal", "-shm", "-lock"}) {
    EXPECT_TRUE(os::is_or_is_beside(store + suffix, store)) << suffix;
  }
  EXPECT_FALSE(os::is_or_is_beside(store + "-copy", store));
  EXPECT_FALSE(os::is_or_is_beside("/proc/version", store));
}

TEST(WritingFiles, StreamThatCannotBeWrittenOrSyncedIsIo) {
  covers("CLI-6");
  support::Folder folder;
  const std::string path = folder.write("out", "");
  const os::Descriptor to_read(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const os::Descriptor to_write(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  EXPECT_THAT(os::write_file(stream_of(to_read), "a"), IsRefused(Code::Io));
  EXPECT_THAT(os::write_file("/proc/self/fd/none", "a"), IsRefused(Code::Io));
  EXPECT_THAT(with_failing_syncs([&] { return os::write_file(stream_of(to_write), "a"); }),
              IsRefused(Code::Io));
}

TEST(WritingFiles, WorksWithStandardInputClosed) {
  covers("CLI-6");
  support::Folder folder;
  const os::Descriptor out(::open(folder.write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
  support::restricted::with_input_closed([&] {
    EXPECT_TRUE(os::write_file(stream_of(out), "a"));
    EXPECT_TRUE(os::AppendFile::create(folder / "new"));
  });
}

TEST(GrowingFile, IsMadeWithItsFoldersButNeverOverAnother) {
  covers("CLI-6");
  const support::Folder folder;
  const std::string path = folder / "new/file";
  os::AppendFile file = must(os::AppendFile::create(path));
  must(file.append("a"));
  EXPECT_TRUE(file.sync());
  EXPECT_THAT(os::AppendFile::create(path), IsRefused(Code::Io));
  const auto under_a_file = os::AppendFile::create(path + "/a/b");
  ASSERT_THAT(under_a_file, IsRefused(Code::Io));
  EXPECT_THAT(under_a_file.error().message, HasSubstr("cannot create the folder"));
  EXPECT_THAT(os::write_file(path + "/a/b", "b"), IsRefused(Code::Io));
  EXPECT_EQ(contents(path), "a");
}

TEST(GrowingFile, SyncThatFailsIsIoAndNamesTheFile) {
  covers("CLI-6");
  const support::Folder folder;
  os::AppendFile file = must(os::AppendFile::create(folder / "grown"));
  const Result<> synced = with_failing_syncs([&] { return file.sync(); });
  ASSERT_THAT(synced, IsRefused(Code::Io));
  EXPECT_THAT(synced.error().message, HasSubstr("grown'"));
}

}  // namespace
}  // namespace writing_files_test
}  // namespace plumbline::checkpoint
