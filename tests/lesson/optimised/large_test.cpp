// The core, at the sizes where a narrowed integer or a rule for long input would show.
#include "large_support.h"
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson {
namespace {

namespace wire = cases::lesson;

testing::AssertionResult agrees(cases::Lesson::Operation operation) {
  oracles::Case<oracles::Lesson> operations;
  operations.push_back(std::move(operation));
  const std::string said = support::disagreement<oracles::Lesson, protocol::Lesson>(operations);
  return testing::AssertionResult(said.empty()) << said;
}

TEST(LargeLines, AreEditedAndCheckedByTheirNumbers) {
  covers("LESSON-1", "LESSON-3", "LESSON-7", "LESSON-8");
  expect_at(any("lines before an option line"), [](LargeCase& sample) {
    const std::uint64_t last = sample.size + 2;
    const std::string text = sound_line + run_of("\n", sample) + "exam:?|a|b|*c|A";
    EXPECT_TRUE(agrees(wire::Edit{text, {{last, "a", "x"}, {1, "b", "y"}, {last, "c", "z"}}}));
    EXPECT_TRUE(agrees(wire::Edit{text, {{last + 1, "a", "x"}, {last - 1, "a", "x"}}}));
    EXPECT_TRUE(agrees(wire::Check{text}));
  });
}

TEST(LargeLines, PastTheEndAreNeverTakenForEarlyOnes) {
  covers("LESSON-3", "LESSON-9");
  const std::string text = repeated(sound_line, 40);
  const std::string copy = repeated(edited_line, 40);
  expect_at({"a line's number", (std::uint64_t{1} << 53U) - 1}, [&](LargeCase& sample) {
    const std::uint64_t line = sample.size;
    sample.reached(line);
    EXPECT_TRUE(agrees(wire::Edit{text, {{line % 256, "a", "x"}, {line, "b", "y"}}}));
    for (const wire::Range range : {wire::Range{line, line}, {1, line}, {line, 40}}) {
      EXPECT_TRUE(agrees(wire::Restore{copy, text, {range}}));
    }
  });
}

TEST(LargeLine, KeepsALongRunWhereverItLies) {
  covers("LESSON-1", "LESSON-2", "LESSON-7", "LESSON-8");
  sparingly("spaces or letters in a run", [](LargeCase& sample) {
    const std::string spaces = run_of(sample.choices.pick(std::array{" ", "\t", "\u3000"}), sample);
    const std::string letters = run_of("q", sample);
    // A run takes the place of the underscore, if that is a space, or else of the "q".
    for (std::string text :
         {"_test:?|a|*b|c|A", "test_:?|a|*b|c|A", "test:?|_a|*b|c|A", "test:?|a_|*b|c|A",
          "test:?|a|_*b|c|A", "test:?|a|*_b|c|A", "test:?|a|*b|c|A_\r\n", "test:q|a|*b|c|A",
          "testq:?|a|*b|c|A", "test:?|a|*b|q|A"}) {
      const std::size_t at = text.find_first_of("_q");
      text.replace(at, 1, text[at] == '_' ? spaces : letters);
      EXPECT_TRUE(agrees(wire::Check{text})) << at;
      EXPECT_TRUE(agrees(wire::Edit{text, {{1, "A", "x"}, {1, "b", "y"}, {1, "a", "z"}}})) << at;
    }
    EXPECT_TRUE(agrees(wire::Edit{letters + "\n" + sound_line,
                                  {{2, spaces + "a" + spaces, spaces + "x" + spaces}}}));
    EXPECT_TRUE(agrees(wire::Edit{"test:?|a|" + spaces + "|c|d", {{1, spaces, "x"}}}));
  });
}

TEST(LargeLine, WithManyOptionsIsNeverSound) {
  covers("LESSON-2", "LESSON-3", "LESSON-8");
  sparingly("options beyond the four", [](LargeCase& sample) {
    const std::string more = run_of("|x", sample);
    // A count that wrapped would find four options, and no "x" or just one.
    for (const std::string& text : {"test:?|a|b|c|d" + more, "test:?" + more + "|x|b|c|a"}) {
      EXPECT_TRUE(agrees(wire::Check{text}));
      EXPECT_TRUE(agrees(wire::Edit{text, {{1, "a", "y"}, {1, "x", "y"}}}));
    }
  });
}

/// Puts `mark` at one end of `run`.
std::string marked(const std::string& run, const std::string& mark, bool is_last) {
  return is_last ? run + mark : mark + run;
}

TEST(LargeOptions, ThatDifferOnlyAtOneEndAreToldApart) {
  covers("LESSON-3", "LESSON-5", "LESSON-7", "LESSON-8");
  sparingly("letters that two options share", [](LargeCase& sample) {
    const std::string lower = run_of("k", sample);
    const std::string upper = run_of("K", sample);
    for (const bool is_last : {true, false}) {
      const std::string one = marked(lower, "1", is_last);
      const std::string two = marked(lower, "2", is_last);
      const std::string text = std::string("test:?|").append(one).append("|1|*").append(two) + "|d";
      EXPECT_TRUE(agrees(wire::Check{text}));
      EXPECT_TRUE(
          agrees(wire::Edit{text, {{1, two, marked(lower, "😀", is_last)}, {1, one, "2"}}}));
      EXPECT_TRUE(agrees(wire::Edit{text,
                                    {{1, marked(lower, "3", is_last), "x"},
                                     {1, lower, "x"},
                                     {1, two, two},
                                     {1, "d", marked(upper, "2", is_last)}}}));
    }
  });
}

TEST(LargeTexts, AreRefusedForOneBadByteAtTheirEnd) {
  covers("LESSON-1", "LESSON-3", "LESSON-8");
  expect_at(any("bytes before a bad one"), [](LargeCase& sample) {
    const std::string run = run_of("k", sample);
    for (const char bad : {'|', '\t', '\r', '\n', '\0', '\xFF'}) {
      const std::string text = run + bad + "z";
      EXPECT_TRUE(agrees(wire::Edit{sound_line, {{1, "a", text}}})) << int{bad};
      EXPECT_TRUE(agrees(wire::Check{"test:?|a|b|c|" + text})) << int{bad};
    }
    EXPECT_TRUE(agrees(wire::Edit{sound_line + run + "\xC3", {{1, "a", "x"}}}));
  });
}

TEST(LargeOptions, AreFoldedToTheirEnd) {
  covers("LESSON-5", "LESSON-8");
  const auto problems = [](const std::string& first, const std::string& second) {
    return must(check("test:?|" + first + "|b|c|" + second)).size();
  };
  sparingly("characters that folding lengthens", [&](LargeCase& sample) {
    const auto [one, other] = sample.choices.pick(std::array{
        std::pair("ß", "SS"), std::pair("É", "e\u0301"), std::pair("\U00010400", "\U00010428")});
    EXPECT_EQ(problems(run_of(one, sample) + "é", run_of(other, sample) + "E\u0301"), 1U);
    EXPECT_EQ(problems(run_of(one, sample) + "é", run_of(other, sample) + "E\u0300"), 0U);
  });
  sparingly("marks on one letter", [&](LargeCase& sample) {
    const std::string above = run_of("\u0301", sample);
    // A mark below passes any number of those above. Marks of one class keep their order.
    EXPECT_EQ(problems("a" + above + "\u0323", "A\u0323" + above), 1U);
    EXPECT_EQ(problems("a" + above + "\u0300\u0323", "a\u0323\u0300" + above), 0U);
    EXPECT_EQ(problems("a\u0300" + above + "\u0323", "a\u0323\u0300" + above), 1U);
  });
  sparingly("different characters in an option", [&](LargeCase& sample) {
    // Planes 15 and 16 have no case and no decompositions.
    std::string all;
    for (char32_t i = 0; i < sample.size; ++i) all += utf8(0xF0000 + i);
    sample.reached(all.size() / 4);
    EXPECT_EQ(problems(all + "é", all + "É"), 1U);
    EXPECT_EQ(problems(all + utf8(0xF0000), all + utf8(0xF0000 + char32_t(sample.size))), 0U);
  });
}

TEST(LargeCharacters, AreNotTakenForThoseWithTheSameLowBits) {
  covers("LESSON-1", "LESSON-2", "LESSON-3", "LESSON-5");
  for (const char32_t low : {U'\0', U'\t', U'\n', U' ', U'*', U':', U'A', U'|', U'\u3000'}) {
    for (const char32_t high : {0x100U, 0x4E00U, 0x10000U, 0x100000U}) {
      const std::string odd = utf8(high + low);
      const std::string text = std::string("test:?|a|").append(odd).append("a|c").append(odd);
      EXPECT_TRUE(agrees(wire::Edit{text + "|c", {{1, "c", odd}}})) << odd;
      EXPECT_TRUE(agrees(wire::Check{odd + "test:?"})) << odd;
    }
  }
}

// The model takes too long over this many edits, so their outcomes are in closed form.

TEST(LargeEdits, OnLinesOfTheirOwnAllApplyOrAreAllReported) {
  covers("LESSON-4", "LESSON-6", "LESSON-10");
  sparingly("edits in a batch", [](LargeCase& sample) {
    const std::string text = run_of(sound_line, sample);
    std::vector<Edit> edits(sample.size, {0, "a", "e"});
    const std::uint64_t turn = sample.choices.up_to(sample.size);
    for (std::size_t i = 0; i < sample.size; ++i) {
      edits[i].line = sample.size - ((i + turn) % sample.size);
    }
    const auto edited = apply_edits(text, edits);
    ASSERT_TRUE(edited);
    EXPECT_TRUE(edited->text == run_of(edited_line, sample));
    ASSERT_EQ(edited->reworded.size(), sample.size);
    for (std::size_t i = 0; i < sample.size; ++i) ASSERT_EQ(edited->reworded[i], i);

    const auto again = apply_edits(edited->text, edits);
    ASSERT_FALSE(again);
    ASSERT_EQ(again.error().size(), sample.size);
    std::size_t next = 0;
    for (const auto& [edit, error] : again.error()) {
      ASSERT_TRUE(edit == next++ && error.code == Code::OptionMissing) << edit;
    }
  });
}

TEST(LargeEdits, OnOneLineEachSeeTheOneBefore) {
  covers("LESSON-4", "LESSON-6");
  sparingly("edits on one line", [](LargeCase& sample) {
    std::vector<Edit> edits(sample.size, {2, "b", ""});
    for (std::size_t i = 0; i < sample.size; ++i) {
      if (i > 0) edits[i].old_text = edits[i - 1].new_text;
      edits[i].new_text = std::to_string(i + 1);
    }
    sample.reached(edits.size());
    const std::string last = edits.back().new_text;
    edits.push_back({1, "a", "e"});
    const auto edited = apply_edits(sound_line + sound_line, edits);
    ASSERT_TRUE(edited);
    EXPECT_EQ(edited->text, edited_line + "test:?|a|" + last + "|c|d\n");
    EXPECT_EQ(edited->reworded, std::vector<std::size_t>{sample.size});

    edits.push_back({2, "c", last});
    const auto refused = apply_edits(sound_line + sound_line, edits);
    ASSERT_TRUE(!refused && refused.error().size() == 1);
    EXPECT_EQ(refused.error()[0].edit, sample.size + 1);
    EXPECT_EQ(refused.error()[0].error.code, Code::DuplicateOption);
  });
}

TEST(LargeProblems, AreAllReportedInOrder) {
  covers("LESSON-8");
  sparingly("problems in a lesson", [](LargeCase& sample) {
    const auto problems = must(check(run_of("test:\n", sample) + sound_line + "exam:?|*a|*b|c|d"));
    ASSERT_EQ(problems.size(), sample.size + 1);
    for (std::size_t i = 0; i < sample.size; ++i) {
      ASSERT_TRUE(problems[i].line == i + 1 && problems[i].error.code == Code::FieldCount) << i;
    }
    EXPECT_EQ(problems.back().line, sample.size + 2);
    EXPECT_EQ(problems.back().error.code, Code::RightAnswerMoved);
  });
}

bool restores(const Result<Restored>& restored, const std::string& text, std::uint64_t changed) {
  return restored && restored->text == text && restored->changed == changed;
}

TEST(LargeRestore, CountsEachLineOnceHoweverManyRangesNameIt) {
  covers("LESSON-9");
  expect_at(any("lines restored, and ranges"), [](LargeCase& sample) {
    const std::uint64_t count = sample.size;
    const std::string copy = "a\n" + run_of("b\r\n", sample) + "c";
    const std::string text = "x\n" + run_of("y\n", sample) + "z";
    const std::string wanted = "x\n" + run_of("b\r\n", sample) + "z";
    EXPECT_TRUE(restores(restore_lines(copy, text, {{{2, count + 1}}}), wanted, count));
    std::vector<LineRange> ranges(count, {2, count + 1});
    EXPECT_TRUE(restores(restore_lines(copy, text, ranges), wanted, count));
    for (std::uint64_t i = 0; i < count; ++i) ranges[i] = {count + 1 - i, count + 1 - i};
    EXPECT_TRUE(restores(restore_lines(copy, text, ranges), wanted, count));
    ranges.push_back({count + 2, count + 3});
    EXPECT_THAT(restore_lines(copy, text, ranges), IsRefused(Code::LineOutOfRange));
    EXPECT_THAT(restore_lines(copy, text, {{{count + 1, 2}}}), IsRefused(Code::LineOutOfRange));
    EXPECT_THAT(restore_lines(copy, "x\nz", {{{1, 1}}}), IsRefused(Code::LineCountChanged));
  });
}

TEST(LargeRestore, FindsADifferenceAtEitherEndOfALongLine) {
  covers("LESSON-9");
  expect_at(any("bytes in a restored line"), [](LargeCase& sample) {
    const std::string run = run_of("k", sample);
    EXPECT_TRUE(agrees(wire::Restore{run + "a\nb" + run + "\n" + run + "\n" + run + "\nc",
                                     run + "x\ny" + run + "\n" + run + "\n\nc" + run,
                                     {{1, 5}}}));
  });
}

TEST(LargeLesson, OfTheLargestSizeIsEditedAndRestoredAtItsEnd) {
  covers("LESSON-7", "LESSON-9");
  constexpr std::size_t most = std::size_t{128} << 20U;
  const std::string end = "\n" + sound_line;
  std::string text(most, 'x');
  text.replace(most - end.size(), end.size(), end);
  {
    const auto edited = apply_edits(text, {{{2, "a", "e"}}});
    EXPECT_TRUE(edited && edited->text.size() == most && edited->text.ends_with(edited_line));
  }
  const Restored restored = must(restore_lines(text, "y\n" + edited_line, {{{2, 2}}}));
  EXPECT_EQ(restored.text.substr(0, 100), "y\n" + sound_line);
  support::note_reach("bytes in a lesson", text.size());
}

}  // namespace
}  // namespace plumbline::lesson
