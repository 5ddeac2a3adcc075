// Spin on spec/durable.pml, and that model's traces on the real program.
#include "trace_player.h"

namespace plumbline::checkpoint {
namespace protocol_test {
namespace {

using Words = std::vector<std::string>;

class Protocol : public testing::Test {
 protected:
  void SetUp() override {
    covers("CHECKPOINT-38");
    const auto version = os::run({{"spin", "-V"}}, std::chrono::seconds(50));
    if (!version) GTEST_SKIP() << "spin is not installed";
    name_ = version->output.substr(0, version->output.find('\n'));
    folder_.write("durable.pml", support::contents(support::spec_path("durable.pml")));
  }

  std::string run(Words words, const Words& more = {}) {
    words.insert(words.end(), more.begin(), more.end());
    const auto ran = must(os::run({words, {}, folder_.path()}, std::chrono::minutes(20)));
    EXPECT_TRUE(ran.exit.succeeded()) << words[0] << ran.last_words();
    return ran.output;
  }

  std::string spin(Words options, const Words& more) {
    options.insert(options.begin(), "spin");
    options.insert(options.end(), more.begin(), more.end());
    return run(options, {"durable.pml"});
  }

  /// What the search printed. It tries every state, and looks for cycles too.
  std::string search(const Words& defines, const std::string& speed = "-O0") {
    spin(defines, {"-a"});
    run({"gcc", "-w", speed, "-DCOLLAPSE", "-o", "pan", "pan.c"});
    return run({"./pan", "-a", "-n", "-m100000", "-w22"});
  }

  std::string name_;
  support::Folder folder_;
};

TEST_F(Protocol, HoldsInEveryStateOfTheModel) {
  const std::size_t faults = support::by_profile(2, 3, 4);
  support::use_exhaustive(name_ + ": every order of the steps of two runners, their commands and " +
                          "two operators, on a flow of three steps, with up to " +
                          std::to_string(faults) + " kills, failures or late pastes");
  const std::string said =
      search({"-DFAULTS=" + std::to_string(faults)}, faults > 3 ? "-O2" : "-O0");
  ASSERT_THAT(said, HasSubstr("errors: 0\n"));
  ASSERT_THAT(said, testing::ContainsRegex("acceptance +cycles[ \t]+\\+"));
  ASSERT_THAT(said, Not(testing::ContainsRegex("not completed|too small|out of memory")));
  const std::size_t line = said.rfind('\n', said.find(" states, stored"));
  support::count_cases(static_cast<std::uint64_t>(std::stod(said.substr(line))));
}

TEST_F(Protocol, WhereOnlyARunnerMakesARunBusyIsRefutedAndIsNotTheRealProgram) {
  const Words old = {"-DFAULTS=1", "-DDEFECT=COMMAND_HOLDS_NOTHING", "-DREPLAY"};
  ASSERT_THAT(search(old), HasSubstr("assertion violated"));
  EXPECT_THAT(first_departure(events_in(spin(old, {"-t", "-T", "-B"}))),
              testing::ContainsRegex("but .*(still at work|\"running\")"));
}

TEST_F(Protocol, WithAnyOtherRuleLeftOutIsRefuted) {
  constexpr const char* twice = "assertion violated";
  const std::vector<std::pair<std::string, const char*>> defects = {
      {"SERVER_HOLDS_THE_RUN", "acceptance cycle"},
      {"ADVICE_WHILE_ALIVE", twice},
      {"NO_ATTEMPT", twice},
      {"RUNNER_CHECKED_LAST", twice}};
  for (const auto& [defect, finding] : std::span(defects).first(support::by_profile(1, 4, 4))) {
    EXPECT_THAT(search({"-DFAULTS=3", "-DDEFECT=" + defect}),
                HasSubstr(std::string("pan:1: ") + finding))
        << defect;
  }
}

TEST_F(Protocol, TracesOfTheModelAreWhatTheRealProgramDoes) {
  covers("CHECKPOINT-20", "CHECKPOINT-23", "CHECKPOINT-26", "CHECKPOINT-32", "CHECKPOINT-33");
  support::use_method("property");
  std::map<std::string, double> played;
  for (std::size_t i = 0; i < support::by_profile(4, 40, 500); ++i) {
    const std::string seed = std::to_string((support::seed() + i) % 1'000'000'000);
    const auto trace = events_in(spin({"-DFAULTS=6", "-DREPLAY"}, {"-T", "-B", "-n" + seed}));
    ASSERT_EQ(first_departure(trace), "") << "with the seed " << seed;
    support::count_cases(1);
    for (const auto& [name, who, first, second] : trace) {
      const bool has_a_result = name == "exit" || name == "commit" || name == "status";
      ++played[(name == "exit" && who == 2 ? "paste" : name) + (has_a_result ? ' ' + first : "")];
    }
  }
  support::measure("events", played);
  if (support::by_profile(0, 1, 1) == 0) return;
  for (const char* event : {"kill_runner", "kill_command", "leave_child", "serve", "commit fails",
                            "commit fails_late", "exit RunBusy", "paste Accepted"}) {
    if (!played.contains(event)) support::checked_too_little(std::string("no trace had ") + event);
  }
}

}  // namespace
}  // namespace protocol_test
}  // namespace plumbline::checkpoint
