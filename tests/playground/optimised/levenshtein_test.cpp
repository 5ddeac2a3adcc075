// Distances against the npm package fastest-levenshtein, which distances.cjs runs.
#include <random>

#include "large_cases.h"
#include "playground/text.h"

namespace plumbline::playground {
namespace {

/// A text, and the same after edits. They are from none to so many that the two do not match.
Texts edited_pair(std::mt19937& random, std::size_t length) {
  const std::size_t alphabet = std::array{2U, 4U, 26U, 300U, 3'000U}[random() % 5];
  // Most have no whitespace, so that their normal forms end where a block does.
  const bool has_spaces = random() % 4 == 0;
  const auto character = [&]() -> char32_t {
    if (has_spaces && random() % 8 == 0) return U" \n\u00A0\uFEFF"[random() % 4];
    const std::size_t letter = random() % alphabet;
    // Of one, two, three and four bytes, where the alphabet is small.
    return static_cast<char32_t>(std::array{0x61U, 0x400U, 0x4E00U, 0x1F600U}[letter % 4] +
                                 (letter / 4));
  };
  std::u32string before(length, U' ');
  for (char32_t& point : before) point = character();
  std::u32string after = before;
  const std::size_t edits = random() % (random() % 3 == 0 ? 5 : 1 + (length * 3));
  for (std::size_t edit = 0; edit < edits; ++edit) {
    const std::size_t at = random() % (after.size() + 1);
    after.replace(at, random() % 2, random() % 2, character());
  }
  // A passage that moves takes the best path far from the diagonal.
  if (random() % 4 == 0) {
    const std::size_t cut = random() % (1 + (after.size() / 3));
    after = after.substr(cut) + after.substr(0, cut);
  }
  return {oracles::playground::encode(before), oracles::playground::encode(after)};
}

TEST(Levenshtein, MatchAndScoreOfGeneratedPairsAreAsThePeerMeasures) {
  covers("PLAYGROUND-1", "PLAYGROUND-3", "PLAYGROUND-4");
  const os::Path peers = support::installation() / "share/plumbline/peers";
  const os::Path package = peers / "fastest-levenshtein";
  const auto about = os::read_file(package / "package.json", max_json_bytes);
  if (!about) GTEST_SKIP() << "fastest-levenshtein is not installed";

  std::mt19937 random(support::seed());
  std::vector<Texts> pairs(by_profile(400, 1'500, 20'000));
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::size_t blocks = i % 100 == 99 ? random() % 80 : i % 6;
    const std::size_t length = blocks == 0 ? random() % 64 : (64 * blocks) - 2 + (random() % 5);
    pairs[i] = edited_pair(random, length);
  }
  support::Folder folder;
  const std::string sample = folder.write("pairs.json", to_text(pairs));
  const auto ran =
      os::run({{"node", peers / "distances.cjs", package, sample}}, std::chrono::seconds(50));
  if (!ran && ran.error().code == Code::CommandFailed) GTEST_SKIP() << "node is not installed";
  ASSERT_TRUE(must(ran).exit.succeeded()) << ran->errors;
  support::use_peer("fastest-levenshtein " +
                    must(parse_json(*about)).at("version").get<std::string>());
  support::count_cases(pairs.size() - 1);

  const Json answers = must(parse_json(ran->output));
  std::size_t near = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto distance = answers.at(i).at(0).get<std::size_t>();
    const auto length = answers.at(i).at(1).get<std::size_t>();
    const bool is_near = 5 * distance <= 3 * length;
    const double ratio =
        static_cast<double>(distance) / static_cast<double>(std::max<std::size_t>(length, 1));
    const Match match = match_by_distance(views({pairs[i][0]}), views({pairs[i][1]})).at(0);
    ASSERT_EQ(told(match), is_near ? near_to(0, distance, length) : "new") << to_text(pairs[i]);
    ASSERT_NEAR(match.score(), is_near ? 1 - ratio : 0, 1e-12) << to_text(pairs[i]);
    near += is_near ? 1 : 0;
  }
  if (near < pairs.size() / 2 || near == pairs.size()) {
    support::checked_too_little("the pairs do not lie on both sides of the threshold");
  }
}

}  // namespace
}  // namespace plumbline::playground
