#include <csignal>

#include <fcntl.h>
#include <sys/file.h>

#include "os/process.h"
#include "plumbline/internal/text.h"
#include "support/test.h"

namespace plumbline::os {
namespace {

constexpr std::chrono::seconds patience(30);

TEST(File, AtTheLimitIsReadAndOneBytePastItIsNot) {
  covers("CLI-2");
  support::Folder folder;
  const std::string path = folder.write("file", "12345");
  EXPECT_EQ(must(read_file(path, 5)), "12345");
  EXPECT_THAT(read_file(path, 4), IsRefused(Code::Limit));
}

TEST(Process, ReportsStatusSignalAndStreams) {
  covers("CLI-4");
  const Finished finished =
      must(run({{"sh", "-c", "cat; echo $WHO >&2; exit 3"}, {{"WHO", "me"}}}, patience, "in"));
  EXPECT_EQ(finished.exit.status, 3);
  EXPECT_EQ(finished.output, "in");
  EXPECT_EQ(finished.errors, "me\n");
  EXPECT_EQ(must(run({{"sh", "-c", "kill -9 $$"}}, patience)).exit.signal, 9);
  EXPECT_THAT(run({{"/no/such/program"}}, patience), IsRefused(Code::CommandFailed));
}

TEST(Process, OutputIsWholeUpToTheLimitAndPastItOnlyItsEndIsKept) {
  covers("CLI-4");
  for (const std::size_t size : {kept_bytes, kept_bytes + 1, (2 * kept_bytes) - 1}) {
    const Finished finished =
        must(run({{"sh", "-c", "head -c $0 /dev/zero; echo", std::to_string(size - 1)}}, patience));
    EXPECT_EQ(finished.is_cut, size > kept_bytes);
    EXPECT_LE(finished.output.size(), kept_bytes);
    EXPECT_GE(finished.output.size(), finished.is_cut ? kept_bytes / 2 : size);
    EXPECT_EQ(finished.output.back(), '\n');
  }
}

TEST(File, IsWrittenThroughADanglingLinkButNotALoopOrAFolder) {
  covers("CLI-6");
  support::Folder folder;
  std::filesystem::create_symlink("new/file", folder / "link");
  must(write_file(folder / "link", "bytes"));
  EXPECT_EQ(support::contents(folder / "new/file"), "bytes");
  EXPECT_THAT(write_file(folder / "link", "more", IfExists::Refuse), IsRefused(Code::Io));
  std::filesystem::create_symlink("loop", folder / "loop");
  for (const char* name : {"loop", "new", "absent/", "new/file/below"}) {
    EXPECT_THAT(write_file(folder / name, "bytes"), IsRefused(Code::Io)) << name;
  }
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 4);
  EXPECT_TRUE(write_file(folder / std::string(255, 'n'), "the longest name"));
}

TEST(File, ThatIsReplacedKeepsItsModeAndLeavesNoDraft) {
  covers("CLI-6");
  namespace fs = std::filesystem;
  support::Folder folder;
  const std::string path = folder.write("file", "old");
  fs::permissions(path, fs::perms::owner_all);
  must(write_file(path, "new"));
  EXPECT_EQ(support::contents(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Process, MayBeAScriptWithNoInterpreterLine) {
  covers("CLI-4");
  support::Folder folder;
  const std::string script = folder.write("script", R"(echo "$1")");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  EXPECT_EQ(must(run({{script, "two words"}}, patience)).output, "two words\n");
}

TEST(Process, LeavesTheHostsHandlerOfSigchldInPlace) {
  covers("CLI-4");
  void (*const handler)(int) = [](int) {};
  const auto before = std::signal(SIGCHLD, handler);
  EXPECT_EQ(must(run({{"sh", "-c", "exit 3"}}, patience)).exit.status, 3);
  EXPECT_EQ(std::signal(SIGCHLD, before), handler);
}

TEST(Process, ThatHangsIsKilledAtItsDeadline) {
  covers("CLI-4");
  EXPECT_TRUE(must(run({{"sleep", "600"}}, std::chrono::milliseconds(50))).exit.timed_out);
}

TEST(Process, ThatReadsNothingRaisesNoSignalHere) {
  covers("CLI-4");
  EXPECT_TRUE(
      must(run({{"true"}}, patience, std::string(std::size_t{1} << 22U, 'x'))).exit.succeeded());
}

TEST(Process, LeavesNoDescendantBehind) {
  covers("CLI-4");
  const support::Folder folder;
  const std::string lock = folder / "lock";
  {
    Child child = must(
        Child::start({{"sh", "-c", R"(flock "$0" sh -c 'echo held; sleep 600' & wait)", lock}}));
    ASSERT_EQ(must(child.read_line(Clock::now() + patience)), "held");
    ASSERT_FALSE(must(run({{"flock", "--nonblock", lock, "true"}}, patience)).exit.succeeded());
  }
  EXPECT_TRUE(must(run({{"flock", lock, "true"}}, patience)).exit.succeeded());
}

TEST(Process, DescendantThatIsSlowToDieHasEndedWhenItsGroupIsGone) {
  covers("CLI-4");
  const support::Folder folder;
  const std::string lock = folder / "lock";
  // Its memory is given back before its files are closed, which takes some milliseconds.
  const std::string script =
      R"(exec 9>"$0"; flock 9; (dd if=/dev/zero bs=256M | (head -c 1; echo; sleep 600)) & wait)";
  {
    Child child = must(Child::start({{"sh", "-c", script, lock}}));
    must(child.read_line(Clock::now() + patience));
  }
  const Descriptor file(::open(lock.c_str(), O_RDONLY | O_CLOEXEC));
  EXPECT_EQ(::flock(file.get(), LOCK_EX | LOCK_NB), 0);
}

TEST(Shell, QuotedWordComesBackAsItWas) {
  covers("CLI-3");
  for (const std::string word : {"plain", "", "two words", "it's", "$(echo no) `echo no` \\ \"",
                                 "a\nb", "*", "~", "ends\n\n", "\r\t\x1b\xff", "\xC2\x85"}) {
    EXPECT_EQ(must(run({{"sh", "-c", "printf '[%s]' " + shell_word(word)}}, patience)).output,
              "[" + word + "]");
    EXPECT_EQ(text::one_line(shell_word(word)), shell_word(word));
  }
}

}  // namespace
}  // namespace plumbline::os
