// Folders, the store, `scan` and `serve` at large sizes.
#include <fstream>

#include <sqlite3.h>

#include "large_cases.h"
#include "playground/host/listing.h"
#include "playground/host/prompt_store.h"
#include "playground/host/scanner.h"
#include "support/disk.h"

namespace plumbline::playground {
namespace {

namespace fs = std::filesystem;

/// Sources with a store, for the optimised command.
struct Project {
  /// Nothing here is about durability, and a sync on a busy disk takes long.
  support::Disk unsynced{support::skip_syncs};
  support::Folder folder;
  std::string root = os::real_path(folder.path());
  std::string store = root + "/store.db";

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(root + "/" + name) << text;
  }
  [[nodiscard]] Texts sources() const { return must(host::list_sources({{root}})).files; }
  [[nodiscard]] support::Ran scan(const char* option = "--json") const {
    return support::run_shipped({"playground", "scan", root, "--store", store, option});
  }
  [[nodiscard]] std::vector<Json> serve(const std::string& input) const {
    std::istringstream lines(
        support::run_shipped({"playground", "serve", "--store", store}, input).output);
    std::vector<Json> replies;
    for (std::string line; std::getline(lines, line);) replies.push_back(must(parse_json(line)));
    return replies;
  }
  /// The text needs no escapes.
  [[nodiscard]] std::string event(const std::string& type, std::uint64_t cursor,
                                  const std::string& text = "") const {
    return R"({"type":")" + type + R"(","payload":{"path":")" + root + R"(/a.js","text":")" + text +
           R"(","cursor":)" + std::to_string(cursor) + "}}\n";
  }
  [[nodiscard]] host::PromptStore open() const { return must(host::PromptStore::open(store)); }
};

/// The text at a JSON pointer, or else what is there as JSON.
std::string at_pointer(const Json& json, const std::string& pointer) {
  const Json& found = json.at(Json::json_pointer(pointer));
  return found.is_string() ? found.get<std::string>() : to_text(found);
}

// The system's limit on a path is far below 2^16.
TEST(LargeFolders, DeepFolderIsReachedUnderTheRulesOfAllAboveIt) {
  covers("PLAYGROUND-19");
  const Project here;
  const std::size_t depth = 258 + (support::seed() % 30);
  std::string deep;
  for (std::size_t level = 0; level < depth; ++level) {
    deep += "d/";
    fs::create_directory(here.root + "/" + deep);
    here.write(deep + ".gitignore", level + 1 < depth ? "x\n" : "near.py\n!spared.py\n");
  }
  ASSERT_THAT(support::run({{"git", "init", "-q", here.root}}), Succeeds());
  here.write(".gitignore", "spared.py\n**/any.py\n/" + deep + "whole.py\n");
  for (const char* name : {"any.py", "near.py", "spared.py", "whole.py", "whole.pyi"}) {
    here.write(deep + name, "");
  }
  const std::string bottom = here.root + "/" + deep;
  const Texts wanted = {bottom + "spared.py", bottom + "whole.pyi"};
  EXPECT_EQ(here.sources(), wanted);
  EXPECT_EQ(must(host::list_sources({{bottom}})).files, wanted);
  support::note_reach("depth of folders", depth);
}

/// Stores the entry, and expects another reader to get it back.
void expect_kept(const Project& here, Slot slot, const File& file, const Note& note) {
  const Reference pin{file.id, file.prompts.back().id};
  must(here.open().update([&](host::Memory& memory) {
    memory.map.put(slot, file);
    memory.map.updated_at = file.updated_at;
    memory.notes[slot] = note;
    memory.pin = pin;
    return std::vector{slot};
  }));
  host::PromptStore reader = here.open();
  must(reader.refresh());
  EXPECT_TRUE(reader.memory().map.files().at(slot) == file);
  EXPECT_EQ(reader.memory().map.updated_at, file.updated_at);
  EXPECT_TRUE(reader.memory().notes.at(slot) == note);
  EXPECT_TRUE(reader.memory().pin == pin);
}

/// Expects the checksum to notice what the statement does.
void expect_damage(const Project& here, const std::string& statement) {
  support::run_sql(here.store, statement);
  const auto read = here.open().refresh();
  EXPECT_TRUE(!read && read.error().code == Code::StoreDamaged) << statement;
}

TEST(LargeStore, LargeTimesPlacesAndLinesComeBack) {
  covers("PLAYGROUND-18");
  as_far_as(past_32_bits, "a stored number", [](LargeCase& sample) {
    const Project here;
    sample.reached(sample.size);
    for (const std::uint64_t number : {wrapped(sample.size) + 1, sample.size}) {
      const std::string id = std::to_string(number);
      const std::size_t line = std::min<std::size_t>(number, host::max_source_bytes);
      expect_kept(here, Slot{number}, {id, id, number, {{id, "Hi", number + 1}}},
                  {"digest", {{"n", line}}});
    }
  });
}

TEST(LargeStore, LongTextsComeBackAndDamageAtTheirEndIsFound) {
  covers("PLAYGROUND-18");
  expect_at({"a stored text's length", most_prompt_bytes}, [](LargeCase& sample) {
    const Project here;
    const std::string text = letters(sample, sample.size - 1) + "!";
    sample.reached(text.size());
    expect_kept(here, Slot{1}, {text, text, 1, {{text, text, 1}}}, {"digest", {{text, 1}}});
    expect_damage(here, "UPDATE prompts SET content = replace(content, '!', '?')");
  });
}

TEST(LargeStore, ManyPromptsComeBackInOrderAndDamageToTheLastIsFound) {
  covers("PLAYGROUND-18");
  expect_at({"stored prompts", most_prompts}, [](LargeCase& sample) {
    const Project here;
    File file{"f", "a.py", 1};
    Note note{"digest"};
    for (const std::string& id : numbered("p", sample.size)) {
      file.prompts.push_back({id, id, 1});
      note.places.push_back({id, file.prompts.size()});
    }
    sample.reached(file.prompts.size());
    expect_kept(here, Slot{1}, file, note);
    expect_damage(
        here, "UPDATE prompts SET content = '' WHERE content = '" + file.prompts.back().id + "'");
  });
}

TEST(LargeStore, ReaderKeepsUpWithManyRevisions) {
  covers("PLAYGROUND-18");
  const Project here;
  host::PromptStore writer = here.open();
  host::PromptStore reader = here.open();
  const std::size_t revisions = 260;
  for (std::size_t i = 1; i <= revisions; ++i) {
    must(writer.update([&](host::Memory& memory) {
      memory.map.put(Slot{i}, {std::to_string(i), std::to_string(i), i});
      return std::vector{Slot{i}};
    }));
    if (i % 50 != 0 && i < 254) continue;
    must(reader.refresh());
    ASSERT_TRUE(reader.memory().map == writer.memory().map) << i;
  }
  support::note_reach("revisions", revisions);
}

TEST(LargeScan, ManyFilesAreKeptThroughAMoveAndThenListedAsDeleted) {
  covers("PLAYGROUND-18", "PLAYGROUND-19", "PLAYGROUND-26", "PLAYGROUND-27");
  const Project here;
  const std::size_t count = by_profile(258, 1'030, 65'538) + (support::seed() % 30);
  const std::string all = std::to_string(count);
  fs::create_directory(here.root + "/old");
  for (const std::string& name : numbered("f", count)) {
    here.write("old/" + name + ".py", "prompt = 'In " + name + "'");
  }
  const Json before = here.scan().json();
  ASSERT_EQ(before.at("files").size(), count);
  fs::rename(here.root + "/old", here.root + "/new");
  EXPECT_TRUE(
      here.scan("--changes")
          .output.ends_with(all + " files: " + all + " kept, 0 edited, 0 new, 0 removed\n"));
  fs::remove_all(here.root + "/new");
  const Json after = here.scan().json();
  ASSERT_EQ(after.at("deleted").size(), count);
  const auto is_right = [&](std::size_t i) {
    const Json& was = before["files"][i];
    const Json& is = after["deleted"][i];
    return is["id"] == was["id"] && is["prompts"][0]["id"] == was["prompts"][0]["id"];
  };
  EXPECT_EQ(holds_up_to(count, is_right), count);
  support::note_reach("files in a scan", count);
}

TEST(LargeScan, EditAtTheEndOfALongFileIsFoundAndPlaced) {
  covers("PLAYGROUND-4", "PLAYGROUND-18", "PLAYGROUND-19");
  as_far_as(past_16_bits, "a rescanned prompt's line and length", [](LargeCase& sample) {
    const Project here;
    const std::string stem = letters(sample, sample.size - 1);
    const auto scan = [&](const char* end) {
      here.write("a.py", repeated("\n", sample.size - 1) + "prompt = '" + stem + end + "'");
      return here.scan().json().at("files").at(0).at("prompts").at(0);
    };
    const std::string id = at_pointer(scan("1"), "/id");
    for (const std::string reason : {"distance", "content"}) {
      const Json prompt = scan("2");
      sample.reached(prompt.at("line").get<std::size_t>());
      EXPECT_EQ(at_pointer(prompt, "/line"), std::to_string(sample.size));
      EXPECT_EQ(at_pointer(prompt, "/id"), id);
      EXPECT_EQ(at_pointer(prompt, "/reason"), reason);
      EXPECT_TRUE(at_pointer(prompt, "/content") == stem + "2");
      EXPECT_DOUBLE_EQ(prompt.at("score").get<double>(),
                       reason == "content" ? 1 : 1 - (1 / static_cast<double>(sample.size)));
    }
  });
}

TEST(LargeScan, EntryIsSparedByTheEndOfTheLastOfManySkippedSources) {
  covers("PLAYGROUND-17", "PLAYGROUND-27");
  const Project here;
  here.write("a.py", "prompt = 'Name a long river'");
  here.write("b.py", "prompt = 'Count up to twenty'");
  ASSERT_EQ(here.scan().json().at("files").size(), 2U);
  for (const char* name : {"/a.py", "/b.py"}) fs::remove(here.root + name);
  const Texts names = numbered("s", 258 + (support::seed() % 30), ".py");
  for (const std::string& name : names) here.write(name, "prompt = (");
  here.write("z.py", repeated("\n", past_16_bits) + "prompt = ('Name a long river'");
  const Json report = here.scan().json();
  EXPECT_EQ(report.at("skipped").size(), names.size() + 1);
  EXPECT_EQ(report.at("deleted").size(), 1U);
  EXPECT_EQ(at_pointer(report, "/deleted/0/path"), here.root + "/b.py");
}

TEST(LargeScan, DenseSourceIsSkippedOrReadUnderACapOfOneGigabyte) {
  covers("PLAYGROUND-17");
  const std::vector<std::pair<std::string, std::string>> dense = {
      {"big.js", ";"},    {"big.py", "a,"}, {"big.ts", "a<"},
      {"big.tsx", "<a>"}, {"big.js", "["},  {"big.py", "''+"}};
  for (const auto& [name, unit] : std::span(dense).first(by_profile(1, 1, dense.size()))) {
    const Project here;
    here.write(name, repeated(unit, 4'000'000 / unit.size()));
    here.write("a.py", "prompt = 'Name a river'");
    const auto ran =
        support::run({{"sh", "-c", "ulimit -v 1000000; exec \"$0\" playground scan . --store s.db",
                       support::installation() / "bin/plumbline"},
                      {},
                      here.root});
    EXPECT_THAT(ran, Succeeds()) << unit;
    EXPECT_THAT(ran.output, HasSubstr("Name a river")) << unit;
  }
}

TEST(LargeServe, CursorAfterManyWideCharactersSelectsByCodeUnits) {
  covers("PLAYGROUND-11", "PLAYGROUND-20");
  as_far_as(past_16_bits, "wide characters before a cursor", [](LargeCase& sample) {
    const Project here;
    const std::string wide = repeated("\U0001F600", sample.size);
    sample.reached(wide.size() / 4);
    const std::string text = "prompt='first';/*" + wide + "*/prompt='far';";
    const std::uint64_t start = 17 + (2 * sample.size) + 9;
    std::string input = here.event("active-change", start, text);
    for (const std::uint64_t cursor : {start - 1, start + 5, start + 6, start + past_32_bits}) {
      input += here.event("cursor-update", cursor);
    }
    const std::vector<Json> replies = here.serve(input);
    Texts selected;
    for (const Json& reply : replies) {
      selected.push_back(at_pointer(reply, "/payload/prompt/content"));
    }
    EXPECT_EQ(selected, (Texts{"far", "first", "far", "first", "first"}));
    // Milliseconds since 1970 passed 2^40 in 2004.
    EXPECT_GT(std::stoull(at_pointer(replies.at(0), "/payload/file/updatedAt")), 1ULL << 40U);
  });
}

TEST(LargeServe, LastOfManyPromptsIsListedAndSelected) {
  covers("PLAYGROUND-11", "PLAYGROUND-20");
  expect_at(limit_in_full("prompts in a buffer", most_prompts, past_8_bits), [](LargeCase& sample) {
    const Project here;
    const std::string text = repeated("prompt='x';", sample.size - 1) + "prompt='last'";
    const Json state = here.serve(here.event("file-update", text.size(), text)).at(0).at("payload");
    std::set<std::string> ids;
    for (const Json& listed : state.at("prompts")) ids.insert(at_pointer(listed, "/promptId"));
    sample.reached(ids.size());
    EXPECT_EQ(ids.size(), sample.size);
    EXPECT_EQ(at_pointer(state, "/prompt/content"), "last");
    EXPECT_EQ(at_pointer(state, "/prompts/" + std::to_string(sample.size - 1) + "/preview"),
              "last");
  });
}

TEST(LargeServe, EachOfManyEventsIsAnswered) {
  covers("PLAYGROUND-20");
  once_past_16_bits("events", [](LargeCase& sample) {
    const Project here;
    const auto replies = here.serve(repeated("{\"type\":\"active-change\"}\n", sample.size - 1) +
                                    here.event("file-update", 0, "prompt='last'"));
    sample.reached(replies.size());
    EXPECT_EQ(at_pointer(replies.at(sample.size - 1), "/payload/prompt/content"), "last");
  });
}

TEST(LargeServe, LongLineIsReadToItsEnd) {
  covers("PLAYGROUND-20");
  expect_at(limit_in_full("a line's bytes", max_json_bytes, past_16_bits), [](LargeCase& sample) {
    const Project here;
    std::string line = here.event("file-update", 0, "prompt='last'");
    line.insert(1, sample.size + 1 - line.size(), ' ');
    sample.reached(line.size() - 1);
    EXPECT_EQ(at_pointer(here.serve(line).at(0), "/payload/prompt/content"), "last");
    if (sample.size < max_json_bytes) return;
    EXPECT_EQ(at_pointer(here.serve(line.insert(1, " ")).at(0), "/error/code"), "Limit");
  });
}

}  // namespace
}  // namespace plumbline::playground
