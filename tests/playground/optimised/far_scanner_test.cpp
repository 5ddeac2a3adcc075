// The scanner at far sizes.
#include "far_cases.h"
#include "playground/host/scanner.h"

namespace plumbline::playground {
namespace {

/// The prompts' contents with a '|' after each, or the code of the refusal.
std::string prompts_in(const char* path, const std::string& source,
                       const host::ScanRules& rules = {}) {
  const auto literals = host::find_prompts(path, source, rules);
  if (!literals) return std::string(name(literals.error().code));
  std::string all;
  for (const host::Literal& literal : *literals) all.append(literal.content) += '|';
  return all;
}

std::string joined(const Texts& texts) {
  std::string all;
  for (const std::string& text : texts) all += text;
  return all;
}

TEST(FarScanner, PromptAfterManyLinesOrColumnsKnowsItsPlace) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a line or a column", [](FarCase& far) {
    const std::string before = repeat("\n", far.size - 1) + "prompt =" + repeat(" ", far.size);
    for (const char* path : {"a.py", "a.ts"}) {
      const host::Literal literal = must(host::find_prompts(path, before + "'yes'\n")).at(0);
      far.reached(literal.line);
      EXPECT_EQ(literal.content, "yes");
      EXPECT_EQ(literal.line, far.size);
      EXPECT_EQ(literal.start, before.size());
      EXPECT_EQ(literal.end, before.size() + 5);
    }
  });
}

TEST(FarScanner, LongSourceIsReadToItsLastByte) {
  covers("PLAYGROUND-17", "PLAYGROUND-19");
  to_the_limit({"a source's bytes", host::max_source_bytes}, [](FarCase& far) {
    std::string source = "//" + std::string(far.size - 15, 'x') + "\nprompt='yes'";
    far.reached(source.size());
    // Only the limit itself is worth the time of a parse, of the two sizes that are there.
    if (far.size + 1 != host::max_source_bytes) EXPECT_EQ(prompts_in("a.js", source), "yes|");
    if (far.size == host::max_source_bytes) EXPECT_EQ(prompts_in("a.js", source + ";"), "Limit");
    const std::string digest = host::digest_of_source(source, {});
    for (const char byte : {'\0', '\xE9'}) {
      source[far.size - 2] = byte;
      EXPECT_EQ(prompts_in("a.js", source), "Encoding");
      EXPECT_NE(host::digest_of_source(source, {}), digest);
    }
  });
}

TEST(FarScanner, ManyPromptsAreAllFoundInOrder) {
  covers("PLAYGROUND-16", "PLAYGROUND-17");
  to_the_limit({"prompts in a source", most_prompts}, [](FarCase& far) {
    const Texts lines = numbered("prompt = 'p", far.size, "'\n");
    far.reached(lines.size());
    const char* path = far.choices.pick(std::array{"a.py", "a.js", "a.tsx"});
    EXPECT_EQ(prompts_in(path, joined(lines)), joined(numbered("p", far.size, "|")));
    if (far.size == most_prompts) EXPECT_EQ(prompts_in(path, joined(lines) + lines[0]), "Limit");
  });
}

TEST(FarScanner, LongLiteralIsKeptWhole) {
  covers("PLAYGROUND-16", "PLAYGROUND-17");
  to_the_limit({"a literal's length", most_prompt_bytes}, [](FarCase& far) {
    const std::string content = letters(far, far.size);
    far.reached(content.size());
    EXPECT_TRUE(prompts_in("a.py", "prompt = f'''" + content + "'''") == content + "|");
    const std::string sum = "prompt = `" + content.substr(0, 9) + "` + '" + content.substr(9) + "'";
    EXPECT_TRUE(prompts_in("a.js", sum) == content + "|");
    if (far.size == most_prompt_bytes) EXPECT_EQ(prompts_in("a.js", sum + " + 'x'"), "Limit");
  });
}

// Only prompts that lie inside others can add up to more than their source.
TEST(FarScanner, PromptsMayAddUpToFourMebibytesAndNoMore) {
  covers("PLAYGROUND-17");
  std::string content(200'000, 'x');
  std::size_t total = content.size();
  for (int level = 1; level < 20; ++level) {
    content.insert(0, "${{prompt:`").append("`}}");
    total += content.size();
  }
  const std::string source =
      "prompt=`" + content + "`;prompt='" + std::string(host::max_source_bytes - total, 'x');
  EXPECT_EQ(prompts_in("a.js", source + "'").size(), host::max_source_bytes + 21);
  EXPECT_TRUE(prompts_in("a.js", source + "x'") == "Limit");
}

TEST(FarScanner, ManyPiecesAreJoinedInOrder) {
  covers("PLAYGROUND-16");
  once_past_16_bits("pieces of a prompt", [](FarCase& far) {
    const std::size_t middle = far.size - 2;
    far.reached(middle + 2);
    const std::string wanted = "a " + repeat("b", middle);
    EXPECT_TRUE(prompts_in("a.js", "prompt='a '" + repeat("+'b'", middle) + "+z") ==
                wanted + "{z}|");
    EXPECT_TRUE(prompts_in("a.py", "prompt='a '" + repeat(" 'b'", middle) + " 'z'") ==
                wanted + "z|");
    EXPECT_TRUE(prompts_in("a.ts", "prompt=['a '" + repeat(",'b'", middle) + ",'z'].join('')") ==
                wanted + "z|");
    const std::string holes = repeat("{b}", far.size);
    EXPECT_TRUE(prompts_in("a.py", "prompt=f'" + holes + "'") == holes + "|");
  });
}

TEST(FarScanner, DeeplyNestedPromptIsFoundAndSoIsTheNext) {
  covers("PLAYGROUND-16");
  once_past_16_bits("nesting", [](FarCase& far) {
    const auto inside = [&](const char* open, const char* middle, const char* close) {
      return repeat(open, far.size) + middle + repeat(close, far.size) + "\nprompt='next'";
    };
    far.reached(far.size);
    EXPECT_EQ(prompts_in("a.js", "prompt=" + inside("(", "'yes'", ")")), "yes|next|");
    EXPECT_EQ(prompts_in("a.py", inside("f(", "prompt='yes'", ")")), "yes|next|");
    EXPECT_EQ(prompts_in("a.js", inside("if(x){", "prompt='yes'", "}")), "yes|next|");
  });
}

TEST(FarScanner, WidelyIndentedBlockIsStillItsFunctions) {
  covers("PLAYGROUND-24");
  as_far_as(past_8_bits, "indentation", [](FarCase& far) {
    const std::string indent(far.size, ' ');
    far.reached(indent.size());
    EXPECT_EQ(prompts_in("a.py", "def a_prompt():\n" + indent + "x = 1\n" + indent +
                                     "return 'Say yes now'\n"),
              "Say yes now|");
  });
}

TEST(FarScanner, LongNameCountsByEitherEnd) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a name's length", [](FarCase& far) {
    const std::string stem(far.size - 7, 'x');
    far.reached(stem.size() + 7);
    EXPECT_EQ(prompts_in("a.py", stem + "_PROMPT = 'yes'"), "yes|");
    EXPECT_EQ(prompts_in("a.js", "prompt_" + stem + "='yes';" + stem + "_prompx='no'"), "yes|");
  });
}

TEST(FarScanner, LastOfManyOwnWordsCounts) {
  covers("PLAYGROUND-16", "PLAYGROUND-19");
  as_far_as(past_16_bits, "own words", [](FarCase& far) {
    Texts words = numbered("w", far.size, "x");
    far.reached(words.size());
    const std::string source = words.back() + " = 'yes'\nother = 'no'";
    EXPECT_EQ(prompts_in("a.py", source, {words}), "yes|");
    const std::string digest = host::digest_of_source(source, words);
    words.back() += "y";
    EXPECT_NE(host::digest_of_source(source, words), digest);
  });
}

TEST(FarScanner, MarkAtEitherEndOfALongCommentMarksOneLiteral) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a comment's length", [](FarCase& far) {
    const std::string words = letters(far, far.size);
    far.reached(words.size());
    EXPECT_EQ(prompts_in("a.py", "# " + words + " @prompt\na = 'one'\nb = 'no'\n# @prompt " +
                                     words + "\nc = 'two'"),
              "one|two|");
    // A comment that trails code does not mark a literal further along the next line.
    EXPECT_EQ(prompts_in("a.js", "f(); // @prompt\n" + words + "='no';f(a, // @prompt\n'yes')"),
              "yes|");
  });
}

TEST(FarScanner, SignAfterManyOthersOfItsKindStillCounts) {
  covers("PLAYGROUND-16", "PLAYGROUND-24");
  once_past_16_bits("comments, arguments, keys or variables", [](FarCase& far) {
    const std::size_t others = far.size - 1;
    far.reached(others + 1);
    EXPECT_EQ(prompts_in("a.js", repeat("// no\n", others) + "// @prompt\nx='yes'"), "yes|");
    EXPECT_EQ(prompts_in("a.py", "f(" + repeat("'no',", others) + "prompt='yes')"), "yes|");
    EXPECT_EQ(prompts_in("a.js", "m={content:'yes'," + repeat("k:1,", others) + "role:'user'}"),
              "yes|");
    const std::string variables = joined(numbered("v", others, "='Use no lines here'\n"));
    EXPECT_EQ(prompts_in("a.py", variables + "last='Use short lines here'\nprompt=f'{last} yes'"),
              "Use short lines here|{last} yes|");
  });
}

TEST(FarScanner, PassageOfManyWordsIsStillAPassage) {
  covers("PLAYGROUND-24");
  as_far_as(past_16_bits, "words in a passage", [](FarCase& far) {
    const std::string passage = "The river runs. It" + repeat(" is", far.size - 5) + " long.";
    far.reached(static_cast<std::size_t>(std::ranges::count(passage, ' ')) + 1);
    EXPECT_TRUE(prompts_in("a.py", "prompt = 'yes'\nx = '" + passage + "'") ==
                "yes|" + passage + "|");
  });
}

TEST(FarScanner, ErrorFarDownIsJudgedByItsOwnLines) {
  covers("PLAYGROUND-17");
  as_far_as(past_16_bits, "lines before an error", [](FarCase& far) {
    const std::string before = "prompt = 'yes';" + repeat("\n", far.size);
    far.reached(before.size() - 15);
    EXPECT_EQ(prompts_in("a.js", before + "let a = 1 2;\nf();\n"), "yes|");
    EXPECT_EQ(prompts_in("a.js", before + "let a = 1 2;" + repeat(" ", far.size) + "role;\nf();\n"),
              "Syntax");
  });
}

TEST(FarScanner, LastOfManyErrorsOrEarlierPromptsCanStillHideOne) {
  covers("PLAYGROUND-17");
  as_far_as(past_8_bits, "errors, and earlier prompts", [](FarCase& far) {
    const std::string errors = repeat("let a = 1 2;\nf();\n", far.size - 1);
    EXPECT_EQ(prompts_in("a.js", errors + "let b = 1 2;\nprompt = 'yes';\n"), "yes|");
    EXPECT_EQ(prompts_in("a.js", errors + "let role = 1 2;\nprompt = 'yes';\n"), "Syntax");

    std::vector<Prompt> earlier(far.size - 1, {"id", "Say yes now"});
    const std::string source = repeat("prompt = 'Say yes now';\n", earlier.size()) +
                               "f();\nlet a = 1 2;\nf('Lost one');\n";
    EXPECT_NE(prompts_in("a.js", source, {.earlier = earlier}), "Syntax");
    earlier.push_back({"id", "Lost one"});
    far.reached(earlier.size());
    EXPECT_EQ(prompts_in("a.js", source, {.earlier = earlier}), "Syntax");
  });
}

}  // namespace
}  // namespace plumbline::playground
