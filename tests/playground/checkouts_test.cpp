// A store follows its project to another place on the disk.
#include "playground/host/checkouts.h"

#include "workspace.h"

namespace plumbline::playground::checkouts {
namespace {

namespace fs = std::filesystem;

/// Its texts are short and its files alike, so that nothing but its paths can keep its ids.
class MovedProject : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* name : {"one/src/a.py", "one/src/b.py"}) {
      here_.write(name, "prompt = 'Say hi'");
    }
  }

  /// The ids of the files, each followed by its prompt's.
  std::vector<std::string> scan(const std::string& folder, const std::string& store) {
    const Json report = support::run_plumbline({"playground", "scan", here_ / folder, "--json",
                                                "--store", here_ / store})
                            .json();
    EXPECT_THAT(report["deleted"], IsEmpty());
    std::vector<std::string> ids;
    for (const Json& file : report["files"]) {
      EXPECT_THAT(file["path"], testing::StartsWith(os::real_path(here_ / folder)));
      ids.insert(ids.end(), {file["id"], first_id(file)});
    }
    return ids;
  }

  void copy(const std::string& from, const std::string& to) {
    fs::copy(here_ / from, here_ / to, fs::copy_options::recursive);
  }

  void commit(const std::string& folder) {
    here_.git({"init", "-q", folder});
    here_.git({"-C", folder, "add", "src"});
    here_.git({"-C", folder, "commit", "-qm", folder});
  }

  Workspace here_;
};

TEST_F(MovedProject, CopiedOrMovedWithItsStoreHasTheSameIds) {
  covers("PLAYGROUND-30");
  for (const std::string store : {"/store.db", "/.cache/deep/store.db"}) {
    const auto ids = scan("one", "one" + store);
    ASSERT_EQ(ids.size(), 4U);
    copy("one", "two");
    EXPECT_EQ(scan("two/src", "two" + store), ids);
    fs::rename(here_ / "two", here_ / "three");
    EXPECT_EQ(scan("three", "three" + store), ids);
    fs::remove_all(here_ / "three");
    EXPECT_EQ(scan("one", "one" + store), ids);
  }
}

TEST_F(MovedProject, IsNotFollowedByAStoreThatMovedAlone) {
  covers("PLAYGROUND-30");
  const auto ids = scan("one", "one/store.db");
  fs::rename(here_ / "one/store.db", here_ / "store.db");
  EXPECT_EQ(scan("one", "store.db"), ids);
  fs::create_directory(here_ / "elsewhere");
  fs::rename(here_ / "store.db", here_ / "elsewhere/store.db");
  EXPECT_EQ(scan("one", "elsewhere/store.db"), ids);
}

TEST(MovedStore, TakesAlongJustTheEntriesOfTheFolderThatItWentWith) {
  covers("PLAYGROUND-30");
  using Paths = std::vector<std::string>;
  struct Row {
    std::string old_home;
    const char* home;
    std::vector<os::Path> given;
    Paths before;
    Paths after;
  };
  const std::string deep = "/none/" + std::string(255, 'a');
  for (const Row& row : std::initializer_list<Row>{
           {deep, "/none/b", {"/none/b"}, {deep + "/x", "/none/c/x"}, {"/none/b/x", "/none/c/x"}},
           {"/none/a/p",
            "/none/b/p",
            {"/none/b/p"},
            {"/none/a/p/x", "/none/a/y"},
            {"/none/b/p/x", "/none/a/y"}},
           {"/none/a", "/none/b", {"/none/c"}, {"/none/a/x"}, {"/none/a/x"}},
           {"/none/a",
            "/none/b",
            {"/none/b"},
            {"/none/a/x", "/none/b/x"},
            {"/none/a/x", "/none/b/x"}},
           {"/none/a", "/none/b", {"/none/a", "/none/b"}, {"/none/a/x"}, {"/none/b/x"}},
           {"/none/a/in", "/none/a", {"/none/a"}, {"/none/a/in/x"}, {"/none/a/x"}},
           {"/none/a",
            "/none/a/in",
            {"/none/a/in"},
            {"/none/a/x", "/none/a/in/y"},
            {"/none/a/in/x", "/none/a/in/y"}}}) {
    host::Memory memory{.home = row.old_home};
    for (std::uint64_t slot = 0; const std::string& path : row.before) {
      memory.map.put(Slot{++slot}, {path, path});
    }
    host::follow_project(memory, row.home, row.given);
    Paths after;
    for (const auto& [slot, entry] : memory.map.files()) after.push_back(entry.path);
    EXPECT_EQ(after, row.after) << row.old_home << " to " << row.home;
  }
}

TEST(MovedStore, ThatNeverSaidWhereItWasIsFollowedOnlyIfMostOfItsFilesCameAlong) {
  covers("PLAYGROUND-30");
  struct Row {
    std::uint64_t entries;
    /// The files that are in the new folder.
    std::uint64_t first, last;
    bool is_followed;
    bool has_one_here = false;
  };
  // Only the first 64 are looked for.
  for (const Row& row : std::initializer_list<Row>{{2, 1, 1, false},
                                                   {3, 1, 2, true},
                                                   {3, 1, 3, false, true},
                                                   {258, 32, 64, true},
                                                   {258, 33, 70, false}}) {
    support::Folder here;
    host::Memory memory;
    for (std::uint64_t i = 1; i <= row.entries; ++i) {
      const std::string name = std::to_string(i);
      memory.map.put(Slot{i}, {name, "/none/" + name});
      if (i >= row.first && i <= row.last) here.write(name, "");
    }
    if (row.has_one_here) memory.map.put(Slot{999}, {"own", here / "own"});
    EXPECT_EQ(host::follow_project(memory, here.path(), {&here.path(), 1}).size(),
              row.is_followed ? row.entries : 0)
        << row.first << " to " << row.last << " of " << row.entries;
  }
}

TEST_F(MovedProject, InTwoCheckoutsThatAreScannedTogetherKeepsEachOnesIds) {
  covers("PLAYGROUND-30");
  commit("one");
  here_.git({"clone", "-q", "one", "clone"});
  const auto ids = scan("one", "store.db");
  ASSERT_THAT(here_.run({"scan", "clone", "one"}), Succeeds());
  EXPECT_THAT(scan("clone", "store.db"), testing::Each(Not(testing::AnyOfArray(ids))));
  EXPECT_EQ(scan("one", "store.db"), ids);
}

TEST_F(MovedProject, ThatLeftALinkIsFollowed) {
  covers("PLAYGROUND-30");
  const auto ids = scan("one", "store.db");
  fs::rename(here_ / "one", here_ / "two");
  fs::create_directory_symlink("two", here_ / "one");
  EXPECT_EQ(scan("one", "store.db"), ids);
}

TEST_F(MovedProject, InAWorktreeOrACloneSharesOneStoreButAnotherProjectDoesNot) {
  covers("PLAYGROUND-30");
  copy("one", "other");
  for (const char* folder : {"one", "other"}) commit(folder);
  here_.git({"-C", "one", "worktree", "add", "-q", "../tree"});
  here_.git({"clone", "-q", "one", "clone"});
  const auto ids = scan("one", "store.db");
  for (const char* folder : {"tree", "clone", "one"}) {
    EXPECT_EQ(scan(folder, "store.db"), ids) << folder;
  }
  EXPECT_THAT(scan("other", "store.db"), testing::Each(Not(testing::AnyOfArray(ids))));

  const Json state = Editor(here_).ask("active-change",
                                       {{"path", "tree/src/b.py"}, {"text", "prompt = 'Say hi'"}});
  EXPECT_EQ(state["prompt"]["promptId"], ids.at(3));
}

}  // namespace
}  // namespace plumbline::playground::checkouts
