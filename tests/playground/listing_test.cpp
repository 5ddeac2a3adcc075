// Which sources a scan finds under a folder, and in what order.
#include <sys/stat.h>

#include "playground/host/ignore.h"
#include "playground/host/sources.h"
#include "support/test.h"

namespace plumbline::playground::listing {
namespace {

class ListedSources : public testing::Test {
 protected:
  /// By their paths from the top.
  [[nodiscard]] std::vector<std::string> under(const std::string& name = ".") const {
    auto files = must(host::list_sources(std::vector{here_ / name})).files;
    for (std::string& path : files) path.erase(0, top_.native().size() + 1);
    return files;
  }
  void touch(std::initializer_list<std::string> names) {
    for (const std::string& name : names) here_.write(name, "");
  }

  support::Folder here_;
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
  touch({".git/HEAD"});
  EXPECT_THAT(under("src"), IsEmpty());
}

TEST_F(ListedSources, RulesFarAboveCountAndTheFoldersOwnOnlyOnceItIsEntered) {
  covers("PLAYGROUND-19");
  touch({".git/HEAD"});
  here_.write(".gitignore", "a.py");
  EXPECT_FALSE(host::Ignored::above(top_).has((top_ / "a.py").native(), false));
  std::string deep = top_;
  for (int level = 0; level < 256; ++level) deep += "/d";
  EXPECT_TRUE(host::Ignored::above(deep).has(deep + "/a.py", false));
}

TEST_F(ListedSources, RepositoryInsideAnotherStartsAfresh) {
  covers("PLAYGROUND-19");
  touch({".git/HEAD", "a.py", "inner/.git/HEAD", "inner/a.py"});
  here_.write(".gitignore", "a.py");
  EXPECT_THAT(under(), ElementsAre("inner/a.py"));
}

TEST_F(ListedSources, RuleIsAnchoredAtALongPathAndKeepsAnEscapedSpace) {
  covers("PLAYGROUND-19");
  const std::string far = std::string(255, 'd') + "/";
  touch({far + "a.py", far + "b /c.py", far + "b/a.py"});
  here_.write(far + ".gitignore", "/a.py\nb\\  \n");
  EXPECT_THAT(under(), ElementsAre(far + "b/a.py"));
}

TEST_F(ListedSources, PipeInPlaceOfTheRulesIsNotWaitedFor) {
  covers("PLAYGROUND-19");
  touch({"a.py"});
  ASSERT_EQ(::mkfifo((top_ / ".gitignore").c_str(), 0600), 0);
  EXPECT_THAT(under(), ElementsAre("a.py"));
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
