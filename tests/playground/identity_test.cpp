// What a project's history does to its files, and what `scan` and `serve` make of it.
#include "playground/host/prompt_store.h"
#include "playground/host/sources.h"
#include "plumbline/internal/text.h"
#include "workspace.h"

namespace plumbline::playground {
namespace {

namespace fs = std::filesystem;

std::string first_id(const Json& file) { return file.at("prompts").at(0).at("id"); }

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
                                                {"b/a.py", text + "x = 1", false},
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

TEST(Scan, ChangesListsOnlyWhatChangedAndOwnWordsTakeEffectAtOnce) {
  covers("PLAYGROUND-16", "PLAYGROUND-19");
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
  const Json files = here.run({"scan", ".", "--changes", "--json"}).json()["files"];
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
  EXPECT_EQ(must(scan_file(path, memory, {})).literals.at(0).content, "remembered");
  here.write("a.py", "prompt = 'PARSED'");
  EXPECT_EQ(must(scan_file(path, memory, {})).literals.at(0).content, "PARSED");
}

TEST(Scan, PassesOverJustWhatGitIgnores) {
  covers("PLAYGROUND-19");
  support::Folder folder;
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"git", "-c", "core.excludesFile="});
    return support::run({words, {}, folder.path()}).output;
  };
  git({"init", "-q"});
  for (const char* above : {"", "a/", "b/", "a/b/", "a/b/a/", "a/c.js/", "a/x y/"}) {
    for (const char* name : {"c.js/d.py", "d.py", "#e.py", "!f.ts"}) {
      folder.write(std::string(above) + name, "");
    }
  }
  constexpr std::array<std::string_view, 2> classes = {"some ignored", "none ignored"};
  support::for_all({"playground", classes, support::by_profile(100, 150, 3'000)},
                   [&](oracles::Choices& choices, oracles::Notes& notes) {
                     std::string story;
                     for (const char* file : {".gitignore", "a/.gitignore", ".git/info/exclude"}) {
                       std::string lines = choices.one_in(8) ? "\uFEFF" : "";
                       for (auto left = choices.up_to(3); left > 0; --left) {
                         lines += choices.pick(std::array{"", "", "/", "!", "!/", "**/", "#"});
                         for (auto parts = choices.up_to(2); parts > 0; --parts) {
                           lines += choices.pick(std::array{"a/", "b/", "*/", "**/"});
                         }
                         lines +=
                             choices.pick(std::array{"b", "*.js", "*.py", "?.py", "[c-d].*", "**",
                                                     "*", "\\#e.py", "\\!f.ts", "x y", "[!d].js"});
                         lines += choices.pick(std::array{"\n", "\n", "/\n", " \n", "\r\n"});
                       }
                       folder.write(file, lines);
                       story.append(file).append(":\n").append(lines);
                     }
                     std::set<std::string> wanted;
                     std::istringstream listed(
                         git({"ls-files", "--others", "--exclude-standard", ":!*.gitignore"}));
                     for (std::string name; std::getline(listed, name);) {
                       wanted.insert(os::real_path(folder / name));
                     }
                     notes.reach(classes[wanted.size() == 27 ? 1 : 0]);
                     const auto found = must(host::list_sources({{folder.path()}})).files;
                     return std::set(found.begin(), found.end()) == wanted ? "" : story;
                   });

  folder.write(".gitignore", "b/\n");
  for (const char* file : {"a/.gitignore", ".git/info/exclude"}) folder.write(file, "");
  EXPECT_THAT(must(host::list_sources({{folder / "a"}})).files,
              testing::Each(Not(HasSubstr("/a/b/"))));
  EXPECT_THAT(must(host::list_sources({{folder / "b"}})).files, testing::SizeIs(4));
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
