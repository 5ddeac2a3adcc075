#include <sys/stat.h>

#include "store/database.h"
#include "support.h"

namespace plumbline::checkpoint {
namespace {

Result<> add_step(Run& run) { return run.checkpoint.complete("step"); }

Result<std::optional<Run>> open_and_load(const std::string& path, const std::string& id) {
  auto store = Store::open(path);
  return store ? store->load(id) : std::unexpected(store.error());
}

/// Neither a read nor a write may get past the fault, or change a byte.
void expect_refused_and_left(const std::string& path, Code code) {
  const std::string before = support::contents(path);
  EXPECT_THAT(open_and_load(path, "sample"), IsRefused(code));
  if (auto store = Store::open(path)) {
    EXPECT_THAT(store->update("sample", add_step), IsRefused(code));
  }
  EXPECT_TRUE(support::contents(path) == before);
}

TEST(Store, GoldenStoreOpensWhole) {
  covers("CHECKPOINT-13");
  support::Folder folder;
  Store store = must(Store::open(folder.write("runs.db", golden("runs.db"))));
  EXPECT_THAT(must(store.ids()), ElementsAre("demo", "sample"));
  EXPECT_EQ(must(store.load("sample")), sample_run());
}

TEST(Store, IdsAreTextsAndNothingMore) {
  covers("CHECKPOINT-13");
  const support::Folder folder;
  const std::vector<std::string> ids = {" ",
                                        "'; DROP TABLE runs; --",
                                        "01",
                                        "1",
                                        "1.0",
                                        "A",
                                        "a",
                                        std::string("a\0b", 3),
                                        std::string(4'096, 'z'),
                                        "ü"};
  Store store = must(Store::open(folder / "new/runs.db"));
  for (const std::string& id : ids) {
    must(store.update(id, [&](auto& run) { return run.checkpoint.complete(id); }));
  }
  EXPECT_EQ(must(store.ids()), ids);
  for (const std::string& id : ids) {
    EXPECT_THAT(must(store.load(id))->checkpoint.steps(), ElementsAre(id));
  }
  EXPECT_EQ(must(store.load("never")), std::nullopt);
  EXPECT_THAT(store.load(""), IsRefused(Code::EmptyText));
  EXPECT_THAT(store.load(std::string(4'097, 'z')), IsRefused(Code::Limit));
}

TEST(Store, ChangeThatRefusesOrThrowsStoresNothing) {
  covers("CHECKPOINT-14");
  const support::Folder folder;
  Store store = must(Store::open(folder / "runs.db"));
  const auto half_done = [](auto& run) {
    must(add_step(run));
    return run.checkpoint.complete("");
  };
  EXPECT_THAT(store.update("run", half_done), IsRefused(Code::EmptyText));
  EXPECT_THROW(std::ignore =
                   store.update("run", [&](auto& run) { return must(half_done(run)), Result<>(); }),
               std::runtime_error);
  EXPECT_EQ(must(store.load("run")), std::nullopt);
  EXPECT_TRUE(store.update("run", add_step));
}

TEST(Store, UpdateSeesAnotherWritersChangeAndNoRefusedOne) {
  covers("CHECKPOINT-14", "CHECKPOINT-15");
  const support::Folder folder;
  Store ours = must(Store::open(folder / "runs.db"));
  Store theirs = must(Store::open(folder / "runs.db"));
  const auto complete = [](Store& store, const std::string& step, const Result<>& ending = {}) {
    return store.update("run", [&](auto& run) {
      must(run.checkpoint.complete(step));
      return ending;
    });
  };
  must(complete(ours, "a"));
  must(complete(theirs, "b"));
  must(complete(ours, "c"));
  ASSERT_FALSE(complete(ours, "refused", refuse(Code::Limit, {})));
  must(complete(ours, "d"));
  EXPECT_THAT(must(theirs.load("run"))->checkpoint.steps(), ElementsAre("a", "b", "c", "d"));
}

TEST(Store, ThatIsMissingIsNotMadeUnasked) {
  covers("CHECKPOINT-13");
  support::Folder folder;
  const std::string path = folder.write("runs.db", golden("runs.db", "version-3"));
  Store store = must(Store::open(path));
  std::filesystem::remove(path);
  EXPECT_THAT(store.load("demo"), IsRefused(Code::FileNotFound));
  EXPECT_THAT(store.update("demo", add_step), IsRefused(Code::FileNotFound));
  EXPECT_THAT(store.put("demo", {}, Store::IfPresent::Replace), IsRefused(Code::FileNotFound));
  EXPECT_THAT(Store::open(path, Store::IfMissing::Refuse), IsRefused(Code::FileNotFound));
  EXPECT_THAT(host::Database::open(path, host::Access::Write), IsRefused(Code::Io));
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(Store, KeepsTheConnectionThatCreatedIt) {
  covers("CHECKPOINT-28");
  static int connections = 0;
  const auto count = [](sqlite3*, char**, const sqlite3_api_routines*) { return ++connections, 0; };
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(+count));
  const support::Folder folder;
  Store store = must(Store::open(folder / "runs.db"));
  must(store.update("demo", add_step));
  must(store.load("demo"));
  sqlite3_reset_auto_extension();
  EXPECT_EQ(connections, 1);
}

TEST(Store, RunWithAJournalIsRefusedWholeAndCanOnlyBeReplaced) {
  covers("CHECKPOINT-29");
  for (const char* damage : {"", "UPDATE runs SET seal = NULL", "DELETE FROM journal"}) {
    support::Folder folder;
    const std::string path = folder.write("runs.db", golden("runs.db", "version-3"));
    run_sql(path, damage);
    const std::string before = support::contents(path);
    Store store = must(Store::open(path));
    EXPECT_THAT(store.load("demo"), IsRefused(Code::Unsupported)) << damage;
    EXPECT_THAT(store.update("demo", add_step), IsRefused(Code::Unsupported)) << damage;
    EXPECT_THAT(store.put("demo", {}, Store::IfPresent::Refuse), IsRefused(Code::RunExists));
    EXPECT_TRUE(support::contents(path) == before);
    must(store.update("other", add_step));
    must(store.put("demo", sample_run(), Store::IfPresent::Replace));
    EXPECT_EQ(must(store.load("demo")), sample_run());
  }
}

TEST(Store, RunThatCouldNotBeReadAgainIsNotStored) {
  covers("CHECKPOINT-14", "CHECKPOINT-10");
  const support::Folder folder;
  Store store = must(Store::open(folder / "runs.db"));
  const checkpoint::Run unreadable{{}, FlowMemory{.acknowledged = 1}};
  EXPECT_THAT(store.put("run", unreadable, Store::IfPresent::Refuse), IsRefused(Code::Archive));
  EXPECT_THAT(store.update("run", add_step, unreadable), IsRefused(Code::Archive));
  EXPECT_THAT(store.put("", {}, Store::IfPresent::Refuse), IsRefused(Code::EmptyText));
  EXPECT_THAT(must(store.ids()), IsEmpty());
}

TEST(Store, KeepsADurableAdaptersRunUntilItIsReset) {
  covers("PROTOCOL-5");
  support::Folder folder;
  const auto last_reply = [&](const std::string& lines) {
    const Json greeting = {{"protocol", "plumbline"},
                           {"version", 1},
                           {"component", "checkpoint"},
                           {"state_dir", folder.path().native()},
                           {"durable", true}};
    const std::string said =
        support::run_plumbline({"adapter", "checkpoint"}, to_text(greeting) + "\n" + lines).output;
    return said.substr(said.rfind(R"({"id")"));
  };
  const std::string show = R"({"id":2,"op":"show"})";
  last_reply(R"({"id":1,"op":"complete","step":"kept"})");
  EXPECT_THAT(last_reply(show), HasSubstr("kept"));
  EXPECT_THAT(last_reply(R"({"id":1,"op":"reset"})"
                         "\n" +
                         show),
              Not(HasSubstr("kept")));
  folder.write("runs.db", "notes");
  EXPECT_THAT(last_reply(show), HasSubstr("NotAStore"));
}

TEST(Store, FileThatIsNotAStoreIsLeftAsItIs) {
  covers("CHECKPOINT-16");
  support::Folder folder;
  for (const std::string& bytes :
       {std::string("\n"), std::string("notes"), std::string(8'192, '\0'), golden("sample.run")}) {
    expect_refused_and_left(folder.write("file", bytes), Code::NotAStore);
  }
  run_sql(folder / "other.db", "CREATE TABLE runs (id, record)");
  expect_refused_and_left(folder / "other.db", Code::NotAStore);
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(Store::open(folder / "pipe"), IsRefused(Code::NotAStore));
  EXPECT_THAT(Store::open(folder.path()), IsRefused(Code::NotAStore));
}

TEST(Store, EachKindOfDamageHasItsOwnCode) {
  covers("CHECKPOINT-16");
  for (const auto& [sql, code] :
       {std::pair("PRAGMA user_version = 7", Code::NewerVersion),
        {"PRAGMA user_version = 0", Code::StoreDamaged},
        {"DROP TABLE runs", Code::StoreDamaged},
        {"UPDATE runs SET record = x''", Code::Archive},
        {"UPDATE runs SET record = substr(record, 1, 40)", Code::Archive}}) {
    SCOPED_TRACE(sql);
    support::Folder folder;
    run_sql(folder.write("runs.db", golden("runs.db")), sql);
    expect_refused_and_left(folder / "runs.db", code);
  }
  support::Folder folder;
  expect_refused_and_left(folder.write("runs.db", golden("runs.db").substr(0, 8'192)),
                          Code::StoreDamaged);
}

TEST(Store, NoDamagedByteMakesARunLookNewOrDifferent) {
  covers("CHECKPOINT-16");
  support::use_exhaustive("every used byte of one store");
  support::Folder folder;
  const std::string whole = golden("runs.db");
  const auto expected = sample_run();
  // The bound: each byte that is not 0, and so not free space, and each byte of a page's header.
  support::measure("bits_flipped_in_each_byte", static_cast<double>(support::by_profile(1, 1, 8)));
  std::map<std::string, double> results;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (whole[at] == 0 && at % 4'096 >= 120) continue;
    for (std::size_t bit = 0; bit < support::by_profile(1, 1, 8); ++bit) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 << bit));
      const auto run = open_and_load(folder.write("runs.db", damaged), "sample");
      support::count_cases(1);
      ++results[run ? "read whole" : std::string(name(run.error().code))];
      ASSERT_TRUE(!run || *run == expected) << "byte " << at << ", bit " << bit;
    }
  }
  support::measure("results", results);
  EXPECT_GT(results["StoreDamaged"], 0);
}

}  // namespace
}  // namespace plumbline::checkpoint
