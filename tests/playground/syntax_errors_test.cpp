// Which syntax errors skip a source, and when the parser gives up.
#include "playground/host/uses.h"
#include "scanned.h"
#include "support/large.h"

namespace plumbline::host::syntax_errors_test {
namespace {

using namespace scanned;

void expect_error_from(int line, const char* path, const std::string& text) {
  const auto literals = find_prompts(path, text);
  ASSERT_THAT(literals, IsRefused(Code::Syntax)) << text;
  EXPECT_THAT(literals.error().message, HasSubstr("line " + std::to_string(line) + " ")) << text;
}

TEST(SyntaxErrors, QuoteWithNoPartnerSkipsTheSourceAtAnyDepth) {
  covers("PLAYGROUND-17");
  expect_outcomes({{"a.py", "\"<\nz = 3\n", "Syntax"},
                   {"a.py", "';\nz = 3\n", "Syntax"},
                   {"a.js", "`<\nz = 3\n", "Syntax"}});
  for (std::size_t depth = 250; depth < 258; ++depth) {
    const std::string text =
        repeated("{", depth) + "f(a ');\n" + repeated("}", depth) + "\nz = 3;\n";
    EXPECT_EQ(outcome("a.js", text), "Syntax") << depth;
  }
}

TEST(SyntaxErrors, ThatMoveWithABlankLineSkipTheSourceOrLeaveItsPrompts) {
  covers("PLAYGROUND-17");
  for (const std::string above : {"", "\n", "\n\n\n"}) {
    EXPECT_THAT(outcome("a.py", above + "/*@\n#@prompt\n\"Hi\""), testing::AnyOf("Hi|", "Syntax"));
  }
}

TEST(SyntaxErrors, AreJudgedByAllOfTheirLinesAndNamedByTheFirst) {
  covers("PLAYGROUND-17");
  expect_error_from(1, "a.py", "[\n. a\\");
  expect_error_from(1, "a.ts", ";[\n:))+");
  // Errors that share a line are one.
  expect_error_from(1, "a.js", "{ a; )\n);");
  expect_error_from(1, "a.js", ":a} \nif ");
  expect_error_from(1, "a.ts", "[=;[[,\nz = 3\n");
  expect_error_from(3, "a.js", "let a = 1 2;\nf();\nlet role = 1 2;\nf();\n");
  // The whole tree is one error, with the pair just under it.
  expect_error_from(1, "a.js", R"(x = {"b": "some plain words here", c: (x) => {)");
  // The tree does not show the line break that is missing here.
  expect_error_from(1, "a.py", "x = 1\n'c' role\nz = 3\n");
  const std::string text = "let brief = 1 2;\nf();\n";
  EXPECT_EQ(outcome("a.js", text), "");
  EXPECT_EQ(outcome("a.js", text, {{{"brief"}}}), "Syntax");
}

TEST(SyntaxErrors, OnTheLastLineSkipOnlyASourceThatHasFewerPrompts) {
  covers("PLAYGROUND-17");
  const std::string text = repeated("prompt = 'a';\n", 256) + "let a = 1 2;";
  std::vector<playground::Prompt> earlier(256, {"id", "Gone"});
  EXPECT_EQ(outcome("a.js", text, {.earlier = earlier}), repeated("a|", 256));
  earlier.push_back(earlier[0]);
  EXPECT_EQ(outcome("a.js", text, {.earlier = earlier}), "Syntax");
}

TEST(SyntaxErrors, DoNotHideAPromptThatIsFoundOrEditedOrWhollyGone) {
  covers("PLAYGROUND-17");
  const std::vector<playground::Prompt> earlier = {
      {"1", "Kept"}, {"2", "Edited only at its end"}, {"3", "Gone"}};
  EXPECT_EQ(
      outcome("a.js",
              "let a = 1 2;\nf('Kept');\nprompt = 'Kept';\nprompt = 'Edited only at its tail';",
              {.earlier = earlier}),
      "Kept|Edited only at its tail|");
}

TEST(Parser, EachExtensionHasItsLanguage) {
  covers("PLAYGROUND-16");
  expect_outcomes({{"a.pyi", "prompt = f'yes'", "yes|"},
                   {"a.mts", "prompt = <string>'yes'", "yes|"},
                   {"a.cts", "prompt = <string>'yes'", "yes|"},
                   {"a.mjs", "<A prompt='yes' />", "yes|"},
                   {"a.cjs", "<A prompt='yes' />", "yes|"}});
}

TEST(Parser, RecoveryThatNeverEndsIsRefusedFromTheFirstError) {
  covers("PLAYGROUND-17");
  expect_error_from(3, "a.ts",
                    "//" + repeated("x", 600) + "\nf();\n" + repeated(") ", 200) +
                        "\n;f();\n{\"\":m" + repeated("\n", 31) + "]");
}

TEST(Parser, LoopThatReportsNoErrorIsRefusedFromWhereItIsStuck) {
  covers("PLAYGROUND-17");
  expect_error_from(51, "a.ts", repeated("f(1);\n", 50) + "{\"\":m" + repeated("\n", 31) + "]");
}

TEST(Parser, AmpersandsAreMaskedOnlyInAFlawedSourceThatMayHaveJsx) {
  covers("PLAYGROUND-17");
  const auto keeps_its_and = [](const char* path, const std::string& text) {
    bool has_and = false;
    syntax::walk(must(syntax::parse(syntax::grammar_for(path), text, syntax::Deadline::max())),
                 [&](syntax::Lineage lineage) {
                   has_and = syntax::type_of(lineage.back()) == "&&";
                   return !has_and;
                 });
    return has_and;
  };
  EXPECT_TRUE(keeps_its_and("a.jsx", "a && b;\n"));
  EXPECT_TRUE(keeps_its_and("a.ts", "a && b;\nlet c = 1 2;\n"));
  EXPECT_FALSE(keeps_its_and("a.jsx", "a && b;\nc = <b>x & y</b>;\n"));
}

TEST(Parser, LongSourceIsReadOnAfterALongError) {
  covers("PLAYGROUND-17");
  EXPECT_EQ(
      outcome("a.ts", repeated(") ", 200) + "\n;" + repeated("f(1);\n", 1'200) + "prompt = 'yes'"),
      "yes|");
}

TEST(Parser, IndentationIsRefusedJustBeforeItWouldOverrunTheGrammar) {
  covers("PLAYGROUND-17");
  std::string text;
  for (std::size_t level = 0; level < 379; ++level) text.append(level, ' ') += "if x:\n";
  text.append(379, ' ');
  EXPECT_EQ(outcome("a.py", text + "prompt = f'yes'\n"), "yes|");
  expect_error_from(381, "a.py", text + "if x:\n" + repeated(" ", 380) + "pass\n");
}

TEST(Parser, PastItsDeadlineIsALimit) {
  covers("PLAYGROUND-17");
  EXPECT_THAT(syntax::parse(syntax::grammar_for("a.js"), repeated("f(1);", 100), {}),
              IsRefused(Code::Limit));
}

TEST(Parser, GrammarOfAnotherVersionIsUnsupported) {
  covers("PLAYGROUND-17");
  // A grammar starts with its version, which is 0 here.
  const std::array<std::uint64_t, 64> zeros{};
  const void* grammar = zeros.data();
  EXPECT_THAT(syntax::parse(static_cast<const TSLanguage*>(grammar), "x", syntax::Deadline::max()),
              IsRefused(Code::Unsupported));
}

TEST(Parser, WalkStopsWhenAskedAndNodesThatHoldNothingSayNothing) {
  covers("PLAYGROUND-16");
  const std::string text = "';\nz = 3\n";
  const auto tree = must(syntax::parse(syntax::grammar_for("a.py"), text, syntax::Deadline::max()));
  const Uses uses(text, {}, false);
  TSNode last{};
  EXPECT_TRUE(syntax::children_of(last).empty());
  syntax::walk(tree, [&](syntax::Lineage lineage) {
    EXPECT_FALSE(uses.is_named_prompt(lineage));
    last = lineage.back();
    return syntax::type_of(last) != "string";
  });
  EXPECT_EQ(syntax::type_of(last), "string");
  EXPECT_EQ(syntax::source_of(last, text), "'");
  EXPECT_EQ(uses.name_of(last), "");
}

TEST(ConflictMarkers, SkipASourceEvenInsideAText) {
  covers("PLAYGROUND-17");
  const std::string conflict = "<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> topic\n";
  EXPECT_THAT(find_prompts("a.py", conflict).error().message, HasSubstr("line 5 "));
  const std::string lesson = "<<<<<<< SEARCH\nOld\n=======\nNew\n>>>>>>> REPLACE\n";
  scanned::expect_outcomes(
      {{"a.py", "prompt = '''\n" + conflict + "'''", "Syntax"},
       {"a.js", conflict + "\n\n\nprompt = 'Hi'", "Syntax"},
       {"a.js", "prompt = `\r<<<<<<< a\r||||||| b\r=======\r>>>>>>> c\r`", "Syntax"},
       {"a.py", "prompt = '''\n" + lesson + "'''", "\n" + lesson + "|"}});
}

TEST(LineEnds, OfAnyKindGiveTheSamePromptsOnTheSameLines) {
  covers("PLAYGROUND-16");
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    for (const auto& [path, comment, quote] :
         {std::tuple("a.py", "#", "'''"), {"a.ts", "//", "`"}}) {
      const std::string text =
          joined({comment, " note", end, "prompt = ", quote, "One", end, "two", quote});
      const auto found = must(find_prompts(path, text));
      ASSERT_EQ(found.size(), 1U) << text;
      EXPECT_EQ(found[0].content, "One\ntwo");
      EXPECT_EQ(found[0].line, 2U);
    }
  }
}

}  // namespace
}  // namespace plumbline::host::syntax_errors_test
