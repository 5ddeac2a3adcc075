// The engines on real programs with every check on, beside Lua 5.4; and what a run allocates.
#include <cmath>

#include "flow/lua_peer.h"
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/check.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/listing.h"
#include "plumbline/flow/plain_engine.h"
#include "support/allocations.h"
#include "support/commands.h"
#include "support/race.h"
#include "support/test.h"

namespace plumbline::flow {

// The linker sends calls of condition_start to `counted_walk`; see ../CMakeLists.txt.
decltype(condition_start) real_walk asm("__real_" COUNTED_SYMBOL);
decltype(condition_start) counted_walk asm("__wrap_" COUNTED_SYMBOL);

namespace {

std::uint64_t walks = 0;

// One gcd is too short to time, so this adds up gcd(832040, i) for i from 1 to n.
constexpr std::string_view many_gcds = R"(
main: var_get n; repeat pair; var_get total; print
pair: number 1; var_change i; number 832040; var_set a; var_get i; var_set b
      var_get b; number 0; neq; while step
      var_get a; var_change total
step: var_get b; var_get a; var_get b; mod; var_set b; var_set a)";

const std::map<std::string, std::int64_t> sizes = {
    {"classify", 50'000}, {"collatz", 1'000}, {"gcd", 10'000}, {"sums", 50'000}};

std::string text_of(const std::string& name) {
  if (name == "gcd") return std::string(many_gcds);
  return support::contents(support::spec_path("examples/flow/" + name + ".flow"));
}

Listing listing_of(const std::string& name) {
  return must(parse_listing(text_of(name), IntegerDialect::vocabulary));
}

/// Includes decoding, which Lua is spared.
std::vector<std::int64_t> run_with(const Listing& listing, std::int64_t n, bool is_plain = false) {
  IntegerDialect dialect;
  const auto named = std::ranges::find(listing.variables, "n");
  dialect.variables.at(static_cast<std::size_t>(named - listing.variables.begin())) = n;
  const auto outcome =
      is_plain ? run_plain(listing.program, dialect) : run(listing.program, dialect);
  if (outcome.fault) throw std::runtime_error("the run failed");
  return dialect.output;
}

TEST(Engine, BesideLua) {
  covers("FLOW-28");
  support::describe_workload(
      "Engine (the fast one, unless it says plain): 50,000 numbers sorted by their factors, "
      "Collatz for 1 to 1,000, 10,000 gcds, and "
      "three sums to 50,000, with every limit "
      "checked and decoding included. Lua runs the same loops on local variables, compiled "
      "beforehand, in the same process. LuaJIT, with its compiler off, is asked over a pipe.");
  bench::LuaPeer lua;
  bench::LuaJitPeer luajit;
  std::map<std::string, bench::Work> contestants;
  for (const auto& [name, n] : sizes) {
    const Listing listing = listing_of(name);
    const std::vector<std::int64_t> results = run_with(listing, n);
    ASSERT_EQ(results, lua.call(name, n)) << name;
    ASSERT_EQ(run_with(listing, n, true), results) << name;
    ASSERT_THAT(luajit.call(name, n), testing::Pointwise(testing::FloatEq(), results)) << name;
    contestants[name + "/engine"] = bench::timed([listing, n] { return run_with(listing, n); });
    contestants[name + "/plain"] =
        bench::timed([listing, n] { return run_with(listing, n, true); });
    contestants[name + "/lua"] = bench::timed([&lua, name, n] { return lua.call(name, n); });
    contestants[name + "/luajit"] =
        bench::timed([&luajit, name, n] { return luajit.call(name, n); });
  }
  const auto times = bench::race(contestants, 0.02);
  const support::Beside each_program{"Lua 5.4", "The engine's time"};
  double beside_lua = 1;
  double beside_luajit = 1;
  double plain_beside_lua = 1;
  for (const auto& [name, n] : sizes) {
    const double ratio = times.at(name + "/engine") / times.at(name + "/lua");
    support::figure("Engine, " + name + ": time over Lua 5.4's", ratio, 1.5, each_program);
    beside_lua *= ratio;
    plain_beside_lua *= times.at(name + "/plain") / times.at(name + "/lua");
    beside_luajit *= times.at(name + "/engine") / times.at(name + "/luajit");
  }
  const double root = 1 / static_cast<double>(sizes.size());
  support::figure("Engine: time over Lua 5.4's, geometric mean", std::pow(beside_lua, root), 1,
                  each_program);
  support::figure("Plain engine: time over Lua 5.4's, geometric mean",
                  std::pow(plain_beside_lua, root), std::nullopt, {"Lua 5.4"});
  support::figure("Engine: time over LuaJIT's interpreter's, geometric mean",
                  std::pow(beside_luajit, root), std::nullopt, {"LuaJIT's interpreter"});
}

TEST(Engine, InstructionsBesideLua) {
  covers("FLOW-28");
  support::describe_workload(
      "The engine's instructions: valgrind's count of each whole command on the same programs, "
      "less that with n at 0. The bound is a tenth above what was measured, to catch a "
      "regression.");
  support::Folder folder;
  double product = 1;
  for (const auto& [name, n] : sizes) {
    const std::string listing = folder.write(name, text_of(name));
    const std::string function = bench::lua_programs + name;
    const auto ours = [&](std::int64_t size) {
      return bench::instructions_of(
          bench::plumbline_command({"flow", "run", listing, "--set", "n=" + std::to_string(size)}));
    };
    const auto theirs = [&](std::int64_t size) {
      return bench::instructions_of(
          {{"lua5.4", "-e", function + "(" + std::to_string(size) + ")"}});
    };
    product *= (ours(n) - ours(0)) / (theirs(n) - theirs(0));
  }
  bench::counted_figure("Engine: instructions over Lua 5.4's, geometric mean",
                        std::pow(product, 1 / static_cast<double>(sizes.size())), 1.3, {"Lua 5.4"});
}

TEST(Engine, MemoryDoesNotGrowWithPasses) {
  covers("FLOW-28");
  support::limits_cost("allocations");
  const Listing listing = listing_of("collatz");
  const auto few = bench::allocations_of([&] { run_with(listing, 10); });
  const auto many = bench::allocations_of([&] { run_with(listing, 10'000); });
  ASSERT_GT(few.count, 0U) << "the counter must see the decoded program";
  support::measure("allocations", static_cast<double>(many.count));
  support::figure("Engine: more bytes allocated for Collatz to 10,000 than to 10",
                  static_cast<double>(many.bytes) - static_cast<double>(few.bytes), 0);
  EXPECT_EQ(many.count, few.count);
  EXPECT_EQ(many.bytes, few.bytes);
}

TEST(Engine, SpanIsFoundOnce) {
  covers("FLOW-27");
  support::limits_cost("span walks");
  const Listing listing = listing_of("collatz");
  walks = 0;
  EXPECT_EQ(run_with(listing, 1'000), std::vector<std::int64_t>{59'542});
  support::figure("Engine: span walks for one loop that makes 59,542 passes",
                  static_cast<double>(walks), 1);
  EXPECT_EQ(walks, 1U);
}

}  // namespace

std::expected<std::size_t, Code> counted_walk(std::span<const Call> body, std::size_t loop,
                                              const Vocabulary& vocabulary) {
  ++walks;
  return real_walk(body, loop, vocabulary);
}

}  // namespace plumbline::flow
