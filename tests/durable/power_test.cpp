// The real program, on each disk that a loss of power could leave it.
#include "support.h"
#include "support/crash.h"

namespace plumbline::checkpoint {
namespace {

namespace crash = support::crash;
using Lines = std::vector<std::string>;

/// Notes the step "new" in a store that has `before`.
void expect_change_survives(const Workplace& here, const std::string& store, const Lines& before) {
  const auto command = [&](const std::string& step) {
    return os::Command{{support::program_path("plumbline"), "checkpoint", "complete", step,
                        "--store", store, "--run", "demo", "--json"},
                       {},
                       here.path()};
  };
  crash::expect_survival(crash::trace(command("new")), [&](const crash::Moment& moment) {
    auto reader = Store::open(here / store, Store::IfMissing::Refuse);
    const auto read = reader ? reader->load("demo") : std::unexpected(reader.error());
    if (!read && read.error().code != Code::FileNotFound) return read.error().message;
    const Checkpoint seen = read.value_or(std::nullopt).value_or(Run{}).checkpoint;
    Lines expected = before;
    if (moment.has_exited || seen.completed("new")) expected.emplace_back("new");
    if (!std::ranges::equal(seen.steps(), expected)) return std::string("a reader lost a step");
    expected.emplace_back("later");
    const auto ran = support::run(command("later"));
    const bool is_right = ran.exit.succeeded() && ran.json()["steps"] == Json(expected);
    return is_right ? "" : testing::PrintToString(ran);
  });
}

/// `logged` is what each of the flow's commands appends to the log.
void expect_flow_survives(Workplace& here, const Lines& options, const Lines& logged) {
  Lines words = {"flow", "run", "a.flow", "--json"};
  words.insert(words.end(), options.begin(), options.end());
  const auto log_after = [&](std::size_t effects) {
    std::string log;
    for (std::size_t i = 0; i < effects; ++i) log += logged.at(i) + "\n";
    return log;
  };
  const auto judge = [&](const crash::Moment& moment) -> std::string {
    // The effects are on another disk.
    const std::string happened = log_after(moment.effects);
    here.write("log", happened);
    auto ran = support::run(here.command(words));
    if (ran.output.contains("EffectUnknown") && !moment.has_exited) {
      const Json error = ran.json()["error"];
      const bool applied = happened.contains(error["reference"].get<std::string>() + "\n");
      here.shell(error["reconcile"][applied ? "applied" : "not-applied"]);
      ran = support::run(here.command(words));
    }
    const std::string log = support::contents(here / "log");
    if (ran.exit.succeeded() && log == log_after(logged.size())) return {};
    return "the commands logged " + log + " and " + testing::PrintToString(ran);
  };
  crash::expect_survival(crash::trace(here.command(words)), judge);
}

void expect_export_survives(Workplace& here, const std::string& target, const std::string& before) {
  here.write("runs.db", golden("runs.db", "version-3"));
  const auto judge = [&](const crash::Moment& moment) -> std::string {
    const std::string bytes = os::read_file(here / target, 1 << 20).value_or("absent");
    if (bytes == before && !moment.has_exited) return {};
    if (bytes != golden("demo.run", "version-3")) return "it is neither old nor new, or is lost";
    const auto ran = here.checkpoint({"import", target, "--force"});
    return ran.exit.succeeded() ? "" : testing::PrintToString(ran);
  };
  crash::expect_survival(crash::trace(here.command({"checkpoint", "export", target})), judge);
}

TEST(Power, FirstChangeInNewFoldersIsKeptOnceAcknowledged) {
  covers("CHECKPOINT-14", "EVIDENCE-17");
  expect_change_survives({}, "new/folders/runs.db", {});
}

TEST(Power, ChangeToAVacuumedCopyIsKeptOnceAcknowledged) {
  covers("CHECKPOINT-14", "CHECKPOINT-34");
  const Workplace here;
  ASSERT_THAT(here.checkpoint({"complete", "old"}), Succeeds());
  run_sql(here / "runs.db", "VACUUM INTO '" + here / "copy.db'");
  expect_change_survives(here, "copy.db", {"old"});
}

TEST(Power, StoreWithAWriteAheadLogLosesNothingAsItGivesThatUp) {
  covers("CHECKPOINT-13", "CHECKPOINT-14");
  Workplace here;
  here.write("runs.db", golden("killed.db"));
  here.write("runs.db-wal", golden("killed.db-wal"));
  expect_change_survives(here, "runs.db", {"main:1@1/body:0"});
}

TEST(Power, FlowRepeatsAndLosesNoEffect) {
  covers("CHECKPOINT-14", "CHECKPOINT-20", "CHECKPOINT-21", "CHECKPOINT-29", "CHECKPOINT-38");
  // A probe that was asked again after the last effect would take the other branch.
  Workplace here = with_flow(R"(main: APPEND; probe "! grep -q more log"; if_else more other
                                more: APPEND; other: APPEND)");
  expect_flow_survives(here, {}, {"main:0", "main:2/more:0"});
}

TEST(Power, FlowThatMigratesItsStoreRepeatsAndLosesNoEffect) {
  covers("CHECKPOINT-13", "CHECKPOINT-14", "CHECKPOINT-22");
  Workplace here;
  here.write("a.flow", golden("demo.flow"));
  here.write("runs.db", golden("runs.db"));
  here.write("ready", "");
  expect_flow_survives(here, {"--set", "n=3"},
                       {"main:1@2/pass:1/early:1", "main:1@3/pass:1/late:0"});
}

TEST(Power, ExportToANewFolderIsWholeOrAbsent) {
  covers("CHECKPOINT-18", "CLI-6");
  Workplace here;
  expect_export_survives(here, "new/folders/demo.run", "absent");
}

TEST(Power, ExportOverAFileIsOldOrNew) {
  covers("CHECKPOINT-18", "CLI-6");
  Workplace here;
  here.write("demo.run", "old");
  expect_export_survives(here, "demo.run", "old");
}

}  // namespace
}  // namespace plumbline::checkpoint
