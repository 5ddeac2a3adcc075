// The core of durable flows, where a size passes 8 bits and 16.
#include <xxhash.h>

#include "durable/core/archive.h"
#include "durable/core/programs.h"
#include "durable/core/status.h"
#include "durable/core/step_paths.h"
#include "support/large.h"

namespace plumbline::checkpoint::large_core {
namespace {

using namespace std::string_literals;
using durable::History;
using durable::Program;

constexpr std::array<std::size_t, 2> sizes = {256, 65'536};

TEST(LargeArchive, LongCheckpointAndEntriesComeBackAndABadOneIsPlaced) {
  covers("CHECKPOINT-30");
  durable::WholeRun run{{{}, FlowMemory{}}, {"end\0\0"s + std::string(65'536, 'a')}};
  run.own.flow.value().answers.resize(65'536);
  const durable::WholeRun back = must(durable::from_archive(must(durable::to_archive(run))));
  EXPECT_TRUE(back.own == run.own && back.entries == run.entries);
  History history;
  ASSERT_TRUE(history.read(run.entries[0]));
  EXPECT_EQ(history.bytes(), run.entries[0].size());
  EXPECT_EQ(history.seal(), XXH64(run.entries[0].data(), run.entries[0].size(), 0));
  run.entries.assign(65'536, "folded");
  run.entries.emplace_back("other");
  EXPECT_THAT(durable::from_archive(must(durable::to_archive(run))).error().message,
              HasSubstr("entry 65537 "));
}

TEST(LargeEndings, AreReadToTheirEndAndUpToEachLimit) {
  covers("CHECKPOINT-20", "CHECKPOINT-35");
  for (const std::size_t size : sizes) {
    const std::string word(size, 'a');
    EXPECT_EQ(effect_of(word + "; b", durable::Ending{75}), Effect::Kind::Unknown);
    EXPECT_TRUE(durable::items_of({.output = word + "\nb"}) == word + "\nb\n");
  }
  EXPECT_EQ(durable::items_of({.output = std::string(durable::max_list_bytes, ' ')}), "");
  EXPECT_TRUE(History().read("list\0"s + repeated("a\n", durable::max_items)));
  EXPECT_FALSE(History().read("list\0a\n"s + std::string(256, '\0')));
}

TEST(LargeHistory, CountsAndReplaysEveryStepAndList) {
  covers("CHECKPOINT-31", "CHECKPOINT-33", "CHECKPOINT-35");
  constexpr flow::Limits limits{.iteration_cap = 100'000};
  for (const std::size_t size : sizes) {
    const auto listing = [&](const std::string& last) {
      return joined({"main: number ", std::to_string(size), "; repeat a; exec \"", last,
                     R"("; a: list "l"; exec "a")"});
    };
    History history = bound_to(program_of(listing("last")), limits);
    for (std::size_t pass = 1; pass <= size; ++pass) {
      history.add_list("x\n");
      history.complete("main:1@" + std::to_string(pass) + "/a:1");
    }
    EXPECT_EQ(history.progress(), 2 * size);
    EXPECT_EQ(look_ahead(history, durable::Look::ToTheEnd).next.value().command, "last");
    history.complete("main:2");
    EXPECT_TRUE(check_amendment(history, program_of(listing("last")), {}, limits));
    EXPECT_THAT(check_amendment(history, program_of(listing("other")), {}, limits),
                IsRefused(Code::ProgramChanged));
    history.own.flow.reset();
    EXPECT_EQ(look_ahead(history, durable::Look::ToTheEnd).done, size + 1);
  }
}

TEST(LargePrograms, LongLabelsAndBodiesHavePathsAndLongTextsCountInFull) {
  covers("CHECKPOINT-22", "CHECKPOINT-24");
  for (const std::size_t size : sizes) {
    const std::string label(size, 'a');
    const Program program = program_of(joined(
        {label, ": true; if ", label, "b\n", label, "b: ", repeated("true;", 256), "exec \"x\""}));
    const std::string path = joined({label, ":1/", label, "b:256"});
    EXPECT_EQ(durable::command_at(program.listing, path), "x");
    EXPECT_FALSE(durable::command_at(program.listing, label + ":1"));
  }
  const auto digest = [](const std::string& spelt) {
    XXH128_canonical_t canonical{};
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(spelt.data(), spelt.size()));
    return std::to_array(canonical.digest);
  };
  const std::string label(65'536, 'a');
  const std::string calls = repeated("160 0 ", 256);
  EXPECT_EQ(program_of(label + ':' + repeated("0xA0;", 256)).digest(),
            digest(joined({"1 65536 ", label, "256 ", calls, "0 0 0 ", repeated("0 ", 256)})));
}

TEST(LargePrograms, ComputeAlikeOnlyWithTheSameLabelsVariablesAndSettings) {
  covers("CHECKPOINT-31");
  const auto with = [](const std::string& label, const std::string& variable) {
    std::string listing;
    for (int i = 0; i < 255; ++i) {
      listing += joined({"b", std::to_string(i), ": var_get v", std::to_string(i), "\n"});
    }
    return program_of(listing + label + ": var_get " + variable);
  };
  Program program = with("last", "n");
  EXPECT_NE(program.computation(), with("other", "n").computation());
  EXPECT_NE(program.computation(), with("last", "m").computation());
  program.start.variables.back() = 7;
  EXPECT_THAT(program.settings(), ElementsAre(testing::Pair("n", "7")));
}

}  // namespace
}  // namespace plumbline::checkpoint::large_core
