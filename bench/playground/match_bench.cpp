// Matching 200 long prompts, beside comparing all their pairs in full.
#include <fstream>
#include <iterator>
#include <random>

#include <fmt/format.h>

#include "json/json.h"
#include "playground/fast/distance.h"
#include "plumbline/playground/match.h"
#include "support/commands.h"
#include "support/race.h"
#include "support/test.h"

namespace {
int distances_begun = 0;
}

// The linker sends the matcher's calls of Pattern::distance_to here; see bench/CMakeLists.txt.
using plumbline::playground::internal::Pattern;
using plumbline::playground::internal::Symbols;
std::optional<std::size_t> real_distance(const Pattern&, Symbols,
                                         std::size_t) asm("__real_" COUNTED_SYMBOL);
std::optional<std::size_t> counted_distance(const Pattern&, Symbols,
                                            std::size_t) asm("__wrap_" COUNTED_SYMBOL);
std::optional<std::size_t> counted_distance(const Pattern& pattern, Symbols other,
                                            std::size_t cut_off) {
  ++distances_begun;
  return real_distance(pattern, other, cut_off);
}

namespace plumbline::playground {
namespace {

using Texts = std::vector<std::string>;
constexpr std::size_t count = 200;
constexpr std::size_t length = 2'000;

/// All prompts draw on the same few words, so that letter counts tell them apart as little as they
/// can.
class Author {
 public:
  Author() {
    std::istringstream list(
        "the a to of and in you is for with that each answer user question write short reply if "
        "do not when customer order ticket summary list three reasons explain plain words never "
        "invent facts ask before guessing keep tone friendly formal cite source return only "
        "valid output step check your work translate into given language code review find "
        "mistakes suggest better name table");
    words_.assign(std::istream_iterator<std::string>(list), {});
  }

  Texts write() {
    Texts texts(count);
    for (std::string& text : texts) {
      while (text.size() < length) text += word() + " ";
      text.replace(length - 1, std::string::npos, ".");
    }
    return texts;
  }

  /// Replaces five words.
  std::string edit(std::string text) {
    for (int i = 0; i < 5; ++i) {
      const std::size_t start = text.find(' ', random_() % (length - 100)) + 1;
      text.replace(start, text.find(' ', start) - start, word() + "s");
    }
    return text;
  }

  /// Each is edited, and the one at `i` comes from `origin(i)`.
  Texts edit_and_shuffle(const Texts& texts) {
    Texts edited(count);
    for (std::size_t i = 0; i < count; ++i) edited[i] = edit(texts[origin(i)]);
    return edited;
  }
  static std::size_t origin(std::size_t i) { return ((i * 77) + 13) % count; }

 private:
  const std::string& word() { return words_[random_() % words_.size()]; }

  Texts words_;
  std::mt19937 random_{support::seed()};
};

Matches match(const Texts& olds, const Texts& news) {
  return match_prompts(std::vector<std::string_view>(olds.begin(), olds.end()),
                       std::vector<std::string_view>(news.begin(), news.end()));
}

/// Scaled up from 400 of the 40,000 pairs, whose distances must be the same as ours.
double seconds_for_all_pairs(Texts olds, Texts news) {
  olds.resize(20);
  news.resize(20);
  support::Folder folder;
  const os::Path peers = support::installation() / "share/plumbline/peers";
  const Json peer = must(parse_json(
      bench::output_of({{"node", peers / "all_pairs.cjs", peers / "fastest-levenshtein",
                         folder.write("sample", to_text({{"old", olds}, {"new", news}}))}})));
  std::size_t sum = 0;
  for (const std::string& after : news) {
    const Pattern pattern(std::vector<std::uint32_t>(after.begin(), after.end()), 128);
    for (const std::string& before : olds) {
      sum +=
          *pattern.distance_to(std::vector<std::uint32_t>(before.begin(), before.end()), SIZE_MAX);
    }
  }
  EXPECT_EQ(peer["sum"], sum);
  support::measure("seconds_for_all_pairs", 100 * peer["seconds"].get<double>());
  return 100 * peer["seconds"].get<double>();
}

void describe() {
  covers("PLAYGROUND-22");
  support::describe_workload(
      "Prompts: 200 of 2,000 characters, drawn from one list of 64 words. A light edit replaces "
      "five words. The peer is fastest-levenshtein 1.0.16 under Node.js, timed on 400 of the "
      "40,000 pairs and scaled up, without its start-up.");
}

std::string as_python(const Texts& texts) {
  std::string source;
  for (const std::string& text : texts) source += "prompt = '" + text + "'\n";
  return source;
}

double seconds_to_scan(const Texts& olds, const Texts& news) {
  support::Folder folder;
  const os::Command scan =
      bench::plumbline_command({"playground", "scan", folder.write("a.py", as_python(olds)),
                                "--store", folder / "store.db"});
  std::ignore = bench::output_of(scan);
  const std::string before = support::contents(folder / "store.db");
  folder.write("a.py", as_python(news));
  double best = 1e9;
  for (int round = 0; round < 5; ++round) {
    folder.write("store.db", before);
    best = std::min(best, bench::seconds_of(scan));
  }
  folder.write("store.db", before);
  EXPECT_TRUE(bench::output_of(scan).ends_with("0 kept, 200 edited, 0 new, 0 removed\n"));
  support::measure("seconds_to_scan", best);
  return best;
}

support::Beside beside_all_pairs() {
  return {"comparing all pairs with fastest-levenshtein", "The time to match 200 prompts", 1000};
}

TEST(Matching, AllLightlyEditedAndShuffled) {
  describe();
  Author author;
  const Texts olds = author.write();
  const Texts news = author.edit_and_shuffle(olds);
  const Matches matches = match(olds, news);
  for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(matches[i].old_index, Author::origin(i));
  const double ours =
      bench::race({{"match", bench::timed([&] { return match(olds, news); })}}).at("match") / 1e9;
  const double peer = seconds_for_all_pairs(olds, news);
  support::figure("200 edited prompts: time to match, in thousandths of all pairs' time",
                  1000 * ours / peer, 2, beside_all_pairs());
  support::figure("200 edited prompts: time of the whole scan, in thousandths of all pairs' time",
                  1000 * seconds_to_scan(olds, news) / peer, 10, beside_all_pairs());
}

void race_all_pairs(const Texts& olds, const Texts& news, const std::string& which,
                    std::size_t matched, std::optional<double> target) {
  describe();
  double ours = 1e9;
  double peer = 1e9;
  for (std::size_t round = support::by_profile(1, 1, 3); round > 0; --round) {
    const auto start = os::Clock::now();
    EXPECT_EQ(score(count, match(olds, news)).matched, matched);
    ours = std::min(ours, std::chrono::duration<double>(os::Clock::now() - start).count());
    peer = std::min(peer, seconds_for_all_pairs(olds, news));
  }
  support::measure("seconds", {{"match", ours}, {"all pairs", peer}});
  support::figure("200 " + which + ": time to match, in thousandths of all pairs' time",
                  1000 * ours / peer, target, beside_all_pairs());
}

TEST(Matching, AllUnrelated) {
  Author author;
  const Texts olds = author.write();
  race_all_pairs(olds, author.write(), "unrelated prompts", 0, 100);
}

TEST(Matching, AllUnrelatedAfterOnePreamble) {
  Author author;
  std::array sides = {author.write(), author.write()};
  const std::string preamble = sides[0][0].substr(0, length / 2);
  for (Texts& texts : sides) {
    for (std::string& text : texts) text.replace(0, preamble.size(), preamble);
  }
  race_all_pairs(sides[0], sides[1], "prompts whose first halves are the same", count, {});
}

TEST(Matching, OneEditedPromptComparesOnePair) {
  describe();
  Author author;
  const Texts olds = author.write();
  Texts news = olds;
  news[7] = author.edit(news[7]);
  distances_begun = 0;
  EXPECT_EQ(match(olds, news)[7].reason, Match::Reason::Distance);
  bench::counted_figure("One edited prompt among 200: distances computed", distances_begun, 1);
}

/// The instructions of a first scan, and of a later one after every tenth file was edited and
/// every other file was moved.
std::array<double, 2> cost_of_scanning(std::size_t files) {
  support::Folder folder;
  const auto write = [&](const char* top, std::size_t i, const char* verb) {
    const os::Path path = folder / fmt::format("src/{}/{:03}/{:02}.py", top, i / 100, i % 100);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << "prompt = '" << verb << " ticket " << i << "'\n";
  };
  std::filesystem::create_directory(folder / "src");
  for (std::size_t i = 0; i < files; ++i) write(i % 2 == 0 ? "even" : "odd", i, "Sort");
  const os::Command scan = bench::plumbline_command(
      {"playground", "scan", folder / "src", "--store", folder / "store.db"});
  std::string said;
  const double first = bench::instructions_of(scan);
  for (std::size_t i = 0; i < files; i += 10) write("even", i, "Close");
  if (files > 0) std::filesystem::rename(folder / "src/odd", folder / "src/moved");
  const double later = bench::instructions_of(scan, &said);
  EXPECT_TRUE(said.ends_with(
      fmt::format("{} kept, {} edited, 0 new, 0 removed\n", files / 10 * 9, files / 10)));
  return {first, later};
}

TEST(Scan, WorkGrowsWithTheFiles) {
  covers("PLAYGROUND-23");
  support::describe_workload(
      "Scans: valgrind's count of the whole command's instructions, less those of an empty "
      "folder's, on Python files of one prompt. Before the later scan, a tenth are edited and "
      "half are moved.");
  const std::size_t many = support::by_profile(1'000, 1'500, 10'000);
  const auto none = cost_of_scanning(0);
  const auto small = cost_of_scanning(many / 10);
  const auto large = cost_of_scanning(many);
  for (const std::size_t scan : {0U, 1U}) {
    const std::string which = scan == 0 ? "First" : "Later";
    const double few = small[scan] - none[scan];
    const double all = large[scan] - none[scan];
    const auto files = static_cast<double>(many);
    bench::plot(which + " scan: instructions by files", {{files / 10, few}, {files, all}});
    bench::counted_figure(
        fmt::format("{} scan of {} files: instructions over a tenth as many's", which, many),
        all / few, 12, {"the same work on a tenth of the input", "A scan's growth"});
  }
}

}  // namespace
}  // namespace plumbline::playground
