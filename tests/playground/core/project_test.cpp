// A project's rules where generated histories do not go: many prompts and files, long sources, and
// what an answer on the wire does not show.
#include "playground/core/project.h"

#include <numeric>

#include "playground/core/likeness.h"
#include "support/test.h"

namespace plumbline::playground::project_edges {
namespace {

Scanned source(const std::string& path, const std::vector<std::string>& texts) {
  Scanned file{path, path + std::to_string(texts.size()), {}, {}, 1};
  for (const std::string& text : texts) {
    file.literals.push_back({.content = text, .name = text.substr(0, 4)});
  }
  return file;
}

std::vector<std::string> texts_from(int first, int count) {
  std::vector<std::string> texts;
  texts.reserve(static_cast<std::size_t>(count));
  for (int i = first; i < first + count; ++i) texts.push_back(std::to_string(1000 + i));
  return texts;
}

/// A file that is not resolved has lost the texts that are asked about.
struct Project {
  std::vector<Outcome> resolve(const std::vector<Scanned>& files) {
    const Disk disk{[&](const std::string& path) { return path == gone; },
                    [](const File&, std::string_view) { return true; }};
    const Resolution resolution =
        resolve_project(map, notes, files, disk, ++now, [&] { return std::to_string(++ids); });
    carry_out(resolution, map, notes, now);
    return resolution.outcomes;
  }

  Map map;
  Notes notes;
  std::string gone;
  Time now = 0;
  int ids = 0;
};

TEST(EmptiedEntry, IsLikeNoFileThoughItHadTheSameLines) {
  covers("PLAYGROUND-26");
  for (const bool is_emptied : {false, true}) {
    Project project;
    Scanned before = source("a", {"first text"});
    Scanned after = source("c", {"nothing alike"});
    before.lines = after.lines = sketch_of("one\ntwo\nthree\n");
    project.resolve({before});
    if (is_emptied) project.resolve({source("b", {"first text"})});
    project.gone = "a";
    EXPECT_EQ(project.resolve({after}).at(0).is_new, is_emptied);
  }
}

TEST(LatePrompt, OfALongFileIsEditedBackRemovedAndMovedWithItsId) {
  covers("PLAYGROUND-29");
  Project project;
  std::vector<std::string> texts = texts_from(0, 300);
  const File first = project.resolve({source("a", texts)}).at(0).entry;
  texts[298] += '!';
  texts.pop_back();
  EXPECT_THAT(project.resolve({source("a", texts)}).at(0).removed, ElementsAre(first.prompts[299]));
  const Outcome back = project.resolve({source("a", texts_from(0, 300))}).at(0);
  EXPECT_TRUE(std::ranges::equal(back.entry.prompts, first.prompts, {}, &Prompt::id, &Prompt::id));
  EXPECT_EQ(back.matches[298].old_index, 298U);

  const auto copied = project.resolve({source("a", texts_from(0, 300)), source("b", {"1297"})});
  EXPECT_NE(copied[1].entry.prompts[0].id, first.prompts[297].id);
  EXPECT_EQ(project.resolve({source("c", {"1299"})}).at(0).entry.prompts[0].id,
            first.prompts[299].id);
  EXPECT_EQ(project.map.files().at(back.slot).prompts.size(), 299U);
  EXPECT_EQ(project.notes.at(back.slot).scanner, 0U) << "its source has more than its entry";
}

TEST(LatePrompt, OfALongBufferLeavesNoTraceOfWhatWasOnlyTyped) {
  covers("PLAYGROUND-29");
  Project project;
  std::vector<std::string> texts = texts_from(0, 300);
  const Slot slot = project.resolve({source("a", texts)}).at(0).slot;
  for (int keystroke = 0; keystroke < 3; ++keystroke) {
    texts.back() += '!';
    Scanned buffer = source("a", texts);
    buffer.is_typed = true;
    project.resolve({buffer});
  }
  EXPECT_EQ(project.notes.at(slot).former.size(), 1U) << "only the text that was saved";
}

TEST(Work, ThatIsUsedUpIsReportedOfItsFile) {
  covers("PLAYGROUND-28");
  // The one new text is looked through for each of the old ones.
  Scanned before = source("a", {});
  for (std::size_t length = 1; length <= 2'000; ++length) {
    before.literals.push_back({.content = std::string(length, '-'), .name = "one"});
  }
  for (const bool is_too_much : {false, true}) {
    Project project;
    project.resolve({before});
    Scanned after = source("a", {});
    after.literals = {
        {.content = std::string(is_too_much ? 1U << 20U : 9'000, 'a'), .name = "one"}};
    EXPECT_EQ(project.resolve({after}).at(0).was_cut_short, is_too_much);
  }
}

TEST(LateFile, OfManyGetsItsPromptBackAndOnlyAChangeSetsTheTime) {
  covers("PLAYGROUND-8", "PLAYGROUND-29");
  Project project;
  std::vector<Scanned> files;
  for (const std::string& text : texts_from(0, 300)) files.push_back(source(text, {text}));
  const std::string id = project.resolve(files).back().entry.prompts[0].id;
  EXPECT_EQ(project.map.updated_at, 1U);
  project.resolve({source("1299", {})});
  EXPECT_EQ(project.resolve(files).back().entry.prompts[0].id, id);
  files[0].digest = "only its note changes";
  EXPECT_FALSE(project.resolve(files)[0].was_cut_short);
  EXPECT_EQ(project.map.updated_at, 3U);
}

TEST(EntryWithNoNote, KeepsItsIdsAsItsFileIsTypedInOrGivesAPromptAway) {
  covers("PLAYGROUND-25", "PLAYGROUND-29");
  Project project;
  const std::vector<std::string> texts = {"first text", "second text", "third text"};
  const Outcome first = project.resolve({source("a", texts)}).at(0);
  const std::vector<Prompt>& prompts = first.entry.prompts;
  project.notes.clear();
  EXPECT_EQ(project.resolve({source("b", {texts[2]})}).at(0).entry.prompts.at(0).id, prompts[2].id);
  EXPECT_THAT(project.map.files().at(first.slot).prompts, ElementsAre(prompts[0], prompts[1]));
  Scanned buffer = source("a", {texts[0], texts[1] + "!"});
  buffer.is_typed = true;
  EXPECT_EQ(project.resolve({buffer}).at(0).entry.prompts.at(1).id, prompts[1].id);
  EXPECT_FALSE(project.notes.at(first.slot).places.at(0).is_typed);
}

TEST(TextOfTwoFiles, GoesToTheOtherThoughItsOwnEntryPassedItOver) {
  covers("PLAYGROUND-29");
  Project project;
  const File first = project.resolve({source("a", {"twin text"})}).at(0).entry;
  Scanned renamed = source("a", {"twin text"});
  renamed.literals[0].content = "other words";
  renamed.literals[0].name = "other";
  EXPECT_EQ(project.resolve({renamed, source("b", {"twin text"})}).at(1).entry.prompts[0].id,
            first.prompts[0].id);
}

TEST(TextOfADeletedFile, GivesNoIdToWhatMayBeACopyOfAnotherFile) {
  covers("PLAYGROUND-29");
  const std::string text(40, 'a');
  for (const bool is_also_in_use : {false, true}) {
    Project project;
    const Scanned other = source("b", {is_also_in_use ? text : "other"});
    const Outcome deleted = project.resolve({source("a", {text}), other}).at(0);
    project.notes[deleted.slot].is_deleted = true;
    const File found = project.resolve({source("c", {text}), other}).at(0).entry;
    EXPECT_EQ(found.prompts[0].id == deleted.entry.prompts[0].id, !is_also_in_use);
  }
}

TEST(Likeness, OfLongSourcesIsJudgedFromTheSameSampleOfEach) {
  covers("PLAYGROUND-26");
  const auto sketch = [](int first, int count) {
    std::string lines;
    for (const std::string& text : texts_from(first, count)) lines.append(text) += '\n';
    return sketch_of(lines);
  };
  EXPECT_EQ(sketch(0, 2'000).size(), 256U);
  EXPECT_THAT(likeness_of(sketch(0, 2'000), sketch(0, 2'000)), testing::FieldsAre(256, 256));
  // The short one has a twentieth of the lines, though they would fill 100 of 256 places.
  for (const Score score : {likeness_of(sketch(0, 2'000), sketch(0, 100)),
                            likeness_of(sketch(0, 100), sketch(0, 2'000))}) {
    EXPECT_TRUE(score.is_below({1, 10}) && score.matched > 0);
  }
  const Score shifted = likeness_of(sketch(0, 2'000), sketch(400, 2'000));
  EXPECT_TRUE(shifted.is_below({9, 10}) && !shifted.is_below({7, 10}));
  // Only what lies below the end of the full one is compared.
  Sketch full(256);
  std::iota(full.begin(), full.end(), 0U);
  Sketch wider(full.begin() + 1, full.end());
  wider.insert(wider.end(), {900, 901});
  EXPECT_THAT(likeness_of(full, wider), testing::FieldsAre(255, 256));
}

TEST(Resolver, GivesTheEntryThatItDisplacesToBeStoredAgain) {
  covers("PLAYGROUND-7");
  Map map;
  map.put(Slot{1}, {"f", "a"});
  map.put(Slot{2}, {"g", "b"});
  EXPECT_THAT(resolve_match(map, "b", {}, FileMatch{Slot{1}, {}, {}}, 1, {}).changed,
              ElementsAre(Slot{1}, Slot{2}));
}

}  // namespace
}  // namespace plumbline::playground::project_edges
