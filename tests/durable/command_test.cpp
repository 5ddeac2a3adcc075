#include "support.h"

namespace plumbline::checkpoint {
namespace {

TEST(Commands, AddToARunThatANewProcessThenSees) {
  covers("CHECKPOINT-17");
  const Workplace here;
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"complete", "fetch"},
                                             {"correct", "override", "[a,b]"},
                                             {"correct", "--", "refusal", "--no \"mail\"\n"},
                                             {"effect", "a", "unknown"},
                                             {"effect", "b", "not-applied"},
                                             {"effect", "c", "applied"},
                                             {"evidence", "log"}}) {
    const auto ran = here.checkpoint(arguments);
    EXPECT_THAT(ran, Succeeds());
    EXPECT_EQ(ran.output + ran.errors,
              arguments[0] == "complete" ? "created the run 'demo' in 'runs.db'\n" : "");
  }
  EXPECT_EQ(
      to_text(here.shown()),
      R"({"steps":["fetch"],"corrections":[{"kind":"Override","text":"[a,b]"},)"
      R"({"kind":"Refusal","text":"--no \"mail\"\n"}],"effects":[{"reference":"a","kind":"Unknown"},)"
      R"({"reference":"b","kind":"NotApplied"},{"reference":"c","kind":"Applied"}],)"
      R"("evidence":["log"],"unknowns":1})");
  EXPECT_THAT(here.checkpoint({"show"}).output, HasSubstr("Effects: 3\n  Unknown: a\n"));
}

TEST(Commands, ClaimHoldsOnlyWithEvidenceAndNoUnknown) {
  covers("CHECKPOINT-8", "CHECKPOINT-17");
  const Workplace here;
  ASSERT_THAT(here.checkpoint({"evidence", "log"}), Succeeds());
  EXPECT_EQ(here.checkpoint({"claim", "log", "--json"}).output, "{\"holds\":true}\n");
  EXPECT_THAT(here.checkpoint({"claim"}), ExitsWith(Code::EmptyClaim));
  EXPECT_THAT(here.checkpoint({"claim", "log", "other"}), ExitsWith(Code::EvidenceMissing));
  ASSERT_THAT(here.checkpoint({"effect", "mail", "unknown"}), Succeeds());
  EXPECT_THAT(here.checkpoint({"claim", "log"}), ExitsWith(Code::EffectUnknown));
}

TEST(Commands, ReadingCreatesNothing) {
  covers("CHECKPOINT-13", "CHECKPOINT-17", "CHECKPOINT-18");
  const Workplace here;
  const auto ran = here.checkpoint({"show", "--json"});
  EXPECT_EQ(ran.output, R"({"steps":[],"corrections":[],"effects":[],"evidence":[],"unknowns":0})"
                        "\n");
  EXPECT_THAT(ran.errors, HasSubstr("has no run 'demo'"));
  EXPECT_THAT(here.checkpoint({"export", "out"}), ExitsWith(Code::UnknownName));
  EXPECT_EQ(
      support::run_plumbline({"checkpoint", "list", "--store", here / "runs.db", "--json"}).output,
      "{\"runs\":[]}\n");
  EXPECT_TRUE(std::filesystem::is_empty(here.path()));
}

TEST(Commands, StoresNameIsAlwaysAFile) {
  covers("CHECKPOINT-13");
  const support::Folder folder;
  const auto complete_in = [&](const std::string& store, const std::string& id = "r") {
    return support::run({{support::program_path("plumbline"), "checkpoint", "complete", "s",
                          "--store", store, "--run", id},
                         {},
                         folder.path()});
  };
  for (const std::string store : {":memory:", "file:a?mode=memory"}) {
    EXPECT_THAT(complete_in(store), Succeeds());
    EXPECT_TRUE(must(must(Store::open(folder / store)).load("r")));
  }
  EXPECT_THAT(complete_in(""), ExitsWith(Code::Usage));
  EXPECT_THAT(complete_in("runs.db", ""), ExitsWith(Code::Usage));
}

TEST(Commands, FactorCountsOnlyWhenTheRunIsCreated) {
  covers("CHECKPOINT-6", "CHECKPOINT-17");
  const Workplace here;
  EXPECT_THAT(here.checkpoint({"complete", "a", "--ceiling-factor", "17"}), ExitsWith(Code::Usage));
  ASSERT_THAT(here.checkpoint({"complete", "a", "--ceiling-factor", "3"}), Succeeds());
  EXPECT_THAT(here.checkpoint({"complete", "b", "--ceiling-factor", "4"}).errors,
              HasSubstr("keeps the ceiling factor 3"));
  EXPECT_EQ(
      support::run_plumbline({"checkpoint", "list", "--store", here / "runs.db", "--json"}).output,
      R"({"runs":[{"id":"demo","steps":2,"corrections":0,"effects":0,"evidence":0,"unknowns":0,"ceiling_factor":3}]})"
      "\n");
}

TEST(FailingDisk, RealLimitOnFileSizeIsAClearError) {
  covers("CHECKPOINT-14", "CHECKPOINT-9");
  const Workplace here;
  ASSERT_THAT(here.checkpoint({"complete", "old"}), Succeeds());
  const Json before = here.shown();
  os::Command limited =
      here.command({"checkpoint", "correct", "refusal", std::string(65'536, 'x'), "--json"});
  limited.arguments.insert(limited.arguments.begin(),
                           {"sh", "-c", R"(ulimit -f 80; exec "$@")", "sh"});
  const auto ran = support::run(limited);
  EXPECT_THAT(ran, ExitsWith(Code::Io));
  EXPECT_EQ(ran.json()["error"]["permanent"], false);
  EXPECT_EQ(here.shown(), before);
}

TEST(Commands, OversizedTextIsPermanentAndChangesNothing) {
  covers("CHECKPOINT-7", "CHECKPOINT-9", "CHECKPOINT-17");
  const Workplace here;
  ASSERT_THAT(here.checkpoint({"complete", "a"}), Succeeds());
  const std::string before = support::contents(here / "runs.db");
  const auto ran = here.checkpoint({"correct", "refusal", std::string(65'537, 'x'), "--json"});
  EXPECT_THAT(ran, ExitsWith(Code::Limit));
  EXPECT_EQ(ran.json()["error"]["permanent"], true);
  EXPECT_THAT(ran.json()["error"]["message"],
              HasSubstr("65537 bytes is past the limit of 65536 (permanent"));
  EXPECT_TRUE(support::contents(here / "runs.db") == before);
}

TEST(Commands, DamagedRunIsListedAndCanBeReplacedOnlyByForce) {
  covers("CHECKPOINT-16", "CHECKPOINT-17", "CHECKPOINT-18");
  Workplace here;
  run_sql(here.write("runs.db", golden("runs.db")),
          "UPDATE runs SET record = x'00' WHERE id = 'demo'");
  const auto listed =
      support::run_plumbline({"checkpoint", "list", "--store", here / "runs.db", "--json"});
  EXPECT_THAT(listed, ExitsWith(Code::Archive));
  EXPECT_EQ(listed.json()["runs"][0]["error"]["code"], "Archive");
  EXPECT_EQ(listed.json()["runs"][1]["steps"], 2);

  const std::string archive = here.write("sample.run", golden("sample.run"));
  EXPECT_THAT(here.checkpoint({"import", archive}), ExitsWith(Code::RunExists));
  const support::Ran forced = here.checkpoint({"import", archive, "--force"});
  EXPECT_THAT(forced, Succeeds());
  EXPECT_THAT(forced.errors, Not(HasSubstr("created")));
  EXPECT_THAT(here.checkpoint({"export", "out.run"}), Succeeds());
  EXPECT_EQ(support::contents(here / "out.run"), golden("sample.run"));
}

TEST(Commands, BadImportOrExportLosesNothing) {
  covers("CHECKPOINT-12", "CHECKPOINT-18");
  Workplace here;
  here.write("runs.db", golden("runs.db"));
  EXPECT_THAT(
      here.checkpoint({"import", "--force", here.write("cut", golden("sample.run").substr(0, 99))}),
      ExitsWith(Code::Archive));
  EXPECT_THAT(here.checkpoint({"import", "--force", "absent"}), ExitsWith(Code::FileNotFound));
  std::filesystem::create_symlink("runs.db", here / "link");
  for (const char* part : {"./runs.db", "runs.db-wal", "runs.db-shm", "runs.db-lock"}) {
    EXPECT_THAT(here.checkpoint({"export", part}), ExitsWith(Code::Usage)) << part;
    EXPECT_THAT(support::run_plumbline({"checkpoint", "export", here / part, "--store",
                                        here / "link", "--run", "demo"}),
                ExitsWith(Code::Usage))
        << part;
  }
  EXPECT_TRUE(support::contents(here / "runs.db") == golden("runs.db"));
}

TEST(Commands, ExportWritesThroughALinkOrAPipe) {
  covers("CHECKPOINT-18");
  Workplace here;
  ASSERT_THAT(here.checkpoint({"import", here.write("sample.run", golden("sample.run"))}),
              Succeeds());
  std::filesystem::create_symlink(here.write("real", "old"), here / "link");
  EXPECT_THAT(here.checkpoint({"export", "link"}), Succeeds());
  EXPECT_EQ(support::contents(here / "real"), golden("sample.run"));

  os::Command piped = here.command({"checkpoint", "export", "pipe"});
  piped.arguments.insert(piped.arguments.begin(),
                         {"sh", "-c", R"(mkfifo pipe; "$@" & cat pipe; wait)", "sh"});
  EXPECT_EQ(support::run(piped).output, golden("sample.run"));
  EXPECT_TRUE(std::filesystem::is_fifo(here / "pipe"));
}

}  // namespace
}  // namespace plumbline::checkpoint
