// The scanner at large sizes.
#include "large_cases.h"
#include "playground/host/scanner.h"

namespace plumbline::playground {
namespace {

/// The prompts' contents with a '|' after each, or the code of the refusal.
std::string prompts_in(const char* path, const std::string& source,
                       const host::ScanRules& rules = {}) {
  const auto literals = host::find_prompts(path, source, rules);
  if (!literals) return std::string(name(literals.error().code));
  std::string all;
  for (const Literal& literal : *literals) all.append(literal.content) += '|';
  return all;
}

std::string joined(const Texts& texts) {
  std::string all;
  for (const std::string& text : texts) all += text;
  return all;
}

TEST(LargeScanner, PromptAfterManyLinesOrColumnsKnowsItsPlace) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a line or a column", [](LargeCase& sample) {
    const std::string before =
        repeated("\n", sample.size - 1) + "prompt =" + repeated(" ", sample.size);
    for (const char* path : {"a.py", "a.ts"}) {
      const Literal literal = must(host::find_prompts(path, before + "'yes'\n")).at(0);
      sample.reached(literal.line);
      EXPECT_EQ(literal.content, "yes");
      EXPECT_EQ(literal.line, sample.size);
      EXPECT_EQ(literal.start, before.size());
      EXPECT_EQ(literal.end, before.size() + 5);
    }
  });
}

TEST(LargeScanner, LongSourceIsReadToItsLastByte) {
  covers("PLAYGROUND-17", "PLAYGROUND-19");
  expect_at({"a source's bytes", host::max_source_bytes}, [](LargeCase& sample) {
    std::string source = "//" + std::string(sample.size - 15, 'x') + "\nprompt='yes'";
    sample.reached(source.size());
    // Only the limit itself is worth the time of a parse, of the two sizes that are there.
    if (sample.size + 1 != host::max_source_bytes) EXPECT_EQ(prompts_in("a.js", source), "yes|");
    if (sample.size == host::max_source_bytes) EXPECT_EQ(prompts_in("a.js", source + ";"), "Limit");
    const std::string digest = host::digest_of_source(source, {});
    for (const char byte : {'\0', '\xE9'}) {
      source[sample.size - 2] = byte;
      EXPECT_EQ(prompts_in("a.js", source), "Encoding");
      EXPECT_NE(host::digest_of_source(source, {}), digest);
    }
  });
}

TEST(LargeScanner, ManyPromptsAreAllFoundInOrder) {
  covers("PLAYGROUND-16", "PLAYGROUND-17");
  expect_at({"prompts in a source", most_prompts}, [](LargeCase& sample) {
    const Texts lines = numbered("prompt = 'p", sample.size, "'\n");
    sample.reached(lines.size());
    const char* path = sample.choices.pick(std::array{"a.py", "a.js", "a.tsx"});
    EXPECT_EQ(prompts_in(path, joined(lines)), joined(numbered("p", sample.size, "|")));
    if (sample.size == most_prompts) EXPECT_EQ(prompts_in(path, joined(lines) + lines[0]), "Limit");
  });
}

TEST(LargeScanner, LongLiteralIsKeptWhole) {
  covers("PLAYGROUND-16", "PLAYGROUND-17");
  expect_at({"a literal's length", most_prompt_bytes}, [](LargeCase& sample) {
    const std::string content = letters(sample, sample.size);
    sample.reached(content.size());
    EXPECT_TRUE(prompts_in("a.py", "prompt = f'''" + content + "'''") == content + "|");
    const std::string sum = "prompt = `" + content.substr(0, 9) + "` + '" + content.substr(9) + "'";
    EXPECT_TRUE(prompts_in("a.js", sum) == content + "|");
    if (sample.size == most_prompt_bytes) EXPECT_EQ(prompts_in("a.js", sum + " + 'x'"), "Limit");
  });
}

// Only prompts that lie inside others can add up to more than their source.
TEST(LargeScanner, PromptsMayAddUpToFourMebibytesAndNoMore) {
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

TEST(LargeScanner, ManyPiecesAreJoinedInOrder) {
  covers("PLAYGROUND-16");
  once_past_16_bits("pieces of a prompt", [](LargeCase& sample) {
    const std::size_t middle = sample.size - 2;
    sample.reached(middle + 2);
    const std::string wanted = "a " + repeated("b", middle);
    EXPECT_TRUE(prompts_in("a.js", "prompt='a '" + repeated("+'b'", middle) + "+z") ==
                wanted + "{z}|");
    EXPECT_TRUE(prompts_in("a.py", "prompt='a '" + repeated(" 'b'", middle) + " 'z'") ==
                wanted + "z|");
    EXPECT_TRUE(prompts_in("a.ts", "prompt=['a '" + repeated(",'b'", middle) + ",'z'].join('')") ==
                wanted + "z|");
    const std::string holes = repeated("{b}", sample.size);
    EXPECT_TRUE(prompts_in("a.py", "prompt=f'" + holes + "'") == holes + "|");
  });
}

TEST(LargeScanner, DeeplyNestedPromptIsFoundAndSoIsTheNext) {
  covers("PLAYGROUND-16");
  once_past_16_bits("nesting", [](LargeCase& sample) {
    const auto inside = [&](const char* open, const char* middle, const char* close) {
      return repeated(open, sample.size) + middle + repeated(close, sample.size) +
             "\nprompt='next'";
    };
    sample.reached(sample.size);
    EXPECT_EQ(prompts_in("a.js", "prompt=" + inside("(", "'yes'", ")")), "yes|next|");
    EXPECT_EQ(prompts_in("a.py", inside("f(", "prompt='yes'", ")")), "yes|next|");
    EXPECT_EQ(prompts_in("a.js", inside("if(x){", "prompt='yes'", "}")), "yes|next|");
  });
}

TEST(LargeScanner, WidelyIndentedBlockIsStillItsFunctions) {
  covers("PLAYGROUND-24");
  as_far_as(past_8_bits, "indentation", [](LargeCase& sample) {
    const std::string indent(sample.size, ' ');
    sample.reached(indent.size());
    EXPECT_EQ(prompts_in("a.py", "def a_prompt():\n" + indent + "x = 1\n" + indent +
                                     "return 'Say yes now'\n"),
              "Say yes now|");
  });
}

TEST(LargeScanner, LongNameCountsByEitherEnd) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a name's length", [](LargeCase& sample) {
    const std::string stem(sample.size - 7, 'x');
    sample.reached(stem.size() + 7);
    EXPECT_EQ(prompts_in("a.py", stem + "_PROMPT = 'yes'"), "yes|");
    EXPECT_EQ(prompts_in("a.js", "prompt_" + stem + "='yes';" + stem + "_prompx='no'"), "yes|");
  });
}

TEST(LargeScanner, LastOfManyOwnWordsCounts) {
  covers("PLAYGROUND-16", "PLAYGROUND-19");
  as_far_as(past_16_bits, "own words", [](LargeCase& sample) {
    Texts words = numbered("w", sample.size, "x");
    sample.reached(words.size());
    const std::string source = words.back() + " = 'yes'\nother = 'no'";
    EXPECT_EQ(prompts_in("a.py", source, {words}), "yes|");
    const std::string digest = host::digest_of_source(source, words);
    words.back() += "y";
    EXPECT_NE(host::digest_of_source(source, words), digest);
  });
}

TEST(LargeScanner, MarkAtEitherEndOfALongCommentMarksOneLiteral) {
  covers("PLAYGROUND-16");
  as_far_as(past_16_bits, "a comment's length", [](LargeCase& sample) {
    const std::string words = letters(sample, sample.size);
    sample.reached(words.size());
    EXPECT_EQ(prompts_in("a.py", "# " + words + " @prompt\na = 'one'\nb = 'no'\n# @prompt " +
                                     words + "\nc = 'two'"),
              "one|two|");
    // A comment that trails code does not mark a literal further along the next line.
    EXPECT_EQ(prompts_in("a.js", "f(); // @prompt\n" + words + "='no';f(a, // @prompt\n'yes')"),
              "yes|");
  });
}

TEST(LargeScanner, SignAfterManyOthersOfItsKindStillCounts) {
  covers("PLAYGROUND-16", "PLAYGROUND-24");
  once_past_16_bits("comments, arguments, keys or variables", [](LargeCase& sample) {
    const std::size_t others = sample.size - 1;
    sample.reached(others + 1);
    EXPECT_EQ(prompts_in("a.js", repeated("// no\n", others) + "// @prompt\nx='yes'"), "yes|");
    EXPECT_EQ(prompts_in("a.py", "f(" + repeated("'no',", others) + "prompt='yes')"), "yes|");
    EXPECT_EQ(prompts_in("a.js", "m={content:'yes'," + repeated("k:1,", others) + "role:'user'}"),
              "yes|");
    const std::string variables = joined(numbered("v", others, "='Use no lines here'\n"));
    EXPECT_EQ(prompts_in("a.py", variables + "last='Use short lines here'\nprompt=f'{last} yes'"),
              "Use short lines here|{last} yes|");
  });
}

TEST(LargeScanner, PassageOfManyWordsIsStillAPassage) {
  covers("PLAYGROUND-24");
  as_far_as(past_16_bits, "words in a passage", [](LargeCase& sample) {
    const std::string passage = "The river runs. It" + repeated(" is", sample.size - 5) + " long.";
    sample.reached(static_cast<std::size_t>(std::ranges::count(passage, ' ')) + 1);
    EXPECT_TRUE(prompts_in("a.py", "prompt = 'yes'\nx = '" + passage + "'") ==
                "yes|" + passage + "|");
  });
}

TEST(LargeScanner, ErrorFarDownIsJudgedByItsOwnLines) {
  covers("PLAYGROUND-17");
  as_far_as(past_16_bits, "lines before an error", [](LargeCase& sample) {
    const std::string before = "prompt = 'yes';" + repeated("\n", sample.size);
    sample.reached(before.size() - 15);
    EXPECT_EQ(prompts_in("a.js", before + "let a = 1 2;\nf();\n"), "yes|");
    EXPECT_EQ(
        prompts_in("a.js", before + "let a = 1 2;" + repeated(" ", sample.size) + "role;\nf();\n"),
        "Syntax");
  });
}

TEST(LargeScanner, LastOfManyErrorsOrEarlierPromptsCanStillHideOne) {
  covers("PLAYGROUND-17");
  as_far_as(past_8_bits, "errors, and earlier prompts", [](LargeCase& sample) {
    const std::string errors = repeated("let a = 1 2;\nf();\n", sample.size - 1);
    EXPECT_EQ(prompts_in("a.js", errors + "let b = 1 2;\nprompt = 'yes';\n"), "yes|");
    EXPECT_EQ(prompts_in("a.js", errors + "let role = 1 2;\nprompt = 'yes';\n"), "Syntax");

    std::vector<Prompt> earlier(sample.size - 1, {"id", "Say yes now"});
    const std::string source = repeated("prompt = 'Say yes now';\n", earlier.size()) +
                               "f();\nlet a = 1 2;\nf('Lost one');\n";
    EXPECT_NE(prompts_in("a.js", source, {.earlier = earlier}), "Syntax");
    earlier.push_back({"id", "Lost one"});
    sample.reached(earlier.size());
    EXPECT_EQ(prompts_in("a.js", source, {.earlier = earlier}), "Syntax");
  });
}

}  // namespace
}  // namespace plumbline::playground
