// Slips that could make a store look new, destroy one, or show it to others.
#include <sys/xattr.h>

#include "os/privacy.h"
#include "store/schema.h"
#include "support.h"
#include "support/restricted.h"

namespace plumbline::checkpoint {
namespace slips_test {
namespace {

namespace fs = std::filesystem;

unsigned mode_of(const std::string& path) {
  return support::restricted::status_of(path).st_mode & 0777U;
}

TEST(Slip, StoreThatWasCutToNothingIsDamagedAndAFreshOrDeletedOneIsNew) {
  covers("CHECKPOINT-16");
  Workplace here = with_flow("main: APPEND");
  here.write("runs.db", "");
  ASSERT_THAT(here.flow(), Succeeds());
  here.write("runs.db", "");  // Another file, so only the lock tells.
  EXPECT_THAT(here.flow(), ExitsWith(Code::StoreDamaged));
  EXPECT_EQ(here.status()["error"]["code"], "StoreDamaged");
  EXPECT_THAT(here.log(), ElementsAre("main:0"));

  fs::remove(here / "runs.db");
  ASSERT_THAT(here.checkpoint({"complete", "a"}), Succeeds());
  ASSERT_FALSE(fs::exists(here / "runs.db-lock"));
  fs::resize_file(here / "runs.db", 0);
  EXPECT_THAT(here.checkpoint({"complete", "b"}), ExitsWith(Code::StoreDamaged));
}

TEST(Slip, StartOfAPathThatNoShellExpandedCreatesNothing) {
  covers("CHECKPOINT-16", "CLI-6");
  const Workplace here;
  ASSERT_THAT(here.checkpoint({"complete", "a"}), Succeeds());
  for (const std::string path : {"~/s.db", "~root/s.db", "$HOME/s.db", "~"}) {
    EXPECT_THAT(here.shell("plumbline checkpoint complete a --run r '--store=" + path + "'"),
                ExitsWith(Code::Usage));
    EXPECT_THAT(here.checkpoint({"export", path}), ExitsWith(Code::Usage));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(here.path()), {}), 1);
  for (const char* path : {"./~/demo.run", "~demo.run"}) {
    EXPECT_THAT(here.checkpoint({"export", path}), Succeeds());
  }
}

TEST(Slip, NoFileIsLostForHavingTheNameOfAStoresJournal) {
  covers("CHECKPOINT-16");
  for (const std::string suffix : {"-journal", "-wal", "-shm", "-lock"}) {
    Workplace here;
    EXPECT_THAT(Store::open(here / ("jobs" + suffix)), IsRefused(Code::Usage));
    for (const std::string& bytes : {golden("runs.db", "version-3"), std::string("My notes")}) {
      fs::remove(here / "jobs");
      const std::string other = here.write("jobs" + suffix, bytes);
      EXPECT_EQ(Store::open(here / "jobs").has_value(), suffix == "-shm" || suffix == "-lock");
      EXPECT_TRUE(support::contents(other) == bytes) << suffix;
      // A release could give a store such a name.
      if (bytes.starts_with("SQLite")) EXPECT_TRUE(Store::open(other)) << suffix;
      fs::remove(other);
    }
  }
}

TEST(Slip, FileWithSuchANameIsKeptWhateverHasTheOtherName) {
  covers("CHECKPOINT-16");
  for (const auto& [mine, other] : {std::pair("-journal", "-wal"), {"-wal", "-journal"}}) {
    for (const std::string bytes : {"", "\xD9\xD5\x05", "\x37\x7F\x06", "Other notes"}) {
      Workplace here;
      here.write(std::string("jobs") + other, bytes);
      const std::string notes = here.write(std::string("jobs") + mine, "My notes");
      EXPECT_THAT(Store::open(here / "jobs"), IsRefused(Code::Usage)) << mine << bytes;
      EXPECT_EQ(support::contents(notes), "My notes");
    }
  }
}

TEST(Slip, ExportOntoAFileThatCannotBeReadLeavesIt) {
  covers("CLI-6");
  support::Folder here;
  const std::string other = here.write("other.db", golden("runs.db"));
  fs::permissions(other, fs::perms{0200});
  support::restricted::without_privileges([&] {
    EXPECT_THAT(os::write_file(other, "a"), IsRefused(Code::Io));
    EXPECT_THAT(os::write_file(other + "-journal", "a"), IsRefused(Code::Io));
  });
  EXPECT_EQ(fs::file_size(other), golden("runs.db").size());
}

TEST(Slip, PathAsLongAsSqliteTakesWorksAndALongerOneIsLimit) {
  covers("CHECKPOINT-16");
  const support::Folder here;
  const std::string folder = here / (std::string(200, 'a') + '/' + std::string(200, 'a') + '/');
  const auto change = [](const std::string& path) {
    auto store = Store::open(path);
    return store ? store->put("demo", {}, Store::IfPresent::Refuse)
                 : std::unexpected(store.error());
  };
  EXPECT_TRUE(change(folder + std::string(504 - folder.size(), 'b')));
  EXPECT_THAT(change(folder + std::string(505 - folder.size(), 'b')), IsRefused(Code::Limit));
  EXPECT_TRUE(change(here / std::string(247, 'b')));
  EXPECT_THAT(change(here / std::string(248, 'b')), IsRefused(Code::Limit));
  EXPECT_THAT(os::write_file(here / std::string(256, 'b'), ""), IsRefused(Code::Limit));
}

TEST(Slip, CorrectionOfAMistypedRunIsRefusedInAStoreThatHoldsAFlow) {
  covers("CHECKPOINT-17");
  for (const char* version : {"version-1", "version-3"}) {
    Workplace here;
    here.write("runs.db", golden("runs.db", version));
    const auto correct = [&](std::vector<std::string> more) {
      more.insert(more.begin(), {"checkpoint", "correct", "refusal", "Stop"});
      return support::run(here.command(more, "dmeo"));
    };
    EXPECT_THAT(correct({}), ExitsWith(Code::UnknownName));
    EXPECT_THAT(correct({"--create"}), Succeeds());
    EXPECT_THAT(correct({}), Succeeds());
  }
}

TEST(Privacy, StoreAndExportAreAsReadableAsTheirOriginalAndNoMore) {
  covers("CHECKPOINT-37");
  const Workplace here = with_flow("main: APPEND");
  const auto mode_after = [&](const std::string& script, const char* file) {
    EXPECT_THAT(here.shell("umask 022; p() { plumbline \"$@\" --run r; }; " + script), Succeeds());
    return mode_of(here / file);
  };
  EXPECT_EQ(mode_after("chmod 644 a.flow; p flow run a.flow --store a.db", "a.db"), 0644U);
  EXPECT_EQ(mode_after("p checkpoint export a.run --store a.db", "a.run"), 0644U);
  EXPECT_EQ(mode_after("chmod 640 a.flow; p flow run a.flow --store a.db", "a.db"), 0640U);
  EXPECT_EQ(mode_after("p checkpoint export a.run --store a.db", "a.run"), 0640U);
  EXPECT_EQ(mode_after("p checkpoint export b.run --store a.db", "b.run"), 0640U);
  EXPECT_EQ(mode_after("p checkpoint import b.run --store b.db", "b.db"), 0640U);
  EXPECT_EQ(mode_after("cat b.run | p checkpoint import /dev/stdin --store c.db", "c.db"), 0600U);
  EXPECT_EQ(mode_after("echo 'm: list \"ls\"' >b.flow; p flow run b.flow --store d.db", "d.db"),
            0600U);
  EXPECT_EQ(mode_after("chmod 664 d.db; p flow run b.flow --store d.db", "d.db"), 0664U);
}

TEST(Privacy, FolderAboveOnlyTheOriginalOrAnotherGroupShutsOthersOut) {
  covers("CHECKPOINT-37");
  support::Folder here;
  const std::string original = here.write("own/a", "");
  fs::permissions(original, fs::perms{0644});
  fs::permissions(here / "own", fs::perms{0710});
  EXPECT_EQ(os::mode_allowed_by(original, here / "own/copy"), os::any_mode);
  EXPECT_EQ(os::mode_allowed_by(original, here / "own2/copy"), 07770U);
  EXPECT_EQ(os::mode_allowed_by(here / "unsaved", here / "copy"), os::any_mode);
  EXPECT_TRUE(os::keep_as_private_as(here / "unsaved", original));
  EXPECT_THAT(os::keep_as_private_as(original, here / "absent"), IsRefused(Code::FileNotFound));
  if (::geteuid() != 0) return;
  const std::string theirs = support::restricted::write_as_another(here, "theirs");
  fs::permissions(theirs, fs::perms{0666});
  EXPECT_EQ(os::mode_allowed_by(theirs, here / "copy"), os::any_mode);
  EXPECT_EQ(os::mode_allowed_by(original, theirs), os::owner_only);
  support::restricted::without_privileges(
      [&] { EXPECT_THAT(os::keep_as_private_as(original, theirs), IsRefused(Code::Io)); });
}

TEST(Privacy, AccessListOrAFoldersGroupIsNotTakenForTheUsualGroup) {
  covers("CHECKPOINT-37");
  support::Folder here;
  // Version 2, and then the owner, one more user, the group, the mask and others.
  const auto give_list = [&](const std::string& path, const char* kind) {
    const std::array<std::uint32_t, 11> list = {2,   0x70001, ~0U, 0x00002, 1,  0x50004,
                                                ~0U, 0x50010, ~0U, 0x50020, ~0U};
    return ::setxattr(path.c_str(), kind, list.data(), sizeof list, 0) == 0;
  };
  const std::string listed = here.write("listed", "");
  if (!give_list(listed, "system.posix_acl_access")) GTEST_SKIP() << "there are no access lists";
  EXPECT_EQ(os::mode_allowed_by(listed, here / "copy"), os::owner_only);
  const std::string original = here.write("for-the-group", "");
  fs::permissions(original, fs::perms{0640});
  EXPECT_EQ(os::mode_allowed_by(original, listed), os::owner_only);
  for (const char* folder : {"inheriting", "shared"}) fs::create_directory(here / folder);
  ASSERT_TRUE(give_list(here / "inheriting", "system.posix_acl_default"));
  EXPECT_EQ(os::mode_allowed_by(original, here / "inheriting/copy"), os::owner_only);
  if (::chown((here / "shared").c_str(), 0, support::restricted::nobody) != 0) return;
  EXPECT_EQ(os::mode_allowed_by(original, here / "shared/copy"), 07770U);
  fs::permissions(here / "shared", fs::perms{02775});
  EXPECT_EQ(os::mode_allowed_by(original, here / "shared/copy"), os::owner_only);
}

}  // namespace
}  // namespace slips_test
}  // namespace plumbline::checkpoint
