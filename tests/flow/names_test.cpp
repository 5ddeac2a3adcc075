// Listings that are valid, but whose names mislead; and one with too many problems to list.
#include "flow/host/commands_in_listing.h"
#include "support/test.h"

namespace plumbline::flow {
namespace {

support::Ran run_on(const std::string& listing, std::vector<std::string> words = {"run"}) {
  words.insert(words.begin() + 1, "/dev/stdin");
  words.insert(words.begin(), "flow");
  return support::run_plumbline(words, listing);
}

TEST(Names, ThatLookTheSameStayTwoAndAreWarnedOf) {
  covers("FLOW-30");
  for (const std::string twin :
       {"cafe\u0301", "café\u3000", "\uFEFFcafé", "ca\u200Bfé", "ca\u00ADfé", "café\u2028",
        "café\uFE0F", "café\u2003", "ｃafé", "café\u3164"}) {
    const auto ran =
        run_on("main: number 1; var_set café; number 2; var_set " + twin + "; var_get café; print");
    EXPECT_EQ(ran.output, "1\n");
    EXPECT_THAT(ran.errors, HasSubstr("'caf<U+00E9>' and ")) << twin;
    EXPECT_THAT(run_on("café:\n" + twin + ":", {"check"}).errors, HasSubstr("look the same"))
        << twin;
  }
  EXPECT_THAT(run_on("main: var_get n; print", {"run", "--set", "n\u200B=1"}).errors,
              HasSubstr("look the same"));
  EXPECT_THAT(run_on("main: number 1; if b\u200B\nb:").errors, HasSubstr("invisible"));
  EXPECT_EQ(
      run_on("main: number 1; var_set café; number 1; var_set cafe; number 1; var_set Cafe").errors,
      "");
}

TEST(Names, VariableThatIsReadButNeverSetIsWarnedOf) {
  covers("FLOW-30");
  const std::string listing = "main: number 1; var_change a; var_get a; var_get b; add; print";
  for (const char* command : {"run", "check"}) {
    EXPECT_THAT(run_on(listing, {command}).errors,
                testing::MatchesRegex("[^\n]*'b' is read but never set[^\n]*\n"));
  }
  EXPECT_EQ(run_on(listing, {"run", "--set", "b=0"}).errors, "");
  EXPECT_THAT(run_on("main: number 1; var_set n; exec \"echo $PLUMBLINE_VAR_n $PLUMBLINE_VAR_m.\"",
                     {"check"})
                  .errors,
              testing::MatchesRegex("[^\n]*'m', which is never set[^\n]*\n"));
}

TEST(Check, WarnsOfTheItemJustWhereNoListGivesOne) {
  covers("FLOW-30");
  for (const auto& [entry, is_warned_of] : {std::pair(R"(list "ls"; repeat a)", false),
                                            {R"(list "ls"; if a)", true},
                                            {"number 1; repeat a", true},
                                            {"repeat a", true},
                                            {R"(list "ls"; repeat a; true; if a)", true}}) {
    const std::string listing = std::string("main: ") + entry + R"(; a: exec "rm $PLUMBLINE_ITEM")";
    EXPECT_EQ(run_on(listing, {"check"}).errors.contains("the item outside"), is_warned_of)
        << entry;
  }
  EXPECT_EQ(run_on(R"(main: exec "echo $PLUMBLINE_ITEMS")", {"check"}).errors, "");
}

TEST(Check, WarnsOnceOfEachUnsetVariableAndPassesOverCallsThatNameNothing) {
  covers("FLOW-30");
  const auto unset_in = [](const std::string& text) {
    const Listing listing = parse_listing(text, host::durable_vocabulary).value();
    return host::unset_in_commands(listing, {"given"}).size();
  };
  EXPECT_EQ(unset_in(R"(main: exec "$PLUMBLINE_VAR_a $PLUMBLINE_VAR_a $PLUMBLINE_VAR_given")"), 1U);
  Listing bare = parse_listing(R"(main: exec "a"; var_set a)", host::durable_vocabulary).value();
  bare.texts.clear();
  bare.variables.clear();
  EXPECT_THAT(host::unset_in_commands(bare, {}), IsEmpty());
}

TEST(Check, NamesEachBodyThatNoCallReaches) {
  covers("FLOW-30");
  const auto ran =
      run_on("main: true; if_else a b; a: true; repeat c; b:; c:; d: true; if e; e:", {"check"});
  EXPECT_THAT(ran, Succeeds());
  EXPECT_THAT(ran.errors, testing::MatchesRegex("[^\n]*body 'd'[^\n]*\n[^\n]*body 'e'[^\n]*\n"));
}

TEST(Check, WarnsOfAThousandUnsetVariablesAndCountsTheRest) {
  covers("FLOW-30", "CLI-7");
  std::string listing = "main: exec \"";
  for (int i = 0; i < 1'002; ++i) listing += " $PLUMBLINE_VAR_m" + std::to_string(i);
  EXPECT_THAT(
      run_on(listing + '"', {"check"}).errors,
      testing::AllOf(HasSubstr("'m999'"), testing::Not(HasSubstr("'m1000'")), HasSubstr("2 more")));
}

TEST(Check, ListsAThousandProblemsAndCountsTheRest) {
  covers("FLOW-26", "CLI-7");
  for (const std::size_t count : {1'000U, 1'001U}) {
    std::string listing = "main:";
    for (std::size_t i = 0; i < count; ++i) listing += "stop;";
    const Json json = run_on(listing, {"check", "--json"}).json();
    EXPECT_EQ(json["problems"].size(), 1'000U);
    EXPECT_EQ(json.value("left_out", 0U), count - 1'000);
  }
}

}  // namespace
}  // namespace plumbline::flow
