// The core against the independent model in oracles/playground/, and against its own laws.
#include "playground/distance.h"
#include "playground/fast/distance.h"
#include "playground/histories.h"
#include "playground/text.h"
#include "playground/wire/reference.h"
#include "plumbline/internal/text.h"
#include "support/enumerate.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline::playground {
namespace {

namespace wire = cases::playground;
using oracles::playground::levenshtein;

const bool vectors = support::VectorTest<oracles::Playground, protocol::Playground>::register_all();

TEST(Model, AgreesOnGeneratedMatchesAndEventsWithRestarts) {
  support::expect_agreement<oracles::Playground, protocol::Playground>(
      support::by_profile(1'000, 1'000, 6'000));
}

TEST(Model, AgreesOnGeneratedHistoriesOfAProject) {
  support::expect_agreement<oracles::PlaygroundHistories, protocol::Playground>(
      support::by_profile(600, 800, 20'000));
}

TEST(Model, AgreesOnEveryShortPairOfLists) {
  covers("PLAYGROUND-2", "PLAYGROUND-3", "PLAYGROUND-4");
  std::vector<std::pair<bool, std::string>> alphabet;
  for (const char* text : {"aaaaa", " aaaaa", "aaabb", "aabbb", "abbbb"}) {
    alphabet.insert(alphabet.end(), {{false, text}, {true, text}});
  }
  support::for_each_sequence(alphabet, support::by_profile(3, 4, 5), [](const auto& texts) {
    wire::Match match;
    for (const auto& [is_new, text] : texts) {
      (is_new ? match.new_texts : match.old_texts).push_back(text);
    }
    oracles::Notes notes;
    EXPECT_TRUE((support::agrees<oracles::Playground, protocol::Playground>({match}, notes)))
        << support::explain_disagreement<oracles::Playground, protocol::Playground>({match});
  });
}

TEST(Matching, LongRunOfOneLetterStillFindsItsNearest) {
  covers("PLAYGROUND-3");
  // The bound that rules pairs out counts neighbouring letters in a byte.
  const std::string letters(257, 'a');
  const std::string_view run = letters;
  const std::array olds = {run.substr(0, 253), run};
  const std::array news = {run.substr(0, 256)};
  EXPECT_EQ(match_prompts(olds, news).at(0).old_index, 1U);
}

TEST(Matching, ScoreOfNoPromptsAtAllIsWhole) {
  covers("PLAYGROUND-4");
  constexpr Score empty{0, 0};
  EXPECT_TRUE((Score{1, 2}.is_below(empty)));
  EXPECT_FALSE((Score{2, 2}.is_below(empty)));
  EXPECT_FALSE(empty.is_below({2, 2}));
}

/// Moves, cuts, repeats and changes runs of the text, so that the best path strays from the
/// diagonal.
std::u32string disturbed(std::u32string text, oracles::Choices& choices) {
  for (auto edits = choices.up_to(6); edits > 0; --edits) {
    const std::size_t at = choices.up_to(text.size());
    const std::u32string run = text.substr(at, choices.up_to(choices.one_in(3) ? 140 : 3));
    if (choices.one_in(2)) text.erase(at, run.size());
    if (choices.one_in(2)) text.insert(choices.up_to(text.size()), run);
    if (choices.one_in(3)) text.insert(choices.up_to(text.size()), choices.up_to(70), 5);
  }
  return text;
}

TEST(Distance, IsTheTextbookOneAtAndJustBelowItsCutOff) {
  covers("PLAYGROUND-3");
  constexpr std::array<std::string_view, 2> classes = {"wider than two words",
                                                       "a whole number of words"};
  support::for_all(
      {"playground", classes, support::by_profile(300, 500, 3'000)},
      [&](oracles::Choices& choices, oracles::Notes& notes) -> std::string {
        std::u32string a(
            choices.one_in(3) ? (64 * choices.up_to(4)) + choices.up_to(1) : choices.up_to(300), 0);
        auto random = static_cast<std::uint32_t>(choices.byte());
        for (char32_t& c : a) c = ((random = (random * 1'664'525U) + 1'013'904'223U) >> 16U) % 5;
        const std::u32string b = disturbed(a, choices);
        const std::size_t distance = levenshtein(a, b);
        if (distance > 128) notes.reach(classes[0]);
        if (!a.empty() && a.size() % 64 == 0) notes.reach(classes[1]);
        const internal::Pattern pattern(std::vector<std::uint32_t>(a.begin(), a.end()), 6);
        const std::vector<std::uint32_t> other(b.begin(), b.end());
        const bool is_right = pattern.distance_to(other, distance) == distance &&
                              pattern.distance_to(other, distance + choices.byte()) == distance &&
                              (distance == 0 || !pattern.distance_to(other, distance - 1));
        return is_right ? "" : testing::PrintToString(std::pair(a, b));
      });
}

/// Resolves whatever sources a generated case holds, with no manager between.
class Resolver {
 public:
  Resolved resolve(const std::string& path, const std::vector<std::string>& contents,
                   const std::vector<std::string>& gone_paths) {
    const std::vector<std::string_view> views(contents.begin(), contents.end());
    const auto gone =
        find_gone(map, [&](const std::string& p) { return std::ranges::count(gone_paths, p) > 0; });
    Resolved resolved = resolve_map(
        map, path, views, [&](const Map&) -> auto& { return gone; }, ++clock_,
        [&] { return std::to_string(++clock_); });
    map = resolved.map;
    return resolved;
  }

  Map map;

 private:
  Time clock_ = 0;
};

std::map<std::string, std::string> ids_by_content(const File& file) {
  std::map<std::string, std::string> ids;
  for (const Prompt& prompt : file.prompts) ids[prompt.content] = prompt.id;
  return ids;
}

bool has_a_name_twice(const Map& map) {
  std::multiset<std::string> names;
  for (const auto& [slot, file] : map.files()) {
    names.insert({file.id, "path " + file.path});
    for (const Prompt& prompt : file.prompts) names.insert(prompt.id);
  }
  return std::ranges::adjacent_find(names) != names.end();
}

std::string break_laws(Resolver& resolver, const wire::Event& event, oracles::Notes& notes) {
  std::vector<std::string> contents;
  contents.reserve(event.source->prompts.size());
  for (const wire::Found& found : event.source->prompts) contents.push_back(found.content);
  const std::string& path = event.source->path;
  const Resolved once = resolver.resolve(path, contents, event.gone);
  const File& file = once.map.files().at(once.slot);
  if (once.before && once.before->path != path) notes.reach("a rename");
  if (!std::ranges::equal(file.prompts, contents, {}, &Prompt::content)) {
    return "not in source order";
  }
  if (has_a_name_twice(once.map)) return "an id or a path is held twice";
  const Resolved twice = resolver.resolve(path, contents, event.gone);
  if (twice.map != once.map || !twice.changed.empty()) return "resolving again changed something";
  if (contents.size() < 2 || ids_by_content(file).size() < contents.size()) return {};
  notes.reach("a reordering");
  std::ranges::next_permutation(contents);
  const Resolved reordered = Resolver(resolver).resolve(path, contents, event.gone);
  return ids_by_content(reordered.map.files().at(once.slot)) == ids_by_content(file)
             ? ""
             : "reordering changed an id";
}

TEST(Laws, HoldAfterEveryResolve) {
  covers("PLAYGROUND-7", "PLAYGROUND-8", "PLAYGROUND-9");
  constexpr std::array<std::string_view, 2> classes = {"a rename", "a reordering"};
  support::for_all({"playground", classes, support::by_profile(300, 500, 3'000)},
                   [](oracles::Choices& choices, oracles::Notes& notes) {
                     Resolver resolver;
                     for (const auto& operation : oracles::Playground::generate(choices)) {
                       const auto* event = std::get_if<wire::Event>(&operation);
                       if (event == nullptr || !event->source) continue;
                       if (const std::string law = break_laws(resolver, *event, notes);
                           !law.empty()) {
                         return law + ": " + to_text(cases::Playground::write(operation));
                       }
                     }
                     return std::string();
                   });
}

TEST(Files, ByDistanceAloneNeitherPrefersNorFallsBackOnThePath) {
  covers("PLAYGROUND-5", "PLAYGROUND-6");
  Resolver resolver;
  const Slot own = resolver.resolve("own", {"aaaa", "bbbb"}, {}).slot;
  const Slot other = resolver.resolve("other", {"aaaa", "bbbb", "cccc"}, {}).slot;
  const std::set<Slot> slots = {other};
  const Gone gone = [&](const Map&) -> auto& { return slots; };
  const std::vector<std::string_view> three = {"aaaa", "bbbb", "cccc"};
  const std::vector<std::string_view> strange = {"zzzz"};
  EXPECT_EQ(match_file(resolver.map, "own", three, gone)->slot, own);
  EXPECT_EQ(match_file_by_distance(resolver.map, "own", three, gone)->slot, other);
  EXPECT_EQ(match_file(resolver.map, "own", strange, gone)->slot, own);
  EXPECT_FALSE(match_file_by_distance(resolver.map, "own", strange, gone));
}

TEST(Matches, HaveScoresAndTakeAnyBytes) {
  covers("PLAYGROUND-4", "PLAYGROUND-10");
  const std::vector<std::string_view> olds = {"same", "abc\xFF"};
  const std::vector<std::string_view> news = {"abc\xFE", "same", "other"};
  const Matches matches = match_prompts(olds, news);
  EXPECT_THAT((std::vector{matches[0].score(), matches[1].score(), matches[2].score()}),
              ElementsAre(0.75, 1, 0));
  EXPECT_EQ(preview(std::string(161, '\xFF')), std::string(159, '\xFF') + "…");
}

TEST(Manager, ClearsAStoredPinThatIsNotValidAndParsesNothingForACursor) {
  covers("PLAYGROUND-12", "PLAYGROUND-15");
  int scans = 0;
  const Host host{1, [] { return "id"; },
                  [&](const Source&) { return ++scans, std::optional(std::vector<Found>()); },
                  [](const std::string&) { return false; }};
  Manager manager;
  manager.load({}, Reference{"file", "prompt"});
  EXPECT_TRUE(manager.handle(event::ActiveChange{Source{"a", ""}}, host).pin_changed);
  const Reaction moved = manager.handle(event::CursorUpdate{"a", 3}, host);
  EXPECT_TRUE(moved.state && !moved.state->pin && !moved.pin_changed);
  EXPECT_EQ(scans, 1);
}

std::u32string normal_characters(std::string_view content) {
  const std::string normal = normal_form(content);
  std::u32string characters;
  for (std::string_view rest = normal; const auto next = text::first_character(rest);
       rest.remove_prefix(next->bytes)) {
    characters += next->code_point;
  }
  return characters;
}

TEST(Preview, IsCutWithinAConjunctWhateverUnicodeTheSystemHas) {
  covers("PLAYGROUND-10");
  // Each is a consonant, a virama and a consonant: Devanagari, Bengali and Khmer.
  for (const auto& [start, end] : {std::pair<std::string, std::string>("\u0915\u094D", "\u0937"),
                                   {"\u0995\u09CD", "\u09B7"},
                                   {"\u1780\u17D2", "\u1781"}}) {
    const std::string kept = std::string(157, 'a') + start;
    const std::string content = std::string(kept).append(end).append("more");
    oracles::Notes notes;
    EXPECT_EQ(preview(content), kept + "…");
    EXPECT_EQ(oracles::playground::preview(content, notes), kept + "…");
  }
}

TEST(Calibration, TableInTheSpecIsWhatTheSampleGives) {
  covers("PLAYGROUND-3", "PLAYGROUND-21");
  std::map<std::string, std::array<int, 5>> rows;
  const Json sample =
      must(parse_json(support::contents(support::spec_path("examples/calibration.json"))));
  for (const Field& pair : Field(sample)["pairs"].items()) {
    const std::string before = pair["before"].text();
    const std::string after = pair["after"].text();
    const auto a = normal_characters(before);
    const auto b = normal_characters(after);
    const auto is_within = [&, distance = levenshtein(a, b)](std::size_t tenths) {
      return 10 * distance <= tenths * std::max(a.size(), b.size());
    };
    EXPECT_EQ(match_prompts({{before}}, {{after}})[0].is_matched(), is_within(6)) << after;
    auto& row = rows["| " + pair["kind"].text() +
                     (pair["same"].flag() ? " | kept" : " | wrongly inherited")];
    ++row[0];
    for (std::size_t tenths = 4; tenths <= 7; ++tenths) {
      row[tenths - 3] += is_within(tenths) ? 1 : 0;
    }
    support::count_cases(1);
  }
  const std::string page = support::contents(support::spec_path("playground.md"));
  for (auto [line, counts] :
       std::vector<std::pair<std::string, std::array<int, 5>>>(rows.begin(), rows.end())) {
    for (const int count : counts) line += " | " + std::to_string(count);
    EXPECT_TRUE(page.contains(line + " |")) << line << " |";
  }
}

}  // namespace
}  // namespace plumbline::playground
