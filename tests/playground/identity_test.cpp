// What a project's history does to its files, and what `scan` and `serve` make of it.
#include <thread>

#include "playground/host/prompt_store.h"
#include "playground/host/scanner.h"
#include "playground/host/sources.h"
#include "plumbline/internal/text.h"
#include "workspace.h"

namespace plumbline::playground {
namespace {

namespace fs = std::filesystem;

TEST(Identity, FilesThatShareAPromptFollowTheirPaths) {
  covers("PLAYGROUND-26");
  // The larger needs shortlists. Added last first, so that the order of addition misleads.
  for (const int count : {4, 60}) {
    Workspace here;
    const auto name = [](int i) {
      return std::to_string(i / 2) + (i % 2 == 0 ? "/index.ts" : "/main.ts");
    };
    for (const int parity : {1, 0}) {
      for (int i = parity; i < count; i += 2) {
        here.write("old/" + name(i), "prompt = 'Name a river.'");
      }
      here.scan();
    }
    auto before = here.scan();
    fs::rename(here / "old", here / "new");
    for (int i = 0; i < count; i += 3) {
      here.write("new/" + name(i), "prompt = 'Name a long river.'");
    }
    fs::copy(here / "store.db", here / "before.db");
    auto after = here.scan();
    for (int i = 0; i < count; ++i) {
      EXPECT_EQ(first_id(after["new/" + name(i)]), first_id(before["old/" + name(i)])) << name(i);
    }
    fs::rename(here / "before.db", here / "store.db");
    const Json state = Editor(here).ask(
        "active-change", {{"path", "new/1/index.ts"}, {"text", "prompt = 'Name a river.'"}});
    EXPECT_EQ(state["file"]["id"], before["old/1/index.ts"]["id"]);
  }
}

TEST(Identity, DeletedFileGivesItsIdsOnlyToItself) {
  covers("PLAYGROUND-19", "PLAYGROUND-27");
  const std::string text = "prompt = 'Name a river.'\n";
  for (const auto& [path, source, is_itself] : {std::tuple("a.py", text + "x = 1", true),
                                                {"b/a.py", text, true},
                                                {"b/a.py", text + "x = 1\ny = 2", false},
                                                {"b.py", text, false},
                                                {"a.py", "prompt = '0123456789'", false}}) {
    Workspace here;
    here.write("a.py", text);
    const Json before = here.scan()["a.py"];
    fs::remove(here / "a.py");
    EXPECT_THAT(here.run({"scan", "."}).output,
                testing::MatchesRegex("a.py .deleted.\n  removed .* 1 removed\n"));
    EXPECT_THAT(here.run({"scan", "."}).output,
                testing::MatchesRegex("a.py .deleted earlier.\n0 files.* 0 removed\n"));
    here.write(path, source);
    const Json after = here.scan()[path];
    EXPECT_EQ(after["id"] == before["id"], is_itself) << path << source;
    EXPECT_EQ(first_id(after) == first_id(before), is_itself) << path << source;
  }
}

TEST(Identity, FileThatMovesWhileItIsBrokenIsNotTakenForDeleted) {
  covers("PLAYGROUND-27");
  Workspace here;
  here.write("a.py", "prompt = 'Name a river.'");
  const std::string id = first_id(here.scan()["a.py"]);
  fs::remove(here / "a.py");
  here.write("b.py", "prompt = ('Name a river.'");
  EXPECT_THAT(here.scan(), IsEmpty());
  here.write("b.py", "prompt = ('Name a river.')");
  EXPECT_EQ(first_id(here.scan()["b.py"]), id);
}

TEST(Identity, PromptThatMovesOrComesBackIsShownSoWithItsId) {
  covers("PLAYGROUND-19", "PLAYGROUND-29");
  Workspace here;
  const std::string river = "river_prompt = 'Name a river.'\n";
  here.write("a.py", river + "prompt = '0123456789'");
  const std::string id = first_id(here.scan()["a.py"]);
  const auto changes = [&] { return here.run({"scan", ".", "--changes"}).output; };
  here.write("a.py", "prompt = '0123456789'");
  EXPECT_THAT(changes(), HasSubstr("1 removed"));
  here.write("a.py", river + "prompt = '0123456789'");
  EXPECT_THAT(changes(), testing::ContainsRegex("back +" + id.substr(0, 6)));
  here.write("a.py", "prompt = '0123456789'");
  here.write("b.py", river);
  EXPECT_THAT(changes(),
              AllOf(testing::ContainsRegex("moved +" + id.substr(0, 6)), HasSubstr("0 removed")));
  here.write("c.py", river);
  auto copied = here.scan();
  EXPECT_EQ(first_id(copied["b.py"]), id);
  EXPECT_NE(first_id(copied["c.py"]), id);
}

TEST(Identity, PromptThatIsTypedThroughAKnownTextKeepsItsOwnId) {
  covers("PLAYGROUND-29");
  Workspace here;
  here.write("a.py", "a_prompt = 'Say hi'\nb_prompt = 'Say hi there'");
  const auto ids = column(here.scan()["a.py"]["prompts"], "id");
  Editor editor(here);
  for (const char* typed : {"Say hi there", "Say hi ther", "Say hi", "Say hi all"}) {
    const Json state = editor.ask(
        "file-update", {{"path", "a.py"}, {"text", "b_prompt = '" + std::string(typed) + "'"}});
    EXPECT_EQ(state["prompt"]["promptId"], ids.at(1)) << typed;
  }
}

TEST(Identity, PromptMovesFromAFileThatIsNotScannedOnlyIfThatHasLostIt) {
  covers("PLAYGROUND-29");
  for (const bool has_moved : {false, true}) {
    Workspace here;
    here.write("a.py", "prompt = 'Say hi'");
    const std::string id = first_id(here.scan()["a.py"]);
    here.write("a.py", has_moved ? "prompt = '0123456789'" : "prompt = 'Say  hi'");
    here.write("b.py", "prompt = 'Say hi'");
    EXPECT_EQ(first_id(here.run({"scan", "b.py", "--json"}).json()["files"][0]) == id, has_moved);
  }
}

TEST(Identity, PromptOfAFileThatNoLongerParsesIsNotTakenFromIt) {
  covers("PLAYGROUND-29");
  Workspace here;
  here.write("a.py", "prompt = 'Say hi'");
  const std::string id = first_id(here.scan()["a.py"]);
  here.write("a.py", "prompt = ('Say hi'");
  here.write("b.py", "prompt = 'Say hi'");
  EXPECT_NE(first_id(here.scan()["b.py"]), id);
}

TEST(Store, IsNoMoreReadableThanAnySourceWhosePromptItHolds) {
  covers("CHECKPOINT-37");
  constexpr std::array names = {"a.py", "b.py", "c/a.py", "c/b.py"};
  for (const char* secret : names) {
    Workspace here;
    fs::permissions(here.path(), fs::perms{0755});
    for (const char* name : names) here.write(name, "prompt = 'Say hi'");
    fs::permissions(here / secret, fs::perms{0600});
    here.scan();
    EXPECT_EQ(fs::status(here / "store.db").permissions(), fs::perms{0600}) << secret;
  }
}

TEST(Identity, CopyOfAPromptThatIsOnlyInAnUnsavedBufferIsNew) {
  covers("PLAYGROUND-29");
  Workspace here;
  here.write("a.py", "x = 1");
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  Editor editor(here);
  const auto id_in = [&](const char* path) {
    return editor.ask("active-change", {{"path", path}, {"text", "prompt = 'Say hi'"}})["prompt"];
  };
  const Json first = id_in("a.py");
  EXPECT_NE(id_in("b.py")["promptId"], first["promptId"]);
}

TEST(Identity, PromptOfTheSameNameKeepsItsIdAsItGrows) {
  covers("PLAYGROUND-25");
  const std::string more = " Open three pages, and quote a line from each of them.";
  for (const auto& [after, keeps] :
       {std::pair("a_prompt = 'What is new?" + more + "'", true),
        {"a_prompt = '" + more + "What is new?'", true},
        {"a_prompt = 'What, " + more + " is new'", true},
        {"a_prompt = 'What is new?' + '" + more + "'\nb_prompt = 'What is new?'", true},
        {"a_prompt = '" + more + "'", false},
        {"b_prompt = 'What is new?" + more + "'", false}}) {
    Workspace here;
    here.write("a.py", "a_prompt = 'What is new?'");
    const std::string id = first_id(here.scan()["a.py"]);
    fs::copy(here / "store.db", here / "before.db");
    const Json state = Editor(here).ask("file-update", {{"path", "a.py"}, {"text", after}});
    EXPECT_EQ(state["prompts"][0]["promptId"] == id, keeps) << after;
    fs::rename(here / "before.db", here / "store.db");
    here.write("a.py", after);
    EXPECT_EQ(first_id(here.scan()["a.py"]) == id, keeps) << after;
  }
}

TEST(Identity, EveryIdOfAStoreWithNoNotesSurvivesTheWiderRules) {
  covers("PLAYGROUND-25");
  for (const char* path : {"a.py", "moved.py"}) {
    Workspace here;
    must(must(host::PromptStore::open(here / "store.db")).update([&](host::Memory& memory) {
      memory.map.put(
          Slot{1},
          {"f", os::real_path(here / "a.py"), 1, {{"same", "Be brief."}, {"grows", "Hi"}}});
      return std::vector{Slot{1}};
    }));
    here.write(path,
               "instructions = 'Be brief.'\nprompt = 'Be brief.'\nsystem = 'Hi you.'\n# @prompt\n"
               "x = y + 'Hi' + ' and a great deal more'\nm = [dict(role=r, content='a'), "
               "dict(role=r, content='b')]");
    const Json file = here.scan()[path];
    EXPECT_EQ(file["id"], "f");
    using testing::_;
    EXPECT_THAT(column(file["prompts"], "id"), ElementsAre(_, "same", _, "grows", _, _));
  }
}

TEST(Scan, ChangesListsOnlyWhatChangedAndOwnWordsHoldUntilTakenBack) {
  covers("PLAYGROUND-16", "PLAYGROUND-19", "PLAYGROUND-30");
  Workspace here;
  here.write("a.py", "a_prompt = 'Sort this'\nbrief = 'Count to ten'");
  here.write("b.py", "prompt = 'Write a reply'");
  here.write("c.py", "prompt = 'Name a river'");
  here.scan();
  EXPECT_EQ(here.run({"scan", ".", "--changes"}).output,
            "3 files: 3 kept, 0 edited, 0 new, 0 removed\n");
  fs::rename(here / "b.py", here / "d.py");
  EXPECT_THAT(here.run({"scan", ".", "--changes", "--name", "BRIEF"}).output,
              testing::MatchesRegex(
                  "a.py\n  new  +[0-9a-f]+ +2  Count to ten\nd.py .was b.py.\n3 files[^\n]*\n"));
  EXPECT_THAT(here.run({"scan", ".", "--changes", "--json"}).json()["files"], IsEmpty());
  const Json state =
      Editor(here).ask("active-change", {{"path", "e.py"}, {"text", "brief = 'Go on'"}});
  EXPECT_EQ(state["prompt"]["content"], "Go on");
  const Json files =
      here.run({"scan", "a.py", "--changes", "--json", "--forget-name", "brief"}).json()["files"];
  ASSERT_EQ(files.size(), 1U);
  EXPECT_THAT(column(files[0]["removed"], "content"), ElementsAre("Count to ten"));
  EXPECT_THAT(here.run({"scan", ".", "--name", ""}), ExitsWith(Code::Usage));
}

TEST(Scan, DoesNotParseAFileWhoseBytesAreAsTheyWere) {
  covers("PLAYGROUND-19");
  Workspace here;
  const std::string text = "prompt = 'parsed'";
  const std::string path = here.write("a.py", text);
  host::Memory memory;
  memory.map.put(Slot{1}, {"f", path, 1, {{"p", "remembered"}}});
  memory.notes[Slot{1}] = {host::digest_of_source(text, {}), {{"prompt", 1}}};
  EXPECT_EQ(must(scan_file(path, memory)).literals.at(0).content, "parsed");
  memory.notes[Slot{1}].scanner = host::scanner_edition;
  EXPECT_EQ(must(scan_file(path, memory)).literals.at(0).content, "remembered");
  here.write("a.py", "prompt = 'PARSED'");
  EXPECT_EQ(must(scan_file(path, memory)).literals.at(0).content, "PARSED");
}

TEST(Work, ThatRunsOutLeavesFarPairsNewAndStillFindsNearOnes) {
  covers("PLAYGROUND-28");
  std::string text;
  for (char32_t c = 0; c < 3'000; ++c) text::append(text, 0x4E00 + (c % 7 == 0 ? 0 : c));
  const std::string near = "a" + text.substr(3);
  const std::string far = text.substr(0, 6'000);
  const std::vector<std::string_view> olds = {text, text};
  const std::vector<std::string_view> news = {far, near};
  std::int64_t work = 1'000'000;
  EXPECT_THAT(match_prompts_within(olds, news, work),
              ElementsAre(testing::FieldsAre(Match::Reason::Distance, 1, 1'000, 3'000),
                          testing::FieldsAre(Match::Reason::Distance, 0, 1, 3'000)));
  EXPECT_GT(work, 0);
  work = 1'000;
  const Matches cut_short = match_prompts_within(olds, news, work);
  EXPECT_LT(work, 0);
  EXPECT_THAT((std::array{cut_short[0].is_matched(), cut_short[1].is_matched()}),
              ElementsAre(false, true));
}

}  // namespace
}  // namespace plumbline::playground
