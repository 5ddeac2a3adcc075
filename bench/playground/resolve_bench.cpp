// Which entries a file is compared with, in every small map.
//
// A comparison allocates. So an entry was compared just if the resolve allocates less without it.
#include <fmt/format.h>

#include "plumbline/playground/map.h"
#include "support/allocations.h"
#include "support/enumerate.h"
#include "support/test.h"

namespace plumbline::playground {
namespace {

/// What an entry is to the file, which has three prompts. All but the first two are gone.
enum class Entry : std::uint8_t { Own, Present, TooFew, TooMany, Unrelated, Whole };
using Entries = std::vector<Entry>;

const std::vector<std::string_view> prompts = {"aaaaa", "bbbbb", "ccccc"};

std::vector<std::string_view> contents_of(Entry entry) {
  // Even if all that could match did, one of three and three of eight would score under 0.4.
  if (entry == Entry::TooFew) return {"aaaaa"};
  if (entry == Entry::TooMany) return {"aaaaa", "bbbbb", "ccccc", "d", "e", "f", "g", "h"};
  if (entry == Entry::Unrelated) return {"xxxxx", "yyyyy", "zzzzz"};
  return prompts;
}

struct Cost {
  std::uint64_t allocations = 0;
  std::uint64_t bytes = 0;
  /// Finding what is gone looks at every entry's path.
  bool asked_what_is_gone = false;
  bool operator==(const Cost&) const = default;
};

Cost cost_among(const Entries& entries) {
  Map map;
  std::set<Slot> gone;
  std::uint64_t number = 0;
  for (const Entry entry : entries) {
    const Slot slot{++number};
    File file{fmt::format("f{}", number), entry == Entry::Own ? "own" : fmt::format("{}", number)};
    for (const std::string_view content : contents_of(entry)) {
      file.prompts.push_back(
          {fmt::format("p{}.{}", number, file.prompts.size()), std::string(content)});
    }
    map.put(slot, std::move(file));
    if (entry != Entry::Own && entry != Entry::Present) gone.insert(slot);
  }
  bool asked = false;
  const Gone ask = [&](const Map& /*map*/) -> const std::set<Slot>& {
    asked = true;
    return gone;
  };
  const auto [allocations, bytes] = bench::allocations_of([&] {
    std::ignore = resolve_map(std::move(map), "own", prompts, ask, 1, [] { return "id"; });
  });
  return {allocations, bytes, asked};
}

/// The entries that PLAYGROUND-23 says are compared.
Entries compared_among(const Entries& entries) {
  if (std::ranges::count(entries, Entry::Own) > 0) return {Entry::Own};
  Entries compared;
  for (const Entry entry : entries) {
    if (entry == Entry::Unrelated || entry == Entry::Whole) compared.push_back(entry);
    if (entry == Entry::Whole) break;
  }
  return compared;
}

TEST(Resolve, CostsNothingForAnEntryThatNeedNotBeCompared) {
  covers("PLAYGROUND-23");
  support::limits_cost("distances");
  const Entries alphabet = {Entry::Own,     Entry::Present,   Entry::TooFew,
                            Entry::TooMany, Entry::Unrelated, Entry::Whole};
  const std::uint64_t comparison =
      cost_among({Entry::Unrelated}).allocations - cost_among({}).allocations;
  ASSERT_GT(comparison, 0U);
  support::for_each_sequence(alphabet, support::by_profile(5, 6, 7), [&](const Entries& entries) {
    Entries compared = compared_among(entries);
    const Cost cost = cost_among(entries);
    EXPECT_EQ(cost, cost_among(compared)) << testing::PrintToString(entries);
    EXPECT_EQ(cost.asked_what_is_gone, compared != Entries{Entry::Own});
    // Each of the others is compared once.
    const std::size_t unrelated = std::erase(compared, Entry::Unrelated);
    EXPECT_EQ(cost.allocations, cost_among(compared).allocations + (unrelated * comparison))
        << testing::PrintToString(entries);
  });
}

}  // namespace
}  // namespace plumbline::playground
