// Matching by name and pairing files, at large sizes. No disk is needed for these.
#include "large_cases.h"
#include "playground/core/named_match.h"
#include "playground/core/pairing.h"
#include "playground/core/project.h"
#include "playground/fast/shortlist.h"

namespace plumbline::playground {
namespace {

Literal named(std::string name, std::string content) {
  return {.content = std::move(content), .name = std::move(name)};
}

/// Entries, each made from a source, in the order added. All are gone but the one at "/own.py".
struct Past {
  Map map;
  Notes notes;
  std::set<Slot> gone;
  std::size_t last_id = 0;

  void add(const Scanned& source) {
    const Slot slot{map.files().size()};
    File file{source.path, source.path};
    for (const auto& literal : source.literals) file.prompts.push_back({"", literal.content});
    map.put(slot, std::move(file));
    notes[slot] = source.note();
    if (source.path != "/own.py") gone.insert(slot);
  }
  /// The ids of these files' prompts, once they are resolved. No other file has a prompt left.
  Texts ids_after(const std::vector<Scanned>& files, bool are_others_gone = false) {
    const Disk disk{[&](const std::string&) { return are_others_gone; },
                    [](const File&, std::string_view) { return true; }};
    const Resolution resolution =
        resolve_project(map, notes, files, disk, 1, [&] { return to_string(++last_id); });
    carry_out(resolution, map, notes, 1);
    Texts ids;
    for (const Outcome& outcome : resolution.outcomes) {
      for (const Prompt& prompt : outcome.entry.prompts) ids.push_back(prompt.id);
    }
    return ids;
  }
  [[nodiscard]] std::vector<Pairing> pair(const std::vector<Scanned>& files) const {
    return pair_files(map, notes, files, [&](const Map& /*map*/) -> const auto& { return gone; });
  }
};

/// The place of the entry that the file takes, or -1.
int taken_of(const std::vector<Scanned>& entries, const Scanned& file) {
  Past past;
  for (const Scanned& entry : entries) past.add(entry);
  const auto match = past.pair({file}).at(0).match;
  return match ? static_cast<int>(match->slot) : -1;
}

Matches by_name(const std::vector<Literal>& olds, const std::vector<Literal>& news) {
  Past past;
  past.add({"/a.py", "digest", olds});
  std::int64_t work = 2'000'000'000;
  return match_named(past.map.files().at(Slot{}), past.notes.at(Slot{}), news, work).matches;
}

TEST(LargeNames, ManyPromptsOfOneTextFollowTheirNames) {
  covers("PLAYGROUND-25");
  expect_at({"names in a file", most_prompts}, [](LargeCase& sample) {
    std::vector<Literal> olds;
    for (const std::string& name : numbered("n", sample.size)) olds.push_back(named(name, "Hi"));
    std::vector<Literal> news(olds.rbegin(), olds.rend());
    // The first half or the second grows, which is step 2. The rest are left to step 1.
    const std::size_t start = sample.choices.up_to(1) * (sample.size - (sample.size / 2));
    for (std::size_t i = 0; i < sample.size / 2; ++i) news[start + i].content += " to all of you";
    const Matches matches = by_name(olds, news);
    sample.reached(matches.size());
    const auto is_right = [&](std::size_t i) {
      const std::size_t old = sample.size - 1 - i;
      return told(matches[i]) == (news[i].content == "Hi" ? same_as(old) : near_to(old, 14, 16));
    };
    EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
  });
}

// The scanner gives far fewer, but the protocol's `project` has no such limit.
TEST(LargeNames, LastOfManyPromptsAreEditedRemovedMovedAndBackWithTheirIds) {
  covers("PLAYGROUND-25", "PLAYGROUND-29");
  sparingly("prompts in a project's file", [](LargeCase& sample) {
    Past past;
    std::vector<Literal> all;
    for (const std::string& name : numbered("n", sample.size + 3)) all.push_back(named(name, name));
    const Texts first = past.ids_after({{"/a.py", "1", all}});
    sample.reached(first.size() - 3);
    EXPECT_TRUE(past.ids_after({{"/a.py", "2", all}}) == first);

    std::vector<Literal> fewer(all.begin(), all.end() - 2);
    fewer.back().content += " that has grown a long way from what it was";
    Texts kept = first;
    kept.erase(kept.end() - 2);
    EXPECT_TRUE(past.ids_after({{"/a.py", "3", fewer}, {"/b.py", "4", {all.back()}}}) == kept);
    EXPECT_TRUE(past.ids_after({{"/a.py", "1", all}}) == first);
    EXPECT_THAT(past.ids_after({{"/b.py", "4", {all.back()}}}), ElementsAre(first.back()));
    EXPECT_EQ(past.map.files().begin()->second.prompts.size(), all.size() - 1);
  });
}

TEST(LargeNames, LongNamesAreToldApartAndLongGrowthIsMeasured) {
  covers("PLAYGROUND-25");
  as_far_as(past_16_bits, "a name's length, and bytes grown", [](LargeCase& sample) {
    const std::string stem = letters(sample, sample.size);
    sample.reached(stem.size());
    const std::vector olds = {named(stem + "a", "Hi"), named(stem + "b", "Hi")};
    const Matches matches =
        by_name(olds, {named(stem + "c", "Hi" + stem), named(stem + "b", "Hi" + stem),
                       named(stem + "a", stem + "Hi")});
    EXPECT_EQ(told(matches.at(0)), "new");
    EXPECT_EQ(told(matches.at(1)), near_to(1, sample.size, sample.size + 2));
    EXPECT_EQ(told(matches.at(2)), near_to(0, sample.size, sample.size + 2));
  });
}

// The new texts are so much longer that only growth can match them.
TEST(LargeNames, TextHasGrownOnlyIfItHasEvenTheLastWordOrLetter) {
  covers("PLAYGROUND-25");
  as_far_as(past_16_bits, "words that a text grew from", [](LargeCase& sample) {
    const std::string old = repeated("a ", sample.size - 1) + "z";
    const std::string wider = repeated("a --- ", sample.size - 1);
    sample.reached((old.size() + 1) / 2);
    EXPECT_EQ(told(by_name({named("n", old)}, {named("n", wider + "z")}).at(0)),
              near_to(0, wider.size() + 1 - old.size(), wider.size() + 1));
    EXPECT_EQ(told(by_name({named("n", old)}, {named("n", wider + "y")}).at(0)), "new");
    const std::string word = letters(sample, sample.size);
    EXPECT_EQ(told(by_name({named("n", word + "z")}, {named("n", word + "y " + wider)}).at(0)),
              "new");
  });
}

TEST(LargeNames, GrownTextTakesTheLongestOfItsName) {
  covers("PLAYGROUND-25");
  as_far_as(past_16_bits, "the length that a text grew from", [](LargeCase& sample) {
    const std::string text = letters(sample, 3 * sample.size);
    const std::vector olds = {named("n", text.substr(0, sample.size - 40)),
                              named("n", text.substr(0, sample.size))};
    sample.reached(olds[1].content.size());
    EXPECT_EQ(told(by_name(olds, {named("n", text)}).at(0)),
              near_to(1, 2 * sample.size, text.size()));
  });
}

// For each of steps 2, 3 and 5. The numbers in the paths run the other way, and so mislead.
TEST(LargePairing, ManyFilesThatAreAllRenamedKeepTheirEntries) {
  covers("PLAYGROUND-26");
  as_far_as(by_profile(past_8_bits, past_8_bits, just_past_16_bits), "renamed files",
            [](LargeCase& sample) {
              Past past;
              std::vector<Scanned> files(sample.size);
              const std::size_t first_step = sample.choices.up_to(2);
              for (std::size_t i = 0; i < sample.size; ++i) {
                const std::string number = std::to_string(i);
                std::string content = "Say";
                for (const char* word : {" w", " and x", " to y"}) {
                  content.append(word).append(number);
                }
                past.add({"/old/" + number + ".py", "was" + number, {named("n", content)}});
                const std::size_t step = i + 40 < sample.size ? first_step : i % 3;
                files[sample.size - 1 - i] = {
                    "/new/" + std::to_string(sample.size - 1 - i) + ".py",
                    (step == 0 ? "was" : "is") + number,
                    {named("n", step == 2 ? "Do" + content.substr(3) : content)}};
              }
              const auto pairings = past.pair(files);
              sample.reached(pairings.size());
              const auto is_right = [&](std::size_t i) {
                return pairings[i].match && pairings[i].match->slot == Slot{sample.size - 1 - i};
              };
              EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
            });
}

TEST(LargePairing, LastOfManyFilesAreRenamedAndGivePromptsToEachOther) {
  covers("PLAYGROUND-26", "PLAYGROUND-29");
  sparingly("files in a project", [](LargeCase& sample) {
    Past past;
    std::vector<Scanned> files;
    for (const std::string& path : numbered("/", sample.size + 3)) {
      files.push_back({path, path, {named("n", path)}});
    }
    const Texts first = past.ids_after(files);
    sample.reached(first.size() - 3);
    const std::string renamed = past.map.files().rbegin()->second.id;
    files.back().path = "/renamed";
    Scanned& giver = files[sample.size];
    Scanned& taker = files[sample.size + 1];
    taker.literals.insert(taker.literals.begin(), giver.literals.at(0));
    giver.literals.clear();
    EXPECT_TRUE(past.ids_after(files, true) == first);
    EXPECT_EQ(past.map.files().at(past.map.find("/renamed").value()).id, renamed);
  });
}

TEST(LargeShortlist, FindsTheLastOfManyAndSharesOutThoseThatAreAlike) {
  covers("PLAYGROUND-26");
  sparingly("entries to shortlist", [](LargeCase& sample) {
    const std::uint32_t count = number(sample);
    std::vector<Features> items(count + 8);
    // Their own features are spread over every bucket.
    const auto own = [](std::size_t i) { return UINT32_MAX - static_cast<std::uint32_t>(i * 999); };
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = {1, own(i)};
    const Shortlist list(items);
    const auto is_found = [&](std::size_t i) { return list.nearest(items[i], 1, 0).at(0) == i; };
    EXPECT_EQ(holds_up_to(items.size(), is_found), items.size());
    EXPECT_THAT(list.nearest({1}, 2, 1), ElementsAre(count + 6, count + 7));
    EXPECT_EQ(list.nearest({1}, count, 0).size(), count);
  });
}

TEST(LargeShortlist, TellsLongWordsApartAndSamplesLongTexts) {
  covers("PLAYGROUND-26");
  as_far_as(past_16_bits, "a word's length, and words in a text", [](LargeCase& sample) {
    const auto of_text = [](std::string_view text) { return features_of_texts({&text, 1}); };
    const std::string word = run_of("a", sample);
    EXPECT_EQ(of_text(word).size(), of_text("a").size());
    EXPECT_NE(of_text(word + "b"), of_text(word + "c"));
    const Texts words = numbered("w", sample.size);
    EXPECT_GE(features_of_texts(views(words)).size(), std::min<std::size_t>(sample.size, 4'096));
  });
}

TEST(LargePairing, ManyCopiesThatMoveTogetherFollowTheirFolders) {
  covers("PLAYGROUND-26");
  as_far_as(past_8_bits, "files with one source", [](LargeCase& sample) {
    Past past;
    std::vector<Scanned> files;
    for (const std::string& path : numbered("/d", sample.size, "/a.py")) {
      past.add({"/old" + path, "digest", {named("n", "Hi")}});
      files.push_back({"/new" + path, "digest", {named("n", "Hi")}});
    }
    std::ranges::reverse(files);
    const auto pairings = past.pair(files);
    sample.reached(pairings.size());
    const auto is_right = [&](std::size_t i) {
      return pairings[i].match && pairings[i].match->slot == Slot{sample.size - 1 - i};
    };
    EXPECT_EQ(holds_up_to(sample.size, is_right), sample.size);
  });
}

// The system's limit on a path is far below 2^16.
TEST(LargePairing, NearerOfTwoLongPathsWins) {
  covers("PLAYGROUND-26");
  as_far_as(past_8_bits, "folders or bytes between paths", [](LargeCase& sample) {
    const auto taken = [](const std::string& first, const std::string& second,
                          const std::string& path) {
      return taken_of({{first, "digest", {}}, {second, "digest", {}}}, {path, "digest", {}});
    };
    const std::string deep = repeated("/d", sample.size);
    sample.reached(deep.size() / 2);
    EXPECT_EQ(taken(deep + "/a.py", repeated("/long", sample.size - 40) + "/a.py", "/a.py"), 1);
    const auto wide = [](std::size_t bytes) {
      return "/" + repeated("x", bytes / 2) + "/" + repeated("x", bytes - (bytes / 2)) + "a.py";
    };
    EXPECT_EQ(taken(wide(sample.size + 2), wide(sample.size - 38), wide(2)), 1);
    EXPECT_EQ(taken(deep + "/xy.py", deep + "/ay.py", deep + "/ab.py"), 1);
  });
}

TEST(LargePairing, EntryOfManyPromptsIsTakenUpToEachThresholdAndNoFurther) {
  covers("PLAYGROUND-26");
  expect_at({"prompts in a paired file", most_prompts}, [](LargeCase& sample) {
    std::vector<Literal> all;
    for (const std::string& content : numbered("p", sample.size)) all.push_back(named("", content));
    sample.reached(all.size());
    const auto holding = [&](const char* path, std::size_t count) {
      const auto some = std::span(all).first(count);
      return Scanned{path, path, {some.begin(), some.end()}};
    };
    const Scanned file{"/own.py", "now", all};
    const Scanned whole = holding("/whole.py", sample.size);
    const std::size_t three_fifths = ((3 * sample.size) + 4) / 5;
    const std::size_t two_fifths = ((2 * sample.size) + 4) / 5;
    EXPECT_EQ(taken_of({holding("/own.py", three_fifths), whole}, file), 0);
    EXPECT_EQ(taken_of({holding("/own.py", three_fifths - 1), whole}, file), 1);
    EXPECT_EQ(taken_of({holding("/a.py", two_fifths)}, file), 0);
    EXPECT_EQ(taken_of({holding("/a.py", two_fifths - 1)}, file), -1);
    EXPECT_EQ(
        taken_of({holding("/a.py", sample.size - 2), holding("/b.py", sample.size - 1)}, file), 1);
    Scanned nearly = holding("/a/own.py", sample.size);
    nearly.literals.back().content += "!";
    EXPECT_EQ(taken_of({nearly, whole}, file), 1);
  });
}

TEST(LargePairing, LongPromptsThatDifferAtTheirEndsGoToTheNearer) {
  covers("PLAYGROUND-26");
  as_far_as(past_16_bits, "a paired prompt's length", [](LargeCase& sample) {
    const std::string stem = letters(sample, sample.size - 2);
    sample.reached(stem.size() + 2);
    const auto ending = [&](const char* path, const char* end) {
      return Scanned{path, path, {named("", stem + end)}};
    };
    // The first has the file's name, so it would win a tie.
    for (const char* nearer : {"12", "1#"}) {
      EXPECT_EQ(taken_of({ending("/a/a.py", "##"), ending("/b.py", nearer)}, ending("/a.py", "12")),
                1);
    }
  });
}

}  // namespace
}  // namespace plumbline::playground
