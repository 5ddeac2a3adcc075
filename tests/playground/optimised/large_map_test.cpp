// The map, the state and the manager at large sizes.
#include "large_cases.h"
#include "playground/oracle.h"
#include "playground/wire/reference.h"
#include "plumbline/playground/manager.h"

namespace plumbline::playground {
namespace {

/// A manager whose scanner finds `found`. Fresh ids count from 1, after `id_stem`.
struct Desk {
  Manager manager;
  std::vector<Found> found;
  Time now = 1;
  std::string id_stem;
  std::size_t ids_made = 0;
  std::string last_scanned;
  bool is_all_gone = false;

  Reaction handle(const Event& event) {
    const auto scan = [&](const Source& source) {
      last_scanned = source.text;
      return found;
    };
    return manager.handle(event, {now, [&] { return id_stem + std::to_string(++ids_made); }, scan,
                                  [&](const std::string& /*path*/) { return is_all_gone; }});
  }
  State state_after(const Event& event) { return handle(event).state.value(); }
  State update(const std::string& path, std::uint64_t cursor = 0) {
    return state_after(event::FileUpdate{{path, "", cursor}});
  }
};

/// Its id is its path, and each prompt's is its content.
File entry_with(const std::string& path, std::span<const std::string> contents) {
  File file{path, path, 1};
  file.prompts.reserve(contents.size());
  for (const std::string& content : contents) file.prompts.push_back({content, content, 1});
  return file;
}

TEST(LargeMap, LargeTimesAreKeptWhole) {
  covers("PLAYGROUND-8");
  expect_at({"a time", UINT64_MAX}, [](LargeCase& sample) {
    Desk desk{.found = {{"kept"}, {"edited"}}, .now = sample.size};
    sample.reached(desk.now);
    EXPECT_EQ(desk.update("a").file.value().updated_at, sample.size);
    for (const Time now : {wrapped(sample.size), sample.size}) {
      desk.now = now;
      desk.found[1].content += "!";
      EXPECT_EQ(desk.update("a").file.value().updated_at, now);
      const Map& map = desk.manager.map();
      EXPECT_EQ(map.updated_at, now);
      EXPECT_EQ(map.files().begin()->second.prompts.at(0).updated_at, sample.size);
      EXPECT_EQ(map.files().begin()->second.prompts.at(1).updated_at, now);
    }
  });
}

TEST(LargeState, CursorAtALargeOffsetSelectsJustTheSpanThatHoldsIt) {
  covers("PLAYGROUND-11", "PLAYGROUND-12");
  as_far_as(past_32_bits, "an offset, and a span's length", [](LargeCase& sample) {
    const std::uint64_t at = sample.size;
    sample.reached(at);
    Desk desk{
        .found = {{"first", 0, 0}, {"low", 1, 40}, {"far", at, 2 * at}, {"last", 3 * at, 4 * at}}};
    EXPECT_EQ(desk.update("a", at + 1).prompt.value().content, "far");
    for (const auto& [cursor, content] : {std::pair(at - 1, "first"),
                                          {at, "far"},
                                          {2 * at, "far"},
                                          {(2 * at) + 1, "first"},
                                          {4 * at, "last"},
                                          {41, "first"}}) {
      EXPECT_EQ(desk.state_after(event::CursorUpdate{"a", cursor}).prompt.value().content, content);
    }
  });
}

TEST(LargeState, LastOfManyPromptsIsSelectedPinnedAndEditedAlone) {
  covers("PLAYGROUND-7", "PLAYGROUND-8", "PLAYGROUND-11", "PLAYGROUND-13");
  as_far_as(just_past_16_bits, "prompts in a file", [](LargeCase& sample) {
    Desk desk;
    desk.found.reserve(sample.size);
    for (std::size_t i = 0; i < sample.size; ++i) desk.found.push_back({std::to_string(i), i, i});
    const State state = desk.update("a", sample.size - 1);
    sample.reached(state.prompts.size());
    const Reference last{"1", std::to_string(sample.size + 1)};
    EXPECT_TRUE(state.prompt.value().reference == last);
    EXPECT_TRUE(state.prompts.at(sample.size - 1).reference == last);

    desk.manager.load(desk.manager.take_map(), last);
    desk.found.back().content += "!";
    desk.now = 2;
    EXPECT_EQ(desk.update("a").prompt.value().content, desk.found.back().content);
    const auto& prompts = desk.manager.map().files().begin()->second.prompts;
    const auto is_kept = [&](std::size_t i) {
      return prompts[i].id == state.prompts[i].reference.prompt_id && prompts[i].updated_at == 1;
    };
    EXPECT_EQ(holds_up_to(prompts.size(), is_kept), sample.size - 1);
    EXPECT_EQ(prompts.back().updated_at, 2U);
  });
}

TEST(LargeMap, PinFollowsTheRenameOfTheLastOfManyGoneEntries) {
  covers("PLAYGROUND-5", "PLAYGROUND-6", "PLAYGROUND-7", "PLAYGROUND-13");
  as_far_as(just_past_16_bits, "gone entries", [](LargeCase& sample) {
    const Texts paths = numbered("f", sample.size);
    const Texts contents = {"one", "two"};
    Map map;
    for (std::size_t i = 0; i < sample.size; ++i) {
      // The first 300 and the last few are candidates, and only the very last matches wholly.
      std::size_t held = i < 300 || i + 40 > sample.size ? 1 : 0;
      if (i + 1 == sample.size) held = 2;
      map.put(Slot{i + 1}, entry_with(paths[i], std::span(contents).first(held)));
    }
    sample.reached(map.files().size());
    Desk desk{.found = {{"one"}, {"two"}}, .is_all_gone = true};
    desk.manager.load(std::move(map), Reference{paths.back(), "two"});
    const Reaction moved = desk.handle(event::FileUpdate{{"moved", ""}});
    EXPECT_TRUE(moved.changed == std::vector{Slot{sample.size}});
    EXPECT_EQ(moved.state.value().file.value().id, paths.back());
    EXPECT_EQ(moved.state.value().prompt.value().content, "two");
    EXPECT_TRUE(desk.manager.map().find("moved") == Slot{sample.size});
    EXPECT_EQ(desk.manager.map().files().size(), sample.size);
  });
}

TEST(LargeMap, EntryWithALargePlaceLosesATieAndComesBeforeANewOne) {
  covers("PLAYGROUND-6", "PLAYGROUND-7");
  as_far_as(past_32_bits, "an entry's place", [](LargeCase& sample) {
    Map map;
    map.put(Slot{sample.size}, entry_with("late", Texts{"one"}));
    map.put(Slot{wrapped(sample.size) + 1}, entry_with("early", Texts{"one"}));
    sample.reached(static_cast<std::uint64_t>(map.find("late").value()));
    Desk desk{.found = {{"one"}}, .is_all_gone = true};
    desk.manager.load(map, {});
    EXPECT_EQ(desk.update("moved").file.value().id, "early");
    EXPECT_EQ(desk.update("late").file.value().id, "late");
    desk.is_all_gone = false;
    desk.update("new");
    EXPECT_EQ(desk.manager.map().files().size(), 3U);
    EXPECT_EQ(desk.manager.map().files().rbegin()->second.path, "new");
  });
}

TEST(LargeMap, EntryOfManyPromptsIsTheFileUpToEachThresholdAndNoFurther) {
  covers("PLAYGROUND-4", "PLAYGROUND-6");
  once_past_16_bits("prompts in a score", [](LargeCase& sample) {
    const Texts contents = numbered("p", sample.size);
    sample.reached(contents.size());
    const std::set<Slot> gone = {Slot{2}};
    // The two entries hold that many of the file's prompts, and nothing else.
    const auto chosen = [&](std::size_t own, std::size_t other) {
      Map map;
      map.put(Slot{1}, entry_with("own", std::span(contents).last(own)));
      map.put(Slot{2}, entry_with("gone", std::span(contents).last(other)));
      const auto found = match_file(map, "own", views(contents),
                                    [&](const Map& /*map*/) -> const auto& { return gone; });
      return map.files().at(found.value().slot).path;
    };
    const std::size_t three_fifths = ((3 * sample.size) + 4) / 5;
    const std::size_t two_fifths = ((2 * sample.size) + 4) / 5;
    EXPECT_EQ(chosen(three_fifths, sample.size), "own");
    EXPECT_EQ(chosen(three_fifths - 1, sample.size), "gone");
    EXPECT_EQ(chosen(two_fifths, two_fifths + 1), "gone");
    EXPECT_EQ(chosen(0, two_fifths), "gone");
    EXPECT_EQ(chosen(0, two_fifths - 1), "own");
  });
}

TEST(LargeState, LongPathsIdsAndTextsThatDifferAtTheirEndsAreToldApart) {
  covers("PLAYGROUND-7", "PLAYGROUND-8", "PLAYGROUND-12", "PLAYGROUND-14");
  as_far_as(past_16_bits, "the length of a path, an id or a text", [](LargeCase& sample) {
    const std::string stem = letters(sample, sample.size - 1);
    Desk desk{.found = {{"one"}, {stem + "a"}}, .id_stem = stem};
    sample.reached(desk.update(stem + "a").file.value().path.size());
    EXPECT_TRUE(desk.update(stem + "b").file.value().id == stem + "4");
    EXPECT_FALSE(desk.handle(event::CursorUpdate{stem + "a"}).state);

    desk.found[1].content.back() = 'b';
    desk.now = 2;
    EXPECT_EQ(desk.update(stem + "a").file.value().updated_at, 2U);
    EXPECT_FALSE(desk.handle(event::Pin{{stem + "1", stem + "5"}}).pin_changed);
    EXPECT_TRUE(desk.handle(event::Pin{{stem + "1", stem + "2"}}).pin_changed);
    const Reaction pinned = desk.handle(event::Pin{{stem + "1", stem + "3"}});
    EXPECT_TRUE(pinned.pin_changed);
    EXPECT_TRUE(pinned.state.value().prompt.value().content == stem + "b");

    for (const char* end : {"a", "b"}) desk.handle(event::ActiveChange{Source{"c", stem + end}});
    desk.handle(event::Unpin{});
    EXPECT_TRUE(desk.last_scanned == stem + "b");
  });
}

TEST(LargeState, LongHistoryOfNewFilesEditsAndRenamesIsAsTheModelSays) {
  covers("PLAYGROUND-6", "PLAYGROUND-7", "PLAYGROUND-8", "PLAYGROUND-15");
  support::for_large_sizes({"files in a history", past_8_bits, false}, [](LargeCase& sample) {
    namespace wire = cases::playground;
    std::vector<wire::Operation> operations;
    const auto update = [&](const std::string& path, const std::string& content, Texts gone) {
      const auto now = static_cast<std::uint32_t>(sample.choices.up_to(UINT32_MAX));
      operations.emplace_back(wire::Event{wire::Event::Type::FileUpdate, now, std::move(gone),
                                          wire::Source{path, {{content}}}});
    };
    const Texts paths = numbered("f", sample.size);
    Texts contents;
    for (const std::string& path : paths) {
      update(path, contents.emplace_back(letters(sample, 24)), {});
    }
    sample.reached(operations.size());
    update("last", contents.back() + "!", paths);
    update("first", contents.front() + "!", paths);
    operations.emplace_back(wire::Restart{});
    operations.emplace_back(wire::Show{});
    return support::disagreement<oracles::Playground, protocol::Playground>(operations);
  });
}

}  // namespace
}  // namespace plumbline::playground
