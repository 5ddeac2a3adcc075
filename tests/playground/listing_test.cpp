// Which sources a scan finds under a folder, and in what order.
#include "playground/host/listing.h"

#include <sys/stat.h>

#include "playground/host/sources.h"
#include "support/restricted.h"
#include "workspace.h"

namespace plumbline::playground::listing {
namespace {

class ListedSources : public testing::Test {
 protected:
  /// By their paths from the top.
  [[nodiscard]] std::vector<std::string> under(
      const std::string& name = ".", const std::vector<std::string>& excluded = {}) const {
    auto files = must(host::list_sources(std::vector{here_ / name}, excluded)).files;
    for (std::string& path : files) path.erase(0, top_.native().size() + 1);
    return files;
  }
  void touch(std::initializer_list<std::string> names) {
    for (const std::string& name : names) here_.write(name, "");
  }

  Workspace here_;
  os::Path top_ = os::real_path(here_.path());
};

TEST_F(ListedSources, NameComesBeforeThoseThatStartWithIt) {
  covers("PLAYGROUND-19");
  touch({"a.js", "a.jsx/b.py", "c.pyi", "c.py"});
  EXPECT_THAT(under(), ElementsAre("a.js", "a.jsx/b.py", "c.py", "c.pyi"));
}

TEST_F(ListedSources, RulesAboveTheFolderCountOnlyInARepository) {
  covers("PLAYGROUND-19");
  touch({"src/a.py"});
  here_.write(".gitignore", "a.py");
  bool is_in_a_repository = false;
  for (os::Path above = top_; above.has_relative_path();) {
    above = above.parent_path();
    is_in_a_repository |= std::filesystem::exists(above / ".git");
  }
  EXPECT_EQ(under("src").empty(), is_in_a_repository);
  EXPECT_THAT(under(), IsEmpty());
  here_.git({"init", "-q"});
  EXPECT_THAT(under("src"), IsEmpty());
}

TEST_F(ListedSources, RepositoryInsideAnotherStartsAfresh) {
  covers("PLAYGROUND-19");
  touch({"a.py", "inner/a.py"});
  for (const char* folder : {".", "inner"}) here_.git({"init", "-q", folder});
  here_.write(".gitignore", "a.py");
  EXPECT_THAT(under(), ElementsAre("inner/a.py"));
}

TEST_F(ListedSources, AreWhatGitDoesNotIgnoreByAnyOfItsRules) {
  covers("PLAYGROUND-19");
  touch({"tracked.gen.py", "made.gen.py", "private.py", "mine.py", "UPPER.py", "out/a.py", "é.py"});
  here_.git({"init", "-q"});
  here_.git({"add", "tracked.gen.py"});
  here_.write(".gitignore", "\uFEFF*.gen.py\r\nupper.py\r\nout/\r\n");
  here_.write(".git/info/exclude", "private.py\n");
  here_.git({"config", "core.excludesFile", here_.write("global", "mine.py\n")});
  here_.git({"config", "core.ignoreCase", "true"});
  EXPECT_THAT(under(), ElementsAre("tracked.gen.py", "é.py"));
  EXPECT_THAT(under("out"), ElementsAre("out/a.py"));
}

TEST_F(ListedSources, CheckoutCannotMakeGitStartAProgram) {
  covers("PLAYGROUND-19");
  touch({"a.py"});
  here_.git({"init", "-q"});
  here_.git({"add", "a.py"});
  here_.git({"config", "core.fsmonitor", "touch started #"});
  EXPECT_THAT(under(), ElementsAre("a.py"));
  EXPECT_FALSE(std::filesystem::exists(top_ / "started"));
}

TEST_F(ListedSources, AreRefusedIfGitIsNeededAndMissingOrFails) {
  covers("PLAYGROUND-19");
  touch({"a.py", ".gitignore"});
  os::Command scan = here_.command({"scan", "."});
  scan.environment["TMPDIR"] = "/proc";  // Not even root can make a folder there.
  const support::Ran ran = support::run(scan);
  EXPECT_THAT(ran, ExitsWith(Code::FileNotFound));
  EXPECT_THAT(ran.errors, HasSubstr("create a folder in"));
  scan.environment = {{"PATH", here_ / "bin"}};
  EXPECT_THAT(support::run(scan).errors, HasSubstr("install it"));
  std::filesystem::permissions(here_.write("bin/git", "#!/bin/sh\nexit 1"),
                               std::filesystem::perms::owner_all);
  EXPECT_THAT(support::run(scan), ExitsWith(Code::CommandFailed));
  here_.write("bin/git", "#!/bin/sh\nPATH=/bin:/usr/bin; head -c 70000000 /dev/zero");
  EXPECT_THAT(support::run(scan), ExitsWith(Code::Limit));
}

TEST_F(ListedSources, LeaveOutWhatAGlobNames) {
  covers("PLAYGROUND-19");
  touch({"a.py", "src/a.test.ts", "src/tests/b.py", "tests/c.py"});
  using Names = std::vector<std::string>;
  for (const auto& [glob, left] : std::vector<std::pair<std::string, Names>>{
           {"tests", {"a.py", "src/a.test.ts"}},
           {"tests/", {"a.py", "src/a.test.ts"}},
           {"**/tests/**", {"a.py", "src/a.test.ts"}},
           {"*.test.ts", {"a.py", "src/tests/b.py", "tests/c.py"}},
           {"s*.py", {"a.py", "src/a.test.ts", "src/tests/b.py", "tests/c.py"}},
           {"./src/*", {"a.py", "tests/c.py"}},
           {top_ / "tests", {"a.py", "src/a.test.ts", "src/tests/b.py"}}}) {
    EXPECT_EQ(under(".", {glob}), left) << glob;
  }
  EXPECT_THAT(under("a.py", {"a.*"}), IsEmpty());
}

TEST_F(ListedSources, InOtherLanguagesAreCountedByExtension) {
  covers("PLAYGROUND-19");
  touch({"a.ipynb", "b/c.IPYNB", "d.vue", "e.png", "f.py"});
  EXPECT_EQ(here_.run({"scan", ".", "--json"}).json()["unread"],
            Json({{".ipynb", 2}, {".vue", 1}}));
  EXPECT_THAT(here_.run({"scan", "."}).output, HasSubstr("2 .ipynb, 1 .vue"));
}

TEST_F(ListedSources, PipeInPlaceOfTheRulesIsNotWaitedFor) {
  covers("PLAYGROUND-19");
  touch({"a.py"});
  ASSERT_EQ(::mkfifo((top_ / ".gitignore").c_str(), 0600), 0);
  EXPECT_THAT(under(), ElementsAre("a.py"));
}

TEST_F(ListedSources, FolderThatMayNotBeReadIsNamedThoughGitOmitsItAndItsFilesAreNotGone) {
  covers("PLAYGROUND-19", "PLAYGROUND-30");
  here_.git({"init", "-q"});
  std::filesystem::create_directory(top_ / "closed");
  std::filesystem::permissions(top_ / "closed", std::filesystem::perms::none);
  support::restricted::without_privileges([&] {
    EXPECT_EQ(must(host::list_sources(std::vector{top_.native()})).skipped.size(), 1U);
    EXPECT_FALSE(host::is_gone(top_ / "closed/a.py"));
  });
  std::filesystem::permissions(top_ / "closed", std::filesystem::perms::owner_all);
  EXPECT_TRUE(host::is_gone(top_ / "closed/a.py"));
}

TEST_F(ListedSources, FolderThatCannotBeListedIsNamedAndTheRestAreFound) {
  covers("PLAYGROUND-19");
  // Permissions would not stop root. A path over the system's limit does, and takes two halves.
  std::string half;
  for (int level = 0; level < 10; ++level) half += "/" + std::string(250, 'd');
  touch({"a.py", "upper" + half + "/x", "lower" + half + "/b.py"});
  const os::Path joined = top_ / ("upper" + half) / "lower";
  std::filesystem::rename(top_ / "lower", joined);
  const auto found = host::list_sources(std::vector{top_.native()});
  std::filesystem::rename(joined, top_ / "lower");
  ASSERT_TRUE(found);
  EXPECT_THAT(found->files, ElementsAre((top_ / "a.py").native()));
  ASSERT_EQ(found->skipped.size(), 1U);
  EXPECT_TRUE(found->skipped[0].path.native().starts_with(joined.native()));
  EXPECT_THAT(found->skipped[0].why.message, HasSubstr("list"));
}

}  // namespace
}  // namespace plumbline::playground::listing
