// Where each of the scanner's rules for joins, marks and uses stops.
#include "scanned.h"
#include "support/large.h"

namespace plumbline::host::literal_uses_test {
namespace {

using namespace scanned;

TEST(JoinEdges, OnlyAListJoinedByOneShortLiteralIsOnePrompt) {
  covers("PLAYGROUND-16");
  const std::string list = "prompt = ['a b', 'c d']";
  expect_outcomes(
      {{"a.js", list + ".concat(' ')", ""},
       {"a.js", list + ".join()", ""},
       {"a.js", list + ".join(' '" + repeated(",1", 256) + ")", ""},
       {"a.js", list + ".join(separator)", ""},
       {"a.js", "prompt = f('a b', 'c d').join(' ')", ""},
       {"a.js", "prompt = [a, b].join(' and ')", ""},
       {"a.js", list + ".join('" + repeated("-", 30) + "')", "a b" + repeated("-", 30) + "c d|"},
       {"a.js", list + ".join('" + repeated("-", 31) + "')", ""},
       {"a.js", list + ".join('" + repeated("-", 256) + "')", ""}});
}

TEST(JoinEdges, PartThatIsNoLiteralIsShownUpToTwoHundredBytes) {
  covers("PLAYGROUND-16");
  expect_outcomes(
      {{"a.js", "prompt = 'Say ' + " + repeated("x", 200), "Say {" + repeated("x", 200) + "}|"},
       {"a.js", "prompt = 'Say ' + " + repeated("x", 201), "Say {...}|"},
       {"a.js", "prompt = 'Say ' + " + repeated("x", 256), "Say {...}|"},
       {"a.ts", "prompt = 'Say ' + (x: string)", "Say {(x: string)}|"}});
}

TEST(JoinEdges, NeitherAPartNorAPrefixIsTakenForAPrompt) {
  covers("PLAYGROUND-16");
  expect_outcomes({{"a.py", "x = 'You are a good poet' ' now'", "You are a good poet now|"},
                   // The grammar takes a prefix of any length.
                   {"a.py", "prompt = " + repeated("r", 256) + "'yes'", "yes|"}});
}

TEST(MarkEdges, OnlyTheWholeWordMarks) {
  covers("PLAYGROUND-16");
  expect_outcomes({{"a.js", "// @prompt_kit\nx = 'no'", ""},
                   {"a.js", "//" + repeated(" ", 246) + "@prompts\nx = 'no'", ""},
                   {"a.js", "f(a, /* @prompt */ g('yes'))", "yes|"}});
}

TEST(MarkEdges, FirstMarkedPartMarksItsOwnJoinAndASecondStandsAlone) {
  covers("PLAYGROUND-16");
  expect_outcomes({{"a.js", repeated("f('no' + x);", 256) + "f(/* @prompt */ 'y' + 'es')", "yes|"},
                   {"a.js", "f(/* @prompt */ 'a' + /* @prompt */ 'b')", "ab|b|"}});
}

TEST(UseEdges, OnlyOperatorsThatMayYieldTheTextAreLookedThrough) {
  covers("PLAYGROUND-16", "PLAYGROUND-24");
  expect_outcomes({{"a.js", "prompt = 'no no' ? 'Say a' : 'Say b'", "Say a|Say b|"},
                   {"a.js", "prompt = x || 'Say it'", "Say it|"},
                   {"a.js", "prompt = x && 'no no'", ""},
                   {"a.ts", "let a = 1 2;\nf();\nprompt = x && 'no no';\n", ""},
                   {"a.py", "prompt = x or 'Say it'", "Say it|"},
                   {"a.py", "prompt = x and 'no no'", ""},
                   {"a.py", "prompt = 'Say %s' % 'no no'", "Say %s|"},
                   {"a.py", "prompt = 'no no' * 3", ""},
                   {"a.py", "prompt = cleandoc('Say it') + x", "Say it|"},
                   {"a.py", "system = x = 'Be a good poet'", "Be a good poet|"}});
}

TEST(UseEdges, MessageNeedsARoleAndWords) {
  covers("PLAYGROUND-24");
  expect_outcomes({{"a.py", "m = {'role': 'user', 'parts': ['One', 'Two']}", "One|Two|"},
                   {"a.py", "m = {'role': 'user', 'content': '{x}'}", ""},
                   {"a.py", "m = ('system', 'no no', 'no no')", ""},
                   {"a.py", "m = [('other', 'no no'), (user, 'no no')]", ""},
                   {"a.js", "new HumanMessage('yes')", "yes|"}});
}

TEST(UseEdges, OptionsAndInnerDictionariesStayOut) {
  covers("PLAYGROUND-16", "PLAYGROUND-24");
  expect_outcomes({{"a.py", "llm.invoke(stop='Not this one')", ""},
                   {"a.py", "llm.invoke({'topic': 'Not this one'})", ""},
                   {"a.py", "llm.invoke(input={'topic': 'Not this one'})", ""},
                   {"a.py", "PROMPTS = {'plan': {'note': 'Not this one either'}}", ""}});
  EXPECT_EQ(outcome("a.py", "brief('no')", {{{"brief"}}}), "");
}

TEST(UseEdges, FunctionGivesItsResultAndItsLongVariablesButNotItsNameOrDocstring) {
  covers("PLAYGROUND-24");
  const std::string twelve = repeated("so ", 11) + "on";
  expect_outcomes(
      {{"a.py", "@agent.system_prompt(dynamic=True)\ndef f(): return 'Say it'", "Say it|"},
       {"a.py", "def a_prompt(): x = '" + twelve + "'", twelve + "|"},
       {"a.py", "def a_prompt(): x = '" + twelve.substr(3) + "'", ""},
       {"a.py", "def a_prompt(): log('" + twelve + "')", ""},
       {"a.js", "class A { 'show the prompt'() {} }", ""},
       {"a.py", "def f():\n  'You are a good poet'", ""},
       {"a.py", "f('You are a good poet')", "You are a good poet|"}});
}

TEST(UseEdges, OnlyAVariableOfFourWordsIsFollowedToItsUses) {
  covers("PLAYGROUND-24");
  const std::string guide = "guide = 'Use short lines here'\n";
  expect_outcomes(
      {{"a.py", guide + "llm.invoke(guide)", "Use short lines here|"},
       {"a.py", guide + "# @prompt\nx = guide + ' yes'", "Use short lines here|{guide} yes|"},
       {"a.js", guide + "prompt = `${o.guide} yes`", "${o.guide} yes|"},
       {"a.py", "f(" + guide + ")\nprompt = f'{guide} yes'", "{guide} yes|"},
       {"a.py", "guide = 'Use short lines'\nprompt = f'{guide} yes'", "{guide} yes|"}});
}

TEST(UseEdges, RulesLookSixtyFourLevelsUpAndNoMore) {
  covers("PLAYGROUND-24");
  for (const std::size_t levels : {64U, 65U}) {
    const std::string wanted = levels == 64 ? "Be a good poet|" : "";
    // The assignment is a level, and so are the return and the function.
    expect_outcomes(
        {{"a.js",
          "system = " + repeated("(", levels - 1) + "'Be a good poet'" + repeated(")", levels - 1),
          wanted},
         {"a.js",
          "function aPrompt()" + repeated("{", levels - 2) + "return 'Be a good poet'" +
              repeated("}", levels - 2),
          wanted}});
  }
}

TEST(UseEdges, RulesHoldDeepInsideBlocks) {
  covers("PLAYGROUND-24");
  for (std::size_t depth = 248; depth < 256; ++depth) {
    const std::string code = "system = ('Be a good poet'); function aPrompt() { return 'Say it' }";
    EXPECT_EQ(outcome("a.js", repeated("{", depth) + code + repeated("}", depth)),
              "Be a good poet|Say it|")
        << depth;
  }
}

TEST(UseEdges, LongKeyCountsWholeButIsKeptToItsFirstBytes) {
  covers("PLAYGROUND-16", "PLAYGROUND-25");
  for (const std::size_t size : {254U, 256U, 300U}) {
    const std::string key = repeated("x", size - 6) + "prompt";
    EXPECT_THAT(must(find_prompts("a.py", "x = {'" + key + "': 'yes'}")),
                ElementsAre(testing::Field(&Literal::name, key.substr(0, 256))));
  }
}

TEST(UseEdges, LongOwnWordCountsWholeInTheDigest) {
  covers("PLAYGROUND-19");
  const auto digest = [](const std::string& word) { return digest_of_source("x", {&word, 1}); };
  EXPECT_NE(digest(repeated("a", 256)), digest(repeated("a", 255) + "b"));
}

TEST(Sentences, AreFoundInAClassForPromptsHoweverDeepItIs) {
  covers("PLAYGROUND-24");
  const std::string text = "Here are the notes. Do not correct them yet.";
  const std::string inmost = "class Prompts { opening = '" + text + "' }";
  for (std::size_t depth = 248; depth <= 256; ++depth) {
    expect_outcomes(
        {{"a.js", std::string(depth, '{').append(inmost).append(depth, '}'), text + "|"}});
  }
}

TEST(Sentences, AreFoundInAClassOrAFileThatIsNamedForPrompts) {
  covers("PLAYGROUND-24");
  const std::string text = "Here are the notes. Do not correct them yet.";
  const std::string given = "opening = '" + text + "'\n";
  expect_outcomes({{"a.py", "class TutorPrompts:\n  " + given, text + "|"},
                   {"a.ts", "class PromptLibrary { static " + given + "}", text + "|"},
                   {"a.ts", "namespace Prompts { const " + given + "}", text + "|"},
                   {"tutor_prompts.py", given, text + "|"},
                   {"prompts/tutor.js", "const f = () => '" + text + "'", text + "|"},
                   {"prompts.py", "opening = 'Hello there'", ""},
                   {"prompts.py", "not_found_error = '" + text + "'", ""},
                   {"prompts.py", "log(message='" + text + "')", ""},
                   {"test_prompts.py", given, ""},
                   {"a.py", "class PromptDialog:\n  " + given, ""},
                   {"a.py", given, ""}});
}

TEST(Sentences, AmongPromptsNeedFewerWordsTheMoreTheyReadAsOne) {
  covers("PLAYGROUND-24");
  for (const auto& [text, is_one] : {std::pair("red blue pink grey teal navy plum gold", true),
                                     {"red blue pink grey teal navy plum", false},
                                     {"Red blue pink grey teal", true},
                                     {"Red blue pink grey", false},
                                     {"red blue pink.", true},
                                     {"red blue.", false}}) {
    EXPECT_EQ(outcome("prompts.py", joined({"opening = '", text, "'"})).empty(), !is_one) << text;
  }
}

TEST(Sentences, AreFoundThroughAHelperUnlessItAsksAPerson) {
  covers("PLAYGROUND-24");
  expect_outcomes(
      {{"a.py", "prompt = tidy('Name a long river.')", "Name a long river.|"},
       {"a.js", "f({system: wrap(tidy('Name a long river.'))})", "Name a long river.|"},
       {"a.py", "prompt = input('Name a long river.')", ""},
       {"a.py", "prompt = load('river')", ""},
       {"a.py", "prompt = 'Hi'\nx = tidy('Summarise the text below.')", "Hi|"},
       {"a.py", "prompt = 'Hi'\nx = run('Name a long river.')", "Hi|Name a long river.|"},
       {"a.py", "title = tidy('Name a long river.')", ""}});
}

TEST(Tokens, AreNoPromptsWhateverTheirNameUnlessTheyAreMarked) {
  covers("PLAYGROUND-16");
  for (const char* source :
       {"prompt = ''", "prompt = '  '", "prompt = '#ff8800'", "prompt = 'rgba(0, 0, 0, 1)'",
        "promptColor = 'dark green'", "prompt = 'prompts/system.txt'", "PROMPT_KEY = 'system'",
        "prompt = 'chat.system_prompt'", "prompt = 'v9.a'", "prompt_file = 'my prompt.md'"}) {
    EXPECT_EQ(outcome("a.py", source), "") << source;
    EXPECT_NE(outcome("a.py", std::string("# @prompt\n") + source), "") << source;
  }
  expect_outcomes({{"a.py", "prompt = 'Hi.'", "Hi.|"},
                   {"a.py", "prompt = 'Hi (you)'", "Hi (you)|"},
                   {"a.py", "prompt = 'Answer:'", "Answer:|"}});
}

/// Each level of templates holds the text of all those inside it.
TEST(NestedTexts, CountTowardsALimitOnlyIfTheyMayBePrompts) {
  covers("PLAYGROUND-17");
  const std::string core(200'000, 'x');
  expect_outcomes(
      {{"a.js", "prompt=`" + repeated("${{prompt:`", 21) + core + repeated("`}}", 21) + "`",
        "Limit"},
       {"a.js", "f(`" + repeated("${`", 170) + core + repeated("`}", 170) + "`)", ""}});

  // A join may be a prompt until its parts have been seen, and 32 MiB of such texts are held.
  constexpr std::size_t levels = 166;
  std::size_t room = std::size_t{32} << 20U;
  for (std::size_t level = 0; level < levels; ++level) {
    room -= core.size() + (level * std::string_view("${``+''}").size());
  }
  const std::string source = "f(`" + repeated("${`", levels - 1) + core +
                             repeated("`+''}", levels - 1) + "`+'', '" + std::string(room, 'x');
  EXPECT_EQ(outcome("a.js", source + "'+'')"), "");
  EXPECT_EQ(outcome("a.js", source + "'+'x')"), "Limit");
}

}  // namespace
}  // namespace plumbline::host::literal_uses_test
