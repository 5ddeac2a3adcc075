// Pairing files with entries: each step against the next, the tie-breaks, and the bounds on work.
#include "playground/core/pairing.h"

#include <random>

#include "playground/core/named_match.h"
#include "support/test.h"

namespace plumbline::playground::pairing_steps {
namespace {

using Strings = std::vector<std::string>;

Scanned scanned(const std::string& path, const Strings& texts) {
  Scanned file{path, "source of " + path, {}};
  for (const std::string& text : texts) file.literals.push_back({.content = text});
  return file;
}

struct Project {
  /// Returns its note. It is gone unless a file is at its path.
  Note& had(const std::string& path, const Strings& texts) {
    const Slot slot{map.files().size() + 1};
    File entry{path, path};
    for (const std::string& text : texts) entry.prompts.push_back({"id", text});
    map.put(slot, std::move(entry));
    return notes[slot] = scanned(path, texts).note();
  }
  Scanned& has(const std::string& path, const Strings& texts) {
    return files.emplace_back(scanned(path, texts));
  }

  /// The path of each file's entry, or "" if it is new.
  Strings paired() {
    std::set<Slot> gone = find_gone(map, [](const std::string&) { return true; });
    for (const auto& file : files) gone.erase(map.find(file.path).value_or(Slot{}));
    progress.clear();
    pairings = pair_files(
        map, notes, files, [&](const Map&) -> const std::set<Slot>& { return gone; },
        [&](std::size_t count) { progress.push_back(count); });
    Strings paths;
    for (const auto& one : pairings) {
      paths.push_back(one.match ? map.files().at(one.match->slot).path : "");
    }
    return paths;
  }

  /// How many different entries were taken.
  std::size_t count_paired() {
    const Strings paths = paired();
    std::set<std::string> distinct(paths.begin(), paths.end());
    distinct.erase("");
    return distinct.size();
  }

  Map map;
  Notes notes;
  std::vector<Scanned> files;
  std::vector<Pairing> pairings;
  /// It is told once for each comparison.
  std::vector<std::size_t> progress;
};

/// Far from that of any other number.
std::string word(std::size_t number) {
  std::minstd_rand letters((number + 1) * 7919);
  std::string text;
  while (text.size() < 24) text += static_cast<char>('a' + (letters() % 26));
  return text;
}

/// The better is in turn first and last, and the other always has the file's name.
void expect_better(const Strings& file, const Strings& better, const Strings& worse) {
  for (const std::string path : {"/a/far.py", "/z/far.py"}) {
    Project project;
    project.had("/m/x.py", worse);
    project.had(path, better);
    project.has("/n/x.py", file);
    EXPECT_THAT(project.paired(), ElementsAre(path));
  }
}

TEST(PairingOrder, IsTheNearerPromptsAndOnlyThenThePath) {
  covers("PLAYGROUND-26");
  expect_better({"aaaa", "bbbb"}, {"aaa.", "bbb."}, {"aaaa"});
  expect_better({"aaaa", "bbbb"}, {"aaaa"}, {"aaa.", "bbb.", "cccc", "dddd"});
}

TEST(PairingOrder, LeavesEqualMeansToThePathWhateverTheOrderOfTheirTerms) {
  covers("PLAYGROUND-26");
  const Strings rising = {"aaaaaaa...", "bbbbbbbb..", "ccccccccc."};
  const Strings falling = {"aaaaaaaaa.", "bbbbbbbb..", "ccccccc..."};
  for (const bool is_rising : {false, true}) {
    Project project;
    project.had("/a/y.py", is_rising ? falling : rising);
    project.had("/a/x.py", is_rising ? rising : falling);
    project.has("/b/x.py", {"aaaaaaaaaa", "bbbbbbbbbb", "cccccccccc"});
    EXPECT_THAT(project.paired(), ElementsAre("/a/x.py"));
  }
}

TEST(PairingOrder, CountsSharedFoldersInAnyOrder) {
  covers("PLAYGROUND-26");
  Project project;
  project.had("/a/bb/x.py", {"text"});
  project.had("/b/a/x.py", {"text"});
  project.has("/a/b/x.py", {"text"});
  EXPECT_THAT(project.paired(), ElementsAre("/b/a/x.py"));
}

TEST(OwnEntry, ThatWasDeletedComesBackBeforeABetterScoreIsSought) {
  covers("PLAYGROUND-26");
  Project project;
  project.had("/x.py", {"aaaa", "bbbb"}).is_deleted = true;
  project.had("/y.py", {"aaaa", "bbbb", "ccc."});
  project.has("/x.py", {"aaaa", "bbbb", "cccc"});
  EXPECT_THAT(project.paired(), ElementsAre("/x.py"));
}

TEST(GoneEntryWithNoNote, GoesToTheFileThatHasWhatItCouldHold) {
  covers("PLAYGROUND-25", "PLAYGROUND-26");
  Project project;
  project.had("/a/x.py", {"Hi"}) = {};
  project.has("/c/x.py", {"Hi {some_long_name}"}).literals[0].narrow_content = "Hi";
  EXPECT_THAT(project.paired(), ElementsAre("/a/x.py"));
}

TEST(DeletedEntryWithNoLines, NeedsAllOfItsPromptsAndItsName) {
  covers("PLAYGROUND-26");
  Project project;
  for (const char* path : {"/a/x.py", "/a/y.py", "/a/z.py"}) {
    project.had(path, {path}).is_deleted = true;
  }
  project.has("/b/x.py", {"/a/x.py"});
  project.has("/b/y.py", {"/a/y.py."});
  project.has("/b/w.py", {"/a/z.py"});
  EXPECT_THAT(project.paired(), ElementsAre("/a/x.py", "", ""));
}

TEST(GoneEntryWithNoNote, NeedsOnePromptThatMatchesHoweverManyAreNew) {
  covers("PLAYGROUND-25", "PLAYGROUND-26");
  Project project;
  project.had("/empty.py", {}) = {};
  project.had("/old.py", {"aaa."}) = {};
  project.has("/new.py", {"aaaa", "bbbb", "cccc"});
  project.has("/other.py", {"dddd"});
  EXPECT_THAT(project.paired(), ElementsAre("/old.py", ""));
}

TEST(PairingProgress, CountsSettledFilesAndNoPairIsComparedTwiceOrInVain) {
  covers("PLAYGROUND-19", "PLAYGROUND-23");
  Project project;
  project.had("/kept.py", {"kkkk"});
  project.had("/a.py", {"aaa."});
  project.had("/b.py", {"bbbb"});
  project.had("/too_many.py", {"aaaa", "cccc", "dddd"});
  project.has("/kept.py", {"kkkk"});
  project.has("/x.py", {"aaaa"});
  project.has("/y.py", {"cccc"});
  EXPECT_THAT(project.paired(), ElementsAre("/kept.py", "/a.py", ""));
  EXPECT_THAT(project.progress, ElementsAre(0, 1, 1, 1, 1));
}

/// Each file is near the entry of its number. Their paths share nothing, and only the first
/// `with_a_word` share a word, so no shortlist has the others.
Project renamed_and_edited(std::size_t files, std::size_t entries, std::size_t with_a_word = 0) {
  Project project;
  for (std::size_t i = 0; i < entries; ++i) project.had("old" + std::to_string(i), {word(i)});
  for (std::size_t i = 0; i < files; ++i) {
    project.has("new" + std::to_string(i), {word(i) + (i < with_a_word ? " ." : ".")});
  }
  return project;
}

TEST(ManyPairs, AreAllComparedUpTo1024ThatAreStillFree) {
  covers("PLAYGROUND-26");
  Project project = renamed_and_edited(32, 32);
  project.has("to", {"moved"}).digest = project.had("from", {"moved"}).source;
  EXPECT_EQ(project.count_paired(), 33U);
  EXPECT_EQ(renamed_and_edited(25, 41).count_paired(), 0U);
  EXPECT_EQ(renamed_and_edited(257, 4).count_paired(), 0U);
  EXPECT_EQ(renamed_and_edited(4, 257).count_paired(), 0U);

  Project one = renamed_and_edited(0, 300);
  one.had("the last", {"text"});
  one.has("new", {"text."});
  EXPECT_THAT(one.paired(), ElementsAre("the last"));
}

TEST(ManyPairs, AreTriedAgainOnlyAfterAPassThatPairsAnEighth) {
  covers("PLAYGROUND-23", "PLAYGROUND-26");
  EXPECT_EQ(renamed_and_edited(36, 36, 4).count_paired(), 36U);
  EXPECT_EQ(renamed_and_edited(35, 35, 3).count_paired(), 3U);
}

TEST(ManyPairs, ThatShareOnlyACommonWordAreNotAllCompared) {
  covers("PLAYGROUND-23", "PLAYGROUND-26");
  Project project;
  for (std::size_t i = 0; i < 40; ++i) {
    project.had("old" + std::to_string(i), {"a bbbbbbbb"});
    project.has("new" + std::to_string(i), {"a cccccccc"});
  }
  EXPECT_EQ(project.count_paired(), 0U);
  EXPECT_LE(project.progress.size(), 1024U);
}

TEST(ManyPairs, ThatShareOnlyAFolderAreFoundAtOrBesideTheirPlaceInIt) {
  covers("PLAYGROUND-23", "PLAYGROUND-26");
  // Each file is near one entry, but they have no word in common.
  for (const std::size_t first : {99U, 100U, 101U}) {
    Project project;
    for (std::size_t i = 0; i < 300; ++i) {
      project.had("/old" + std::to_string(100 + i), {word(100 + i)});
      project.has("/new" + std::to_string(100 + i), {word(first + i) + "."});
    }
    EXPECT_EQ(project.count_paired(), first == 100 ? 300U : 299U) << first;
  }
}

TEST(ManyCopies, FollowTheirNamesInWhateverOrderTheyCame) {
  covers("PLAYGROUND-26");
  Project project;
  Strings expected;
  for (std::size_t i = 0; i < 200; ++i) {
    project.had("/a" + std::to_string(100 + (i * 37 % 200)), {"text"});
    const std::string number = std::to_string(100 + (i * 73 % 200));
    project.has("/b" + number, {"text"});
    expected.push_back("/a" + number);
  }
  // A shortlist has only the entries at about the file's place in order of path.
  EXPECT_EQ(project.paired(), expected);
}

TEST(ManyCopies, EachGetAnEntryThoughTheirPathsSayNothing) {
  covers("PLAYGROUND-26");
  for (const auto& [root, files, entries] : {std::tuple("/", 100U, 400U), {"", 33U, 33U}}) {
    Project project;
    for (unsigned i = 0; i < entries; ++i) project.had(root + ("a" + std::to_string(i)), {"text"});
    for (unsigned i = 0; i < files; ++i) project.has(root + ("b" + std::to_string(i)), {"text"});
    EXPECT_EQ(project.count_paired(), files);
  }
}

TEST(WorkOfAFile, OnceOverdrawnEndsItsComparisonsAndIsReportedOfItAlone) {
  covers("PLAYGROUND-28");
  // Each entry is charged for the long text, yet matches at once, so the work goes in no time.
  Project project;
  for (int i = 0; i < 256; ++i) project.has("/empty" + std::to_string(i), {});
  const Scanned& large = project.has("/large.py", {"x", std::string(1'999'998, 'y')});
  const Note& note = project.had("/0", {"x"});
  std::int64_t work = 0;
  std::ignore = match_named(project.map.files().at(Slot{1}), note, large.literals, work);
  ASSERT_LT(work, -2'000'000);
  ASSERT_EQ(2'000'000'000 % work, 0);
  const auto affordable = static_cast<std::size_t>(2'000'000'000 / -work);

  for (const std::size_t entries : {affordable, affordable + 1, affordable + 9}) {
    for (std::size_t i = project.map.files().size(); i < entries; ++i) {
      project.had("/" + std::to_string(i), {"x"});
    }
    EXPECT_EQ(project.count_paired(), 1U);
    EXPECT_EQ(project.progress.size(), std::min(entries, affordable + 1));
    EXPECT_EQ(project.pairings.back().work<0, entries> affordable);
    EXPECT_GE(project.pairings.front().work, 0);
  }
}

}  // namespace
}  // namespace plumbline::playground::pairing_steps
