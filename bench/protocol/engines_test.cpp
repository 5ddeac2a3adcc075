// `plumbcheck effects` on the recipes of spec/examples/effects, each held to what its engine's
// manual says. They make the report's table of engines.
#include "support.h"

namespace plumbline::bench {
namespace {

using Words = std::vector<std::string>;

constexpr const char* every_fault = "effect,write,recovery,power,reply,freeze";

/// ./dev puts the recipes there, beside their packages.
os::Path engines() { return support::installation() / "engines"; }

os::Command beside_the_recipes(Words words) {
  const os::Path root = support::installation();
  const std::string path = (root / "bin:").native() + (root / "servers/temporal/bin:").native();
  return {std::move(words),
          {{"PATH", path + std::getenv("PATH")}},
          std::filesystem::exists(engines()) ? engines() : support::spec_path("examples/effects")};
}

/// Notes the peer that this script prints. False if it fails, which says nothing of plumbcheck.
bool is_installed(const std::string& script) {
  const auto said = os::run(beside_the_recipes({"sh", "-ec", script}), std::chrono::minutes(1));
  if (said && said->exit.succeeded()) support::use_peer(said->output);
  return said && said->exit.succeeded();
}

std::string version_of(const std::string& package) {
  return "version=$(node -p 'require(\"./node_modules/" + package + "/package.json\").version'); ";
}

/// The parameter is whether each effect has a key.
class Engines : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override { covers("PROTOCOL-15", "PROTOCOL-17"); }

  /// Gives what `--json` prints.
  static Json crash(Words words, const std::string& its_manual_says) {
    const support::Folder folder;
    words.insert(words.begin(),
                 {support::installation() / "bin/plumbcheck", "effects", "--json", "--ledger",
                  folder.path(), "--seed", std::to_string(support::seed())});
    const auto ran = must(os::run(beside_the_recipes(words), std::chrono::minutes(25)));
    const Json result = must(parse_json(ran.output));
    if (!result.contains("faults")) throw std::runtime_error(ran.output);
    std::map<std::string, double> tried;
    std::map<std::string, double> planned;
    for (const auto& [fault, tally] : result["faults"].items()) {
      EXPECT_FALSE(tally.contains("untried")) << tally;
      tried[fault] = tally["tried"];
      planned[fault] = tally["of"];
    }
    support::describe_workload(its_manual_says);
    support::measure("trials_tried", tried);
    support::measure("trials_planned", planned);
    support::measure("trials_by_outcome", result["counts"].get<std::map<std::string, double>>());
    support::count_cases(result["counts"]["kills"]);
    return result;
  }

  /// With no key, it may repeat only what was in flight, and does. With keys it repeats nothing.
  static void expect_at_least_once(Words words, const std::string& its_manual_says) {
    if (GetParam()) covers("PROTOCOL-16");
    words.insert(GetParam() ? words.end() : words.begin(),
                 GetParam() ? "key" : "--allow-in-flight");
    const Json result = crash(words, its_manual_says);
    EXPECT_EQ(result["verdict"], "pass") << result["failures"];
    EXPECT_EQ(result["counts"]["repeated"] == 0, GetParam());
  }

  static Json crash_sqlite(const std::string& synchronous, const std::string& its_manual_says) {
    return crash({"--faults", "write,recovery,power", "--setup", "sh sqlite.sh setup", "--check",
                  "sh sqlite.sh check", "--", "sh", "sqlite.sh", synchronous},
                 its_manual_says);
  }
};

TEST_P(Engines, DurableFlow) {
  covers("CHECKPOINT-14", "CHECKPOINT-21", "CHECKPOINT-23");
  const Json result =
      GetParam() ? crash({"--faults", every_fault, "--", "sh", "flow.sh", "key"},
                         "An `ensure` is run again until it is known to have finished.")
                 : crash({"--faults", every_fault, "--reconcile", "sh reconcile.sh", "--", "sh",
                          "flow.sh"},
                         "An `exec` is never repeated or lost. In doubt, the flow stops and asks.");
  EXPECT_EQ(result["verdict"], "pass") << result["failures"];
  EXPECT_EQ(result["counts"]["reconciled"] == 0, GetParam());
  support::measure("kills", result["counts"]["kills"].get<double>());
  support::use_method("crash");
}

TEST_P(Engines, Make) {
  if (!is_installed("make --version")) GTEST_SKIP() << "make is not installed";
  expect_at_least_once({"--faults", "effect,write,recovery,reply", "--", "sh", "make.sh"},
                       "A recipe runs whenever its target is missing.");
}

TEST_P(Engines, LangGraph) {
  if (!is_installed(version_of("@langchain/langgraph") +
                    R"(node -e 'new (require("better-sqlite3"))'; echo "LangGraph $version")")) {
    GTEST_SKIP() << "LangGraph does not run here; it needs Node.js 20, and ./dev installs the rest";
  }
  expect_at_least_once(
      {"--faults", "effect,write,recovery,reply", "--", "node", "langgraph.mjs"},
      "A step that began and did not finish runs again, so it should be idempotent.");
}

TEST_P(Engines, Dbos) {
  if (!is_installed(version_of("@dbos-inc/dbos-sdk") +
                    "server=$(/usr/lib/postgresql/*/bin/postgres -V | cut -d' ' -f3); "
                    R"([ -n "$server" ]; echo "DBOS $version on PostgreSQL $server")")) {
    GTEST_SKIP() << "DBOS or PostgreSQL is not installed; ./dev installs both";
  }
  expect_at_least_once({"--jobs", "3", "--setup", "sh postgres.sh start", "--teardown",
                        "sh postgres.sh stop", "--", "node", "dbos.mjs"},
                       "A step runs at least once, and never again after its checkpoint.");
}

TEST_P(Engines, Temporal) {
  if (!is_installed(version_of("@temporalio/worker") +
                    "server=$(temporal --version | grep -o 'Server [0-9.]*'); "
                    R"(echo "Temporal $server, with the SDK $version")")) {
    GTEST_SKIP() << "Temporal is not installed; ./dev installs it with micromamba";
  }
  expect_at_least_once({"--jobs", "3", "--faults", "effect,reply", "--setup", "sh temporal.sh",
                        "--", "node", "temporal.mjs"},
                       "An activity may run more than once, so it should be idempotent.");
}

INSTANTIATE_TEST_SUITE_P(, Engines, testing::Bool(),
                         [](const auto& test) { return test.param ? "WithKeys" : "WithNoKey"; });

struct EnginesOfState : Engines {
  void SetUp() override {
    Engines::SetUp();
    if (!is_installed(R"(version=$(sqlite3 --version); echo "The sqlite3 shell ${version%% *}")")) {
      GTEST_SKIP() << "sqlite3 is not installed";
    }
  }
};

TEST_F(EnginesOfState, SqliteWithSynchronousFull) {
  const Json result = crash_sqlite("full", "A transaction is atomic, even if the power fails.");
  EXPECT_EQ(result["verdict"], "pass") << result["failures"];
}

TEST_F(EnginesOfState, SqliteWithSynchronousOff) {
  const Json result =
      crash_sqlite("off", "The database survives a kill, but a loss of power may corrupt it.");
  EXPECT_EQ(result["faults"]["write"]["failed"], 0);
  EXPECT_EQ(result["faults"]["recovery"]["failed"], 0);
  EXPECT_GT(result["faults"]["power"]["failed"], 0);
}

}  // namespace
}  // namespace plumbline::bench
