// The example programs, against answers that involve no stack machine.
#include <numeric>

#include "support.h"

namespace plumbline::flow {
namespace {

using Numbers = std::vector<std::int64_t>;

std::string example(const std::string& name) {
  return support::contents(support::spec_path("examples/flow/" + name + ".flow"));
}

/// For every n from 0 to `most`.
void expect_outputs(const std::string& name, std::int64_t most, Numbers (*oracle)(std::int64_t n)) {
  support::use_exhaustive("every n from 0 to " + std::to_string(most));
  support::measure("largest_n", static_cast<double>(most));
  const std::string text = example(name);
  for (std::int64_t n = 0; n <= most; ++n) {
    support::count_cases(1);
    const Ran ran = run_listing(text, {}, {{"n", n}});
    ASSERT_THAT(ran, Completes()) << n;
    ASSERT_EQ(ran.output, oracle(n)) << n;
  }
}

TEST(Programs, GcdIsTheStandardLibrarys) {
  covers("FLOW-10", "FLOW-12", "FLOW-20");
  const std::string text = example("gcd");
  EXPECT_THAT(run_listing(text, {}, {{"a", 1071}, {"b", 462}}).output, ElementsAre(21));
  static constexpr std::array<std::string_view, 3> classes = {"coprime", "common factor", "zero"};
  support::for_all({"flow", classes}, [&](oracles::Choices& choices, oracles::Notes& notes) {
    const auto draw = [&](std::uint64_t most) {
      return static_cast<std::int64_t>(choices.up_to(most));
    };
    const std::int64_t factor = choices.one_in(2) ? 1 : draw(UINT16_MAX);
    const std::int64_t a = factor * draw(std::uint64_t{1} << 46U);
    const std::int64_t b = choices.one_in(8) ? 0 : factor * draw(std::uint64_t{1} << 46U);
    notes.reach(std::gcd(a, b) == 1 ? "coprime" : "common factor");
    if (b == 0) notes.reach("zero");
    const bool right =
        run_listing(text, {}, {{"a", a}, {"b", b}}).output == Numbers{std::gcd(a, b)};
    return right ? "" : "wrong for a=" + std::to_string(a) + ", b=" + std::to_string(b);
  });
}

TEST(Programs, SumsMatchTheirClosedForms) {
  covers("FLOW-14", "FLOW-20");
  expect_outputs("sums", 200, [](std::int64_t n) {
    const std::int64_t sum = n * (n + 1) / 2;
    return Numbers{sum, sum * (2 * n + 1) / 3, sum * sum};
  });
}

TEST(Programs, SumOfCubesOverflowsExactlyWhenItsClosedFormDoes) {
  covers("FLOW-21");
  constexpr std::int64_t sum = std::int64_t{77'935} * 77'936 / 2;
  static_assert(sum <= INT64_MAX / sum && sum + 77'936 > INT64_MAX / (sum + 77'936));
  const Ran ran = run_listing(example("sums"), {}, {{"n", 100'000}});
  EXPECT_EQ(ran.cause, Cause::Overflow);
  EXPECT_EQ(ran.variables.at("i"), 77'936);
  EXPECT_EQ(ran.variables.at("cubes"), sum * sum);
}

TEST(Programs, ClassificationMatchesCountingMultiples) {
  covers("FLOW-7", "FLOW-12", "FLOW-20");
  expect_outputs("classify", 200, [](std::int64_t n) {
    const std::int64_t both = n / 15;
    return Numbers{both, (n / 3) - both, (n / 5) - both, n - (n / 3) - (n / 5) + both};
  });
}

TEST(Programs, CollatzMatchesANativeLoop) {
  covers("FLOW-7", "FLOW-10", "FLOW-12", "FLOW-14");
  expect_outputs("collatz", 60, [](std::int64_t n) {
    std::int64_t steps = 0;
    for (; n > 1; --n) {
      for (std::int64_t x = n; x != 1; x = x % 2 == 0 ? x / 2 : (3 * x) + 1) ++steps;
    }
    return Numbers{steps};
  });
}

}  // namespace
}  // namespace plumbline::flow
