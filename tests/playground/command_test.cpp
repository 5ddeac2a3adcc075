// `plumbline playground`, as a user and an editor run it.
#include <sqlite3.h>

#include "playground/host/prompt_store.h"
#include "playground/host/scan.h"
#include "store/run_row.h"
#include "store/schema.h"
#include "support/crash.h"
#include "support/disk.h"
#include "workspace.h"

namespace plumbline::playground {
namespace {

namespace fs = std::filesystem;

const std::string original =
    "a_prompt = 'Sort this ticket'\nb_prompt = 'Write a reply'\nc_prompt = 'Count to ten'\n";

TEST(Scan, StoreIsNoMoreReadableThanASourceThatHasPrompts) {
  covers("CHECKPOINT-37");
  Workspace here;
  fs::permissions(here.write("store.db", ""), fs::perms{0644});
  fs::permissions(here.write("open.py", original), fs::perms{0644});
  fs::permissions(here.write("no_prompts.py", "a = 1"), fs::perms{0600});
  here.scan();
  EXPECT_EQ(fs::status(here / "store.db").permissions(), fs::perms{0644});
  fs::permissions(here.write("private.py", original), fs::perms{0640});
  here.scan();
  EXPECT_EQ(fs::status(here / "store.db").permissions(), fs::perms{0640});
}

TEST(Scan, IdsFollowEditsReorderingAndARenameButNotACopy) {
  covers("PLAYGROUND-5", "PLAYGROUND-7", "PLAYGROUND-18", "PLAYGROUND-19");
  Workspace here;
  here.write("edited.py", original);
  here.write("old.ts", "const prompt = 'Translate to French';");
  here.write("source.js", "const prompt = 'Name three colours';");
  auto before = here.scan();
  const auto ids = column(before["edited.py"]["prompts"], "id");

  here.write("edited.py",
             "b_prompt = 'Write  a reply'\n\nx_prompt = '😀'\na_prompt = 'Sort these tickets'\n");
  fs::create_directory(here / "moved");
  fs::rename(here / "old.ts", here / "moved/new.ts");
  fs::copy(here / "source.js", here / "copy.js");
  auto after = here.scan();
  const Json& edited = after["edited.py"];
  EXPECT_EQ(edited["id"], before["edited.py"]["id"]);
  EXPECT_THAT(column(edited["prompts"], "id"),
              ElementsAre(ids[1], Not(testing::AnyOfArray(ids)), ids[0]));
  EXPECT_THAT(column(edited["prompts"], "reason"), ElementsAre("content", "new", "distance"));
  EXPECT_THAT(column(edited["removed"], "id"), ElementsAre(ids[2]));
  EXPECT_EQ(edited["prompts"][2]["line"], 4);
  const auto identity = [](const Json& file) {
    return std::pair(file["id"], file["prompts"][0]["id"]);
  };
  EXPECT_EQ(identity(after["moved/new.ts"]), identity(before["old.ts"]));
  EXPECT_EQ(identity(after["source.js"]), identity(before["source.js"]));
  EXPECT_NE(after["copy.js"]["id"], before["source.js"]["id"]);
  EXPECT_THAT(column(after["copy.js"]["prompts"], "reason"), ElementsAre("new"));

  const std::string stored = support::contents(here / "store.db");
  EXPECT_THAT(here.run({"scan", "."}).output,
              testing::EndsWith("4 files: 6 kept, 0 edited, 0 new, 0 removed\n"));
  EXPECT_TRUE(support::contents(here / "store.db") == stored);
}

TEST(Scan, TwoCopiesOfAFileThatIsGoneDoNotShareItsIds) {
  covers("PLAYGROUND-9", "PLAYGROUND-19");
  Workspace here;
  here.write("a.py", original);
  const Json id = here.scan()["a.py"]["id"];
  fs::copy(here / "a.py", here / "c.py");
  fs::rename(here / "a.py", here / "b.py");
  here.scan();
  auto files = here.scan();
  EXPECT_EQ(files["b.py"]["id"], id);
  EXPECT_NE(files["c.py"]["id"], id);
  EXPECT_THAT(column(files["b.py"]["prompts"], "reason"), testing::Each("content"));
}

TEST(Scan, SimilarFilesThatAreRenamedTogetherKeepTheirOwnIds) {
  covers("PLAYGROUND-19");
  Workspace here;
  here.write("b.py", "prompt = 'You are helpful. Translate.'");
  here.write("c.py", "prompt = 'You are helpful. Summarise.'");
  auto before = here.scan();
  fs::rename(here / "b.py", here / "z.py");
  fs::rename(here / "c.py", here / "y.py");
  here.write("a.py", "prompt = 'You are helpful. Count.'");
  auto after = here.scan();
  EXPECT_EQ(after["z.py"]["id"], before["b.py"]["id"]);
  EXPECT_EQ(after["y.py"]["id"], before["c.py"]["id"]);
  EXPECT_THAT(column(after["a.py"]["prompts"], "reason"), ElementsAre("new"));
}

TEST(Scan, PassesOverDependenciesHiddenFoldersAndLinks) {
  covers("PLAYGROUND-19");
  Workspace here;
  for (const char* name : {"src/a.py", "src/node_modules/a.py", ".git/a.py", "env/lib/a.py",
                           "env/pyvenv.cfg", "a.txt"}) {
    here.write(name, original);
  }
  fs::create_symlink("..", here / "src/loop");
  fs::create_symlink("a.py", here / "src/same.py");
  fs::create_symlink("absent.py", here / "src/dangling.py");
  EXPECT_THAT(here.scan(), ElementsAre(testing::Key("src/a.py")));
  EXPECT_EQ(here.run({"scan", ".git", "src", "src/same.py", "--json"}).json()["files"].size(), 2U);
  EXPECT_THAT(here.run({"scan", "absent"}), ExitsWith(Code::FileNotFound));
  EXPECT_THAT(here.run({"scan", support::spec_path("examples/playground")}).output,
              HasSubstr("2 files: 0 kept, 0 edited, 4 new"));
}

TEST(Scan, FileThatCannotBeReadIsNamedAndKeepsItsIds) {
  covers("PLAYGROUND-7", "PLAYGROUND-17", "PLAYGROUND-19");
  Workspace here;
  here.write("a.py", original);
  const auto ids = column(here.scan()["a.py"]["prompts"], "id");
  for (const auto& [text, code] : {std::pair<std::string, const char*>("def (", "Syntax"),
                                   {"# caf\xE9", "Encoding"},
                                   {std::string(5 << 20, '#'), "Limit"}}) {
    here.write("a.py", text);
    const auto ran = here.run({"scan", ".", "--json"});
    EXPECT_THAT(ran, Succeeds());
    EXPECT_THAT(ran.errors, HasSubstr("skipped a.py"));
    EXPECT_THAT(column(ran.json()["skipped"], "code"), ElementsAre(code));
  }
  here.write("a.py", original);
  EXPECT_EQ(column(here.scan()["a.py"]["prompts"], "id"), ids);
}

TEST(Scan, OfEveryPairInTheSampleKeepsAsManyIdsAsTheSpecSays) {
  covers("PLAYGROUND-21");
  support::use_sample("calibration");
  const Json pairs =
      must(parse_json(support::contents(support::spec_path("examples/calibration.json"))))["pairs"];
  support::measure("pairs_in_the_sample", static_cast<double>(pairs.size()));

  std::map<std::string, int> kept_of_kind;
  std::map<bool, int> kept_if_same;
  for (const Json& pair : pairs) {
    // Each in a project of its own, since some share a text, which would be taken for a move.
    host::Memory memory;
    const auto id_of = [&](const char* side) {
      const std::string text = pair[side];
      const Scanned file =
          must(host::scan_text("/a.py", side + ("_prompt = '''" + text + "'''"), memory.map, {}));
      const Prompt prompt =
          host::resolve_scan(memory, {&file, 1}, {}, {}).outcomes.at(0).entry.prompts.at(0);
      EXPECT_EQ(prompt.content, text);
      return prompt.id;
    };
    const std::string was = id_of("before");
    const int kept = was == id_of("after") ? 1 : 0;
    kept_of_kind[pair["kind"]] += kept;
    kept_if_same[pair["same"]] += kept;
    support::count_cases(1);
  }
  const std::string page = support::contents(support::spec_path("playground.md"));
  for (const auto& [kind, kept] : kept_of_kind) {
    // The column for 0.6 is the fifth after the kind.
    const std::string row = "[|] " + kind + " ([|][^|]+){4}[|] " + std::to_string(kept) + " [|]";
    EXPECT_TRUE(testing::Value(page, testing::ContainsRegex(row))) << kind << ": " << kept;
  }
  for (const std::string& claim :
       {" " + std::to_string(kept_if_same[true]) + " of 60 edited",
        " " + std::to_string(kept_if_same[false]) + " of 40 replacements"}) {
    EXPECT_TRUE(page.contains(claim)) << claim;
  }
}

TEST(Serve, PinSurvivesARenameARestartAndAScan) {
  covers("PLAYGROUND-11", "PLAYGROUND-13", "PLAYGROUND-15", "PLAYGROUND-18", "PLAYGROUND-20");
  Workspace here;
  const std::string text = "# 😀😀😀\n" + original;
  here.write("a.py", text);
  const auto source = [&](const char* path, int cursor) {
    return Json{{"path", path}, {"text", text}, {"cursor", cursor}};
  };
  Json pin;
  {
    Editor editor(here);
    EXPECT_EQ(editor.ask("active-change", source("a.py", 49))["prompt"]["content"],
              "Sort this ticket");
    EXPECT_EQ(editor.ask("cursor-update", source("./a.py", 66))["prompt"]["content"],
              "Sort this ticket");
    EXPECT_EQ(editor.ask("cursor-update", source("a.py", 65))["prompt"]["content"],
              "Write a reply");
    pin = editor.ask("playground-wv-pin",
                     editor.ask("cursor-update", source("a.py", 50))["prompt"])["pin"];
    fs::rename(here / "a.py", here / "b.py");
    editor.tell("cursor-update", source("a.py", 0));
    const Json renamed = editor.ask("file-save", source("b.py", 0));
    EXPECT_EQ(renamed["file"]["path"], os::real_path(here / "b.py").native());
    EXPECT_EQ(renamed["pin"], pin);
  }  // Killed.
  Editor editor(here);
  Json state = editor.ask("playground-wv-request-state");
  EXPECT_EQ(state["prompt"]["reason"], "pinned");
  EXPECT_EQ(state["prompt"]["content"], "Write a reply");

  fs::rename(here / "b.py", here / "c.py");
  EXPECT_EQ(here.scan()["c.py"]["prompts"][1]["id"], pin["promptId"]);
  state = editor.ask("playground-wv-prompt-change", state["prompts"][2]);
  EXPECT_THAT(state["file"]["path"].get<std::string>(), testing::EndsWith("c.py"));
  EXPECT_EQ(state["prompt"]["content"], "Count to ten");
  EXPECT_EQ(state["pin"], pin);
  EXPECT_EQ(to_text(editor.ask("playground-wv-unpin")),
            R"({"file":null,"prompt":null,"prompts":[],"pin":null})");
}

TEST(Serve, MalformedMessageGetsAnErrorLineAndTheNextIsAnswered) {
  covers("PLAYGROUND-20");
  const Workspace here;
  Editor editor(here);
  for (const std::string& line :
       {std::string("{"), std::string("[]"), std::string(R"({"type":"other"})"),
        std::string(99, '['), std::string(R"({"type":"file-save","payload":{"path":"a.py"}})"),
        std::string(R"({"type":"cursor-update","payload":{"path":"a","cursor":-1}})"),
        std::string(max_json_bytes + 9, 'x')}) {
    EXPECT_EQ(editor.exchange(line + "\n")["type"], "playground-ext-error") << line.substr(0, 80);
  }
  EXPECT_TRUE(editor.ask("active-change")["file"].is_null());
  editor.tell("file-update", {{"path", "a.py"}, {"text", "def ("}});
  EXPECT_EQ(editor.exchange("\n")["skipped"]["code"], "Syntax");
}

std::string golden(const char* name) {
  return support::contents(support::spec_path("examples") / name);
}

std::map<std::string, std::string> runs_in(const Workspace& here) {
  const auto database = must(host::open_store(here / "store.db", host::Access::Read));
  std::map<std::string, std::string> records;
  for (const std::string& id : must(host::run_ids(*database))) {
    records[id] = must(host::RunRow::find(*database, id)).record;
  }
  return records;
}

TEST(Store, OfVersion1IsMigratedWithItsRunsWhole) {
  covers("PLAYGROUND-18", "CHECKPOINT-13");
  Workspace here;
  here.write("store.db", golden("checkpoint/version-1/runs.db"));
  const auto before = runs_in(here);
  ASSERT_THAT(before, Not(IsEmpty()));
  here.write("a.py", original);
  EXPECT_EQ(here.scan().size(), 1U);
  EXPECT_EQ(runs_in(here), before);
}

TEST(Store, OfVersion2OpensWholeAndDamageIsReportedNotReset) {
  covers("PLAYGROUND-18");
  Workspace here;
  here.write("store.db", golden("playground/version-2/store.db"));
  const Json state = Editor(here).ask("playground-wv-request-state");
  EXPECT_EQ(state["file"]["path"], "/project/support.py");
  EXPECT_EQ(state["prompt"]["content"], "Réponds en français.");
  EXPECT_THAT(column(state["prompts"], "preview"),
              ElementsAre("Sort this ticket.", "Réponds en français."));

  for (const char* damage :
       {"DELETE FROM prompts WHERE position = 1", "DELETE FROM prompt_files WHERE slot = 2",
        "DELETE FROM playground", "UPDATE prompts SET content = 'x'",
        "UPDATE playground SET pin_file = ''", "DROP TABLE prompts", "PRAGMA user_version = 1"}) {
    Workspace other;
    other.write("store.db", golden("playground/version-2/store.db"));
    other.sql(damage);
    const std::string damaged = support::contents(other / "store.db");
    EXPECT_THAT(other.run({"scan", "."}), ExitsWith(Code::StoreDamaged)) << damage;
    EXPECT_THAT(other.run({"serve"}), ExitsWith(Code::StoreDamaged)) << damage;
    EXPECT_TRUE(support::contents(other / "store.db") == damaged) << damage;
  }
}

Result<> store_one_file(const os::Path& path) {
  auto store = host::PromptStore::open(path);
  if (!store) return std::unexpected(store.error());
  return store->update([&](host::Memory& memory) {
    memory.map.put(Slot{1}, {"f", "a.py", 1, {{"p", "text", 1}}});
    memory.pin = {"f", "p"};
    return std::vector{Slot{1}};
  });
}

host::Memory memory_in(const Workspace& here) {
  auto store = must(host::PromptStore::open(here / "store.db"));
  must(store.refresh());
  return store.memory();
}

TEST(Store, AfterAnyFailedWriteOrSyncHoldsTheMapAndThePinOrNeither) {
  covers("PLAYGROUND-15", "PLAYGROUND-18");
  for (int fatal = 1, calls = 1; calls >= fatal - 1; ++fatal) {
    Workspace here;
    here.write("store.db", golden("checkpoint/version-1/runs.db"));
    calls = 0;
    Result<> stored;
    {
      const support::Disk disk([&](auto /*kind*/, const auto& proceed) {
        return ++calls >= fatal ? SQLITE_IOERR : proceed();
      });
      stored = store_one_file(here / "store.db");
    }
    const host::Memory memory = memory_in(here);
    EXPECT_EQ(memory.map.files().size(), memory.pin ? 1U : 0U) << "call " << fatal;
    EXPECT_TRUE(memory.pin || !stored) << "call " << fatal;
    support::count_failed_calls(calls >= fatal ? 1 : 0);
  }
}

TEST(Power, StoreThatIsMigratedForPromptsKeepsItsRunsAndTheIdsThatWerePrinted) {
  covers("PLAYGROUND-18", "CHECKPOINT-13");
  Workspace here;
  here.write("store.db", golden("checkpoint/version-1/runs.db"));
  here.write("a.py", original);
  const auto judge = [&](const support::crash::Moment& moment) -> std::string {
    const auto ran = here.run({"scan", "a.py"});
    const bool is_new = !moment.has_exited && ran.output.contains(" 3 new");
    if (!is_new && !ran.output.contains(" 3 kept")) return testing::PrintToString(ran);
    return runs_in(here)["sample"] == golden("checkpoint/version-1/sample.run") ? ""
                                                                                : "a run changed";
  };
  support::crash::expect_survival(support::crash::trace(here.command({"scan", "a.py"})), judge);
}

TEST(Store, IsNotHeldWhileMatchingAndLosesNoChangeMadeMeanwhile) {
  covers("PLAYGROUND-18", "CHECKPOINT-15");
  struct Other {
    Slot slot;
    std::string path;
    int tries;
  };
  for (const Other& other :
       {Other{Slot{9}, "b.py", 1}, {Slot{1}, "b.py", 2}, {Slot{9}, "a.py", 2}}) {
    const Workspace here;
    const auto add = [&](Slot wanted, const std::string& path,
                         const std::function<void()>& meanwhile) {
      auto store = must(host::PromptStore::open(here / "store.db"));
      must(store.update([&](host::Memory& memory) {
        meanwhile();
        Map& map = memory.map;
        const Slot slot = map.find(path).value_or(map.files().contains(wanted) ? Slot{2} : wanted);
        map.put(slot, {path, path, 1, {{"p", "text", 1}}});
        if (path == "b.py") memory.pin = {path, "p"};
        return std::vector{slot};
      }));
    };
    int tries = 0;
    add(Slot{1}, "a.py", [&] {
      if (++tries == 1) add(other.slot, other.path, [] {});
    });
    EXPECT_EQ(tries, other.tries);
    const host::Memory memory = memory_in(here);
    EXPECT_TRUE(memory.map.find("a.py") && memory.map.find(other.path));
    EXPECT_EQ(memory.pin.has_value(), other.path == "b.py");
  }
}

TEST(Store, OfVersion4OpensWholeWithItsNotes) {
  covers("PLAYGROUND-18");
  Workspace here;
  here.write("store.db", golden("playground/version-4/store.db"));
  const host::Memory memory = memory_in(here);
  const Slot kept = memory.map.find("/project/support.py").value();
  EXPECT_EQ(memory.map.files().at(kept).prompts.at(1).content, "Réponds en français.");
  EXPECT_THAT(memory.notes.at(kept).places,
              ElementsAre(Note::Place{"sort_prompt", 1}, Note::Place{"instructions", 3}));
  EXPECT_FALSE(memory.notes.at(kept).is_deleted);
  EXPECT_TRUE(memory.notes.at(memory.map.find("/project/old.ts").value()).is_deleted);
  here.sql("DELETE FROM prompt_notes WHERE slot = 1");
  EXPECT_THAT(here.run({"scan", "."}), ExitsWith(Code::StoreDamaged));
}

TEST(Store, OfVersion6OpensWithItsWordsAndWhatItRemembers) {
  covers("PLAYGROUND-18", "PLAYGROUND-29", "PLAYGROUND-30");
  Workspace here;
  here.write("store.db", golden("playground/version-6/store.db"));
  here.write("support.py",
             "sort_prompt = 'Sort this ticket.'\nbrief = 'Réponds en français.'\n"
             "prompt = 'Name a river.'");
  const Json prompts = here.scan()["support.py"]["prompts"];
  EXPECT_THAT(column(prompts, "reason"), testing::Each("content"));
  EXPECT_EQ(prompts.at(2)["id"], "ef0e5549a74060e900183781");
}

TEST(Store, OfVersion4FollowsItsProjectThoughItNeverSaidWhereThatWas) {
  covers("PLAYGROUND-30");
  Workspace here;
  here.write("store.db", golden("playground/version-4/store.db"));
  const Map before = memory_in(here).map;
  for (const auto& [slot, entry] : before.files()) here.write(fs::path(entry.path).filename(), "");
  const auto files = here.scan();
  EXPECT_EQ(files.at("support.py")["id"],
            before.files().at(before.find("/project/support.py").value()).id);
}

TEST(Store, GivesOneProcessJustWhatAnotherChanged) {
  covers("PLAYGROUND-18");
  Workspace here;
  for (const char* name : {"a.py", "b.py", "c.py"}) {
    here.write(name, "prompt = 'In " + std::string(name) + "'");
  }
  here.scan();
  auto store = must(host::PromptStore::open(here / "store.db"));
  must(store.refresh());
  // A reload of the whole map would find this damage.
  here.write("a.py", original);
  here.scan();
  here.sql("UPDATE prompts SET content = 'x' WHERE content = 'In c.py'");
  must(store.refresh());
  here.sql("UPDATE prompts SET content = 'In c.py' WHERE content = 'x'");
  EXPECT_EQ(store.memory().map, memory_in(here).map);

  // One entry displaces another, and moves on.
  for (const auto& [from, to] : {std::pair("a.py", "b.py"), {"b.py", "d.py"}}) {
    fs::rename(here / from, here / to);
    here.scan();
  }
  must(store.refresh());
  EXPECT_EQ(store.memory().map, memory_in(here).map);
  EXPECT_EQ(store.memory().notes, memory_in(here).notes);
}

TEST(Scan, FilesNameForgesNoLine) {
  covers("CLI-3");
  Workspace here;
  here.write("a\n  kept.py", original);
  EXPECT_THAT(here.run({"scan", "."}).output, testing::StartsWith("a\\x0a  kept.py\n"));
}

}  // namespace
}  // namespace plumbline::playground
