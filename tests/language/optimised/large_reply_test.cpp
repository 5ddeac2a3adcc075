// Replies, their budget and their targets, at large sizes.
#include "large_session.h"

namespace plumbline::language {
namespace {

/// Asks in the items' lane, replies with them, and gives "accepted" or the code.
std::string verdict(Session& session, const DocumentKey& key, Items items) {
  const std::array<Question, 3> questions{AskTokens{}, AskCompletion{}, AskDefinition{}};
  const auto request = must(session.request(key, Revision{1}, questions.at(items.index()))).key;
  const auto said = session.reply(request, std::move(items));
  if (!said) return std::string(name(said.error().code));
  return *said == Session::Verdict::Accepted ? "accepted" : "ignored";
}

std::string verdict(const Config& config, Items items) {
  Session session = must(Session::create(config));
  return verdict(session, must(session.open("a", "xy")).key, std::move(items));
}

/// The items, of which there are `max_items`, are kept in order. `bad` is found at either end.
template <class Item>
void expect_judged(std::vector<Item> items, const Item& bad, std::uint64_t units) {
  Session session = must(Session::create({.max_items = items.size()}));
  const DocumentKey key = must(session.open("a", "xy")).key;
  ASSERT_EQ(verdict(session, key, items), "accepted");
  EXPECT_EQ(session.retained_units(), units);
  const auto lane = static_cast<Lane>(Items(std::vector<Item>()).index());
  EXPECT_TRUE(std::get<std::vector<Item>>(*session.view(key)->answer(lane)->items) == items);
  for (Item* end : {&items.back(), &items.front()}) {
    const Item good = std::exchange(*end, bad);
    EXPECT_EQ(verdict(session, key, items), "InvalidResult");
    *end = good;
  }
  items.push_back(bad);
  EXPECT_EQ(verdict(session, key, std::move(items)), "Limit");
  EXPECT_EQ(session.retained_units(), 0U);
}

const Range first_letter{{0, 0}, {0, 1}};

TEST(LargeItems, OfTokensAreAllJudgedAndKept) {
  covers("LANGUAGE-9", "LANGUAGE-10", "LANGUAGE-11");
  sparingly("tokens in a reply", [](LargeCase& sample) {
    std::vector<Token> tokens(number(sample), {first_letter, "t"});
    tokens.front().range = {{0, 1}, {0, 2}};
    expect_judged(std::move(tokens), {{{0, 0}, {0, 3}}, "t"}, 2 * sample.size);
  });
}

TEST(LargeItems, OfCompletionsAreAllJudgedAndKept) {
  covers("LANGUAGE-9", "LANGUAGE-10", "LANGUAGE-11");
  sparingly("completions in a reply", [](LargeCase& sample) {
    std::vector<Completion> items(number(sample), {"", "l"});
    std::uint32_t id = 900'000;
    for (Completion& item : items) item.id = std::to_string(id--);
    // The same id as an item near one end, and so far from the other.
    const Completion twin = items[sample.choices.one_in(2) ? 1 : sample.size - 2];
    expect_judged(std::move(items), twin, 8 * sample.size);
  });
}

TEST(LargeItems, OfLocationsAreAllJudgedAndKept) {
  covers("LANGUAGE-9", "LANGUAGE-10", "LANGUAGE-11");
  sparingly("locations in a reply", [](LargeCase& sample) {
    std::vector<Location> found(number(sample), {"a", first_letter});
    found.front().uri = "b";
    expect_judged(std::move(found), {"a", {{0, 0}, {0, 3}}}, 2 * sample.size);
  });
}

TEST(LargeItems, HaveTheirLongStringsReadToTheEnd) {
  covers("LANGUAGE-10", "LANGUAGE-11");
  expect_at(any("bytes in an item's string"), [](LargeCase& sample) {
    const std::string run = run_of("k", sample);
    Calls calls{wire::Open{0, "a", "xy"}};
    for (const std::string& text : {run, run + "\xFF"}) {
      add_reply(calls, std::vector<wire::Token>{{{{}, {0, 1}}, text}});
      add_reply(calls, std::vector<wire::Token>{{{{}, {0, 1}}, "t", {text}}});
      add_reply(calls, std::vector<wire::Completion>{{text, "l"}});
      add_reply(calls, std::vector<wire::Completion>{{"i", text}});
      add_reply(calls, std::vector<wire::Location>{{text, {}}});
    }
    std::vector<wire::Completion> alike;
    for (const std::string& id : {run + "1", run + "2", "1" + run, "2" + run, std::string("1")}) {
      alike.push_back({id, "l"});
    }
    add_reply(calls, alike);
    alike.push_back(alike.front());
    add_reply(calls, alike);
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargeTokens, HaveEveryModifierJudgedAndCounted) {
  covers("LANGUAGE-10", "LANGUAGE-11");
  sparingly("modifiers of a token", [](LargeCase& sample) {
    std::vector<wire::Token> tokens{{{{}, {0, 1}}, "t", {number(sample), "m"}}};
    Calls calls{wire::Open{0, "a", "xy"}};
    add_reply(calls, tokens);
    tokens[0].modifiers.back().clear();
    add_reply(calls, std::move(tokens));
    EXPECT_TRUE(agrees(calls));
  });
}

TEST(LargeTokens, MustLieInsideAFarRangeThatWasAsked) {
  covers("LANGUAGE-7", "LANGUAGE-10");
  sparingly("lines or columns before a range", [](LargeCase& sample) {
    const std::uint32_t n = number(sample);
    for (const bool is_down : {true, false}) {
      const auto at = [&](std::uint32_t i) { return is_down ? Position{i, 0} : Position{0, i}; };
      Session session;
      const DocumentKey key = must(session.open("a", repeated(is_down ? "\n" : "k", n + 50))).key;
      const auto takes = [&](Range asked, Range given) {
        const auto request = must(session.request(key, Revision{1}, AskTokens{asked})).key;
        return session.reply(request, std::vector<Token>{{given, "t"}}).has_value();
      };
      EXPECT_TRUE(takes({at(40), at(n + 1)}, {at(41), at(n + 1)}));
      EXPECT_TRUE(takes({at(0), at(n)}, {at(0), at(n)}));
      EXPECT_FALSE(takes({at(0), at(40)}, {at(n), at(n + 1)}));
      EXPECT_FALSE(takes({at(n), at(n + 50)}, {at(40), at(41)}));
    }
  });
}

/// A reply of this many units.
Items costing(std::uint64_t units) {
  std::vector<Completion> items(1, {"i", ""});
  items[0].label.assign(units - 2, 'k');
  return items;
}

TEST(LargeBudgets, AreMetExactlyAndNeverPassed) {
  covers("LANGUAGE-2", "LANGUAGE-9", "LANGUAGE-11");
  expect_at(any("units in a reply"), [](LargeCase& sample) {
    const std::uint64_t n = number(sample);
    EXPECT_EQ(verdict({.max_work = n, .max_retained = n}, costing(n)), "accepted");
    for (const std::uint64_t most : {n, std::uint64_t{40}}) {
      EXPECT_EQ(verdict({.max_work = most}, costing(n + 1)), "Limit");
      EXPECT_EQ(verdict({.max_retained = most}, costing(n + 1)), "RetainedBudget");
    }
    const std::vector<Location> many(n / 4, {"b", {}});
    EXPECT_EQ(verdict({.max_work = 4 * many.size()}, many), "accepted");
    EXPECT_EQ(verdict({.max_work = (4 * many.size()) - 1}, many), "Limit");
    EXPECT_EQ(verdict({.max_items = 40}, std::vector<Location>(n + 1)), "Limit");
  });
  expect_at({"max_items, max_work and max_retained", UINT64_MAX}, [](LargeCase& sample) {
    const std::vector<Location> found(40, {"b", {}});
    EXPECT_EQ(verdict({sample.size, sample.size, sample.size}, found), "accepted");
    sample.reached(sample.size);
  });
}

TEST(LargeBudgets, AreByDefaultAMillionItemsAnd64MillionUnits) {
  covers("LANGUAGE-2", "LANGUAGE-9", "LANGUAGE-11");
  // These are invalid, which is found only after they have been counted.
  EXPECT_EQ(verdict({}, std::vector<Location>(1'000'000)), "InvalidResult");
  EXPECT_EQ(verdict({}, std::vector<Location>(1'000'001)), "Limit");
  EXPECT_EQ(verdict({}, costing(64'000'001)), "Limit");
  Session session;
  const DocumentKey key = must(session.open("a", "")).key;
  EXPECT_EQ(verdict(session, key, costing(63'999'997)), "accepted");
  const DocumentKey other = must(session.open("b", "")).key;
  EXPECT_EQ(verdict(session, other, costing(4)), "RetainedBudget");
  EXPECT_EQ(verdict(session, other, costing(3)), "accepted");
  support::note_reach("retained units", session.retained_units());
}

TEST(LargeTargets, AreEachFollowedAndHaveEachDefinitionDropped) {
  covers("LANGUAGE-3", "LANGUAGE-11", "LANGUAGE-12");
  // Not 2^16, since each opening costs as much as there are open documents.
  expect_at(any("open documents", 400), [](LargeCase& sample) {
    Session session;
    const DocumentKey hub = must(session.open("h", "")).key;
    std::vector<DocumentKey> keys;
    std::vector<Location> all;
    const Items to_hub = std::vector<Location>{{"h", {}}};
    for (std::uint32_t i = 0; i < sample.size; ++i) {
      all.push_back({std::to_string(100'000 + i), {}});
      keys.push_back(session.open(all.back().uri, "").value().key);
      const auto asked = session.request(keys.back(), Revision{1}, AskDefinition{});
      ASSERT_TRUE(asked && session.reply(asked->key, to_hub));
    }
    const std::vector<DocumentView> views = session.documents();
    sample.reached(views.size() - 1);
    ASSERT_EQ(views.size(), sample.size + 1);
    EXPECT_TRUE(views[sample.size - 1].key() == keys.back());
    for (const DocumentKey& end : {keys.back(), keys.front()}) {
      const std::uint64_t before = session.retained_units();
      ASSERT_EQ(verdict(session, hub, all), "accepted");
      EXPECT_EQ(session.retained_units(), before + (7 * sample.size));
      must(session.replace(end, Revision{1}, "x"));
      EXPECT_EQ(session.view(hub)->answer(Lane::Definition), nullptr);
    }
    EXPECT_EQ(session.retained_units(), 2 * (sample.size - 2));
    must(session.close(hub));
    EXPECT_EQ(session.retained_units(), 0U);
    EXPECT_EQ(session.view(keys[sample.size - 2])->answer(Lane::Definition), nullptr);
  });
}

TEST(LargeTargets, AreFollowedAmongManyThatAreNotOpen) {
  covers("LANGUAGE-12");
  sparingly("targets of a definition", [](LargeCase& sample) {
    std::vector<Location> found(number(sample));
    std::uint32_t next = 0;
    for (Location& location : found) location.uri = std::to_string(next++);
    Session session;
    const DocumentKey key = must(session.open("a", "")).key;
    for (const std::string& uri : {found.back().uri, found.front().uri}) {
      const DocumentKey target = must(session.open(uri, "")).key;
      ASSERT_EQ(verdict(session, key, found), "accepted");
      must(session.close(target));
      EXPECT_EQ(session.retained_units(), 0U);
    }
  });
}

TEST(LargeTargets, AreStaleHoweverMuchElseChangedMeanwhile) {
  covers("LANGUAGE-13");
  sparingly("files touched while a request is pending", [](LargeCase& sample) {
    Session session;
    const DocumentKey quiet = must(session.open("quiet", "")).key;
    std::vector<RequestKey> requests;
    for (const char* uri : {"a", "b", "c"}) {
      const DocumentKey key = must(session.open(uri, "")).key;
      requests.push_back(must(session.request(key, Revision{1}, AskDefinition{})).key);
    }
    for (std::uint32_t i = 1, n = number(sample); i <= n; ++i) {
      ASSERT_TRUE(session.close(session.open(std::to_string(i), "").value().key));
    }
    const auto reply = [&](std::size_t request, const std::string& uri) {
      std::vector<Location> found(sample.size, {quiet.uri(), {}});
      found.back().uri = uri;
      return session.reply(requests[request], std::move(found));
    };
    EXPECT_THAT(reply(0, "1"), IsRefused(Code::StaleResult));
    EXPECT_THAT(reply(1, std::to_string(sample.size)), IsRefused(Code::StaleResult));
    EXPECT_TRUE(reply(2, "0") == Session::Verdict::Accepted);
  });
  expect_at(any("changes of a target meanwhile"), [](LargeCase& sample) {
    Session session;
    const DocumentKey target = must(session.open("t", "")).key;
    const DocumentKey key = must(session.open("a", "")).key;
    const auto request = must(session.request(key, Revision{1}, AskDefinition{})).key;
    for (std::uint32_t i = 1, n = number(sample); i <= n; ++i) {
      ASSERT_TRUE(session.replace(target, Revision{i}, i % 2 == 0 ? "" : "x"));
    }
    const std::vector<Location> found{{"t", {}}};
    EXPECT_THAT(session.reply(request, found), IsRefused(Code::StaleResult));
    EXPECT_EQ(verdict(session, key, found), "accepted");
  });
}

}  // namespace
}  // namespace plumbline::language
