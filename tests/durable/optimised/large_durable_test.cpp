// Durable flows, as they are shipped, with long commands and paths, and large programs.
#include "site.h"

namespace plumbline::large_run {
namespace {

constexpr const char* echo_step = R"(exec "echo $PLUMBLINE_STEP")";

void expect_changed(Site& site, const std::string& listing, std::vector<std::string> options = {}) {
  EXPECT_THAT(site.flow(listing, options), ExitsWith(Code::ProgramChanged));
  options.emplace_back("--amend");
  EXPECT_THAT(site.flow(listing, options), ExitsWith(Code::ProgramChanged));
}

TEST(LargeDurable, LongCommandRunsWholeAndAChangeToItsLastByteIsProgramChanged) {
  covers("CHECKPOINT-19", "CHECKPOINT-24", "CHECKPOINT-31");
  expect_at({"bytes in a command", 131'071}, [](LargeCase& sample) {
    const std::string start = std::string(sample.size - 6, ' ') + "echo ";
    Site site;
    EXPECT_EQ(site.flow("m: exec \"" + start + "a\"").output, "a\n");
    expect_changed(site, "m: exec \"" + start + "b\"");
    sample.reached(start.size() + 1);
  });
}

TEST(LargeDurable, StepFarIntoALargeProgramHasItsOwnCommandAndPath) {
  covers("CHECKPOINT-19", "CHECKPOINT-22", "CHECKPOINT-24", "CHECKPOINT-31");
  std::string unused;
  for (int i = 3; i < 255; ++i) unused += 'b' + to_string(i) + ": ";
  expect_sparingly("commands before a step", Past16Bits::Always, [&](std::uint64_t size) {
    const std::uint64_t call = std::min<std::uint64_t>(size, 65'534);
    const std::string other = "exec \"\";";
    const std::string before =
        joined({"m: true; if last; b1:", repeated(other, size / 2),
                "b2:", repeated(other, size - size / 2), unused, "last:", repeated("true;", call)});
    Site site;
    EXPECT_EQ(site.flow(before + echo_step).output, "m:1/last:" + to_string(call) + '\n');
    expect_changed(site, before + R"(exec "echo $PLUMBLINE_STEP ")");
  });
}

TEST(LargeDurable, StepInALatePassHasThatPassInItsPath) {
  covers("CHECKPOINT-22");
  expect_at({"a pass in a path", affordable, false}, [](LargeCase& sample) {
    const std::string size = to_string(sample.size);
    const std::string loop = sample.choices.one_in(2)
                                 ? "number " + size + "; neg; neg; repeat b"
                                 : "var_get n; number " + size + "; lt; while b";
    // The step is taken in the first pass and the last, so one must not be taken for the other.
    const std::string body =
        joined({"; b: true; var_change n; var_get n; number ", to_string(sample.size - 1),
                "; mod; true; eq; if c; c: ", echo_step});
    Site site;
    EXPECT_EQ(site.flow("m: " + loop + body,
                        {sample.choices.one_in(2) ? "--engine=plain" : "--engine=fast"})
                  .output,
              "m:3@1/b:7/c:0\nm:3@" + size + "/b:7/c:0\n");
    sample.reached(sample.size);
  });
}

TEST(LargeDurable, LongPathsThatDifferAtTheirEndAreTwoStepsAndALongerOneIsLimit) {
  covers("CHECKPOINT-20", "CHECKPOINT-22");
  expect_at({"bytes in a path", 4'096}, [](LargeCase& sample) {
    // The longest paths go through every body.
    std::string bodies;
    std::string rest = ":1/";
    const std::uint64_t depth = sample.size < 4'000 ? 20 : 255;
    for (std::uint64_t i = 1; i <= depth; ++i) {
      bodies += joined({"true; if b", to_string(i), "; b", to_string(i), ": "});
      rest += 'b' + to_string(i) + (i < depth ? ":1/" : ":");
    }
    const std::string label(sample.size - rest.size() - 1, 'm');
    const std::string listing = joined({label, ":", bodies, echo_step, ";", echo_step});
    Site site;
    const std::string paths = site.flow(listing, {"--max-depth=255"}).output;
    EXPECT_TRUE(paths == joined({label, rest, "0\n", label, rest, "1\n"}));
    sample.reached(paths.find('\n'));
    site.id = "longer";
    EXPECT_THAT(site.flow(std::string(sample.size == 4'096 ? 1 : 65'536, 'm') + listing,
                          {"--max-depth=255"}),
                ExitsWith(Code::Limit));
  });
}

TEST(LargeDurable, CommandGetsEveryVariableAndAChangeToTheLastIsProgramChanged) {
  covers("CHECKPOINT-19", "CHECKPOINT-24", "CHECKPOINT-31");
  expect_at({"variables", 256}, [](LargeCase& sample) {
    const std::string stem(300, 'v');
    std::string reads = "m:";
    std::string command = " exec \"echo";
    std::string expected;
    std::vector<std::string> options;
    for (std::uint64_t i = 0; i < sample.size; ++i) {
      const std::string name = stem + to_string(i);
      const std::string value = to_string(INT64_MAX - i);
      reads += "var_get " + name + ';';
      command += " $PLUMBLINE_VAR_" + name;
      expected += value + (i + 1 < sample.size ? ' ' : '\n');
      options.push_back(joined({"--set=", name, "=", value}));
    }
    Site site;
    EXPECT_EQ(site.flow(reads + command + '"', options).output, expected);
    options.back().pop_back();
    expect_changed(site, reads + command + '"', options);
    sample.reached(options.size());
  });
}

TEST(LargeDurable, NumberThatChangesOnlyInAHighByteIsProgramChanged) {
  covers("CHECKPOINT-24", "CHECKPOINT-31");
  const auto listing = [](std::uint64_t small, std::uint64_t large) {
    return joined({"m: number ", to_string(small), "; var_change n; number ", to_string(large),
                   "; var_change n; exec \"\""});
  };
  constexpr std::uint64_t large = 1U << 30U;
  Site site;
  ASSERT_THAT(site.flow(listing(1, large), {"--set=n=1"}), Succeeds());
  for (const unsigned bits : {8U, 16U, 32U, 62U}) {
    const std::uint64_t power = std::uint64_t{1} << bits;
    if (bits < 24) expect_changed(site, listing(1 + power, large), {"--set=n=1"});
    expect_changed(site, listing(1, large + power), {"--set=n=1"});
    expect_changed(site, listing(1, large), {"--set=n=" + to_string(1 + power)});
  }
}

TEST(LargeDurable, LongNameThatChangesAtItsEndIsProgramChanged) {
  covers("CHECKPOINT-24", "CHECKPOINT-31");
  expect_sparingly("bytes in a name", Past16Bits::Always, [](std::uint64_t size) {
    const std::string stem(size - 1, 'v');
    const auto listing = [&](const char* variable, const char* label) {
      return joined({"m: true; var_set ", stem, variable, "; exec \"\";", stem, label, ":"});
    };
    Site site;
    ASSERT_THAT(site.flow(listing("a", "a")), Succeeds());
    expect_changed(site, listing("b", "a"));
    EXPECT_THAT(site.flow(listing("a", "b")), ExitsWith(Code::ProgramChanged));
  });
}

TEST(LargeDurable, OnlyTheCorrectionAfterManyAcknowledgedOnesIsPending) {
  covers("CHECKPOINT-25");
  expect_at({"corrections acknowledged", 1'023}, [](LargeCase& sample) {
    Image image{.factor = 16};
    model::pad(image, List::Corrections, sample.size - 1);
    image[List::Corrections].push_back({"the last of many"});
    Site site;
    site.import(model::encode(image));
    const std::string listing = R"(m: ensure "exit 1")";
    const auto stopped = site.flow(listing, {"--json"});
    EXPECT_THAT(stopped, ExitsWith(Code::CorrectionPending));
    EXPECT_TRUE(stopped.output.contains(R"("text":"the last of many"}])"));
    EXPECT_THAT(site.flow(listing, {"--acknowledge"}), ExitsWith(Code::CommandFailed));
    site.checkpoint({"correct", "refusal", "Wait"});
    EXPECT_THAT(site.flow(listing, {"--json"}).output,
                HasSubstr(R"("corrections":[{"kind":"Refusal","text":"Wait"}])"));
    sample.reached(image[List::Corrections].size());
  });
}

TEST(LargeDurable, StatusCountsManyStepsAheadUnderLargeLimits) {
  covers("CHECKPOINT-30", "CHECKPOINT-33");
  expect_at({"steps ahead", affordable, false}, [](LargeCase& sample) {
    const std::string limit = to_string((std::uint64_t{1} << 32U) + sample.choices.up_to(1));
    const std::string total = to_string(sample.size);
    Site site;
    EXPECT_THAT(site.flow("m: number " + total + R"(; repeat b; b: true; if c; c: exec "exit 75")",
                          {"--iteration-cap", limit, "--max-depth", limit, "--max-steps", limit,
                           "--max-stack", limit}),
                ExitsWith(Code::EffectNotApplied));
    EXPECT_THAT(site.status(), HasSubstr(R"("done":0,"total":)" + total + ','));
    sample.reached(sample.size);
  });
}

TEST(LargeDurable, LiveRunWithALongIdHoldsUpOnlyItself) {
  covers("CHECKPOINT-26");
  expect_at({"bytes in a live run's id", 4'096}, [](LargeCase& sample) {
    Site site;
    site.id = std::string(sample.size, 'a');
    os::Child runner =
        must(os::Child::start({{support::installation() / "bin/plumbline", "flow", "run",
                                site.write("live.flow", R"(m: probe "echo started; read _")"),
                                "--store", site.store(), "--run", site.id}}));
    ASSERT_EQ(must(runner.read_line(os::Clock::now() + std::chrono::seconds(40))), "started");
    // A listing is read only once the lock is held.
    EXPECT_THAT(site.flow("mistake"), ExitsWith(Code::RunBusy));
    site.id.back() = 'Z';
    EXPECT_THAT(site.flow("mistake"), ExitsWith(Code::Syntax));
    sample.reached(site.id.size());
  });
}

}  // namespace
}  // namespace plumbline::large_run
