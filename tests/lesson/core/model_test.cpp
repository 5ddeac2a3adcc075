// The core against the independent model in oracles/lesson/, and against its own laws.
#include "lesson/core/lines.h"
#include "lesson/core/looks.h"
#include "lesson/fold.h"
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "plumbline/internal/text.h"
#include "plumbline/lesson/lesson.h"
#include "support/enumerate.h"
#include "support/test.h"
#include "support/vectors.h"

namespace plumbline::lesson {
namespace {

namespace wire = cases::lesson;

const bool vectors = support::VectorTest<oracles::Lesson, protocol::Lesson>::register_all();

TEST(Model, AgreesOnGeneratedCases) {
  support::expect_agreement<oracles::Lesson, protocol::Lesson>();
}

TEST(Model, AgreesOnEveryRestoreOfLinesThatDifferOnlyInWhereAStarOrABarStands) {
  covers("LESSON-9");
  constexpr std::array options = {"x|*a", "x|a*", "x|a", "x|y", "*x|a", "xa|"};
  std::vector<std::pair<std::string, std::string>> alphabet;
  for (const char* saved : options) {
    for (const char* now : options) alphabet.emplace_back(saved, now);
  }
  support::for_each_sequence(alphabet, 2, [](const auto& lines) {
    wire::Restore restore{.ranges = {{1, 1}}};
    for (const auto& [saved, now] : lines) {
      restore.copy += "test: q|" + saved + "\n";
      restore.text += "test: q|" + now + "\n";
    }
    oracles::Notes notes;
    EXPECT_TRUE((support::agrees<oracles::Lesson, protocol::Lesson>({restore}, notes)))
        << support::explain_disagreement<oracles::Lesson, protocol::Lesson>({restore});
  });
}

TEST(Model, AgreesOnEveryShortSequenceOfEdits) {
  covers("LESSON-3", "LESSON-4", "LESSON-5", "LESSON-6", "LESSON-7");
  std::vector<wire::Replacement> alphabet = {{0, "a", "e"}, {2, "a", "e"}, {4, "a", "e"}};
  for (const std::uint64_t line : {1U, 3U}) {
    for (const char* old_text : {"a", "b", "e"}) {
      for (const char* new_text : {"a", "B", "e", "*e", ""}) {
        alphabet.push_back({line, old_text, new_text});
      }
    }
  }
  support::for_each_sequence(alphabet, support::by_profile(2, 3, 4), [](const auto& edits) {
    const wire::Edit edit{"test: a | a | *b | c | d\r\n# a\nexam:|a|b|b|c", edits};
    oracles::Notes notes;
    EXPECT_TRUE((support::agrees<oracles::Lesson, protocol::Lesson>({edit}, notes)))
        << support::explain_disagreement<oracles::Lesson, protocol::Lesson>({edit});
  });
}

TEST(Model, AgreesOnWhetherEditsWereMade) {
  covers("LESSON-24");
  std::vector<wire::Replacement> alphabet = {{0, "e", "a"}, {2, "e", "a"}, {4, "e", "a"}};
  for (const char* old_text : {"*e", "e|f", "e\nf", "\xFF", ""}) {
    alphabet.push_back({1, old_text, "a"});
  }
  for (const std::uint64_t line : {1U, 3U}) {
    for (const char* old_text : {"a", "B", " e"}) {
      for (const char* new_text : {"a ", "b", "e"}) alphabet.push_back({line, old_text, new_text});
    }
  }
  std::set<bool> answers;
  support::for_each_sequence(alphabet, support::by_profile(2, 2, 3), [&](const auto& sequence) {
    const wire::Edit operation{"test: a | a | *b | c | d\r\n# a\nexam:|a|b|e|c", sequence};
    std::vector<Edit> edits;
    edits.reserve(sequence.size());
    for (const auto& [line, old_text, new_text] : sequence) {
      edits.push_back({line, old_text, new_text});
    }
    const bool expected = oracles::lesson::has_edits(operation);
    answers.insert(expected);
    EXPECT_EQ(has_edits(operation.text, edits), expected) << testing::PrintToString(sequence);
  });
  EXPECT_EQ(answers.size(), 2U);
  EXPECT_FALSE(has_edits("test:|a|b|c|d\n\xFF", {{{1, "e", "a"}}}));
  EXPECT_FALSE(has_edits("test:|a|b|c|d\n", {{{2, "e", "a"}}}));
}

TEST(Folding, AgreesWithIcuOnEveryCharacter) {
  covers("LESSON-5");
  support::use_exhaustive("every code point of Unicode 15 below `code_points_below`");
  // Every cased letter and every decomposition lies below this.
  const auto end = static_cast<char32_t>(support::by_profile(0x3100, 0x30000, 0x110000));
  support::measure("code_points_below", end);
  for (char32_t c = 1; c < end; ++c) {
    if ((c >= 0xD800 && c <= 0xDFFF) || !oracles::lesson::is_in_unicode_15(c)) continue;
    // The marks are out of order, and one of them folds to a letter.
    std::string probe;
    for (const char32_t each : {c, U'\u0345', U'\u0301', U'\u0323'}) text::append(probe, each);
    support::count_cases(1);
    ASSERT_EQ(internal::fold(probe), oracles::lesson::fold(probe)) << std::hex << unsigned{c};
    // It stands between letters, beside a joiner, and after a flag.
    probe = "a";
    for (const char32_t each : {c, U'\u200D', U'\u0631', U'\U0001F3F4', c, U'b'}) {
      text::append(probe, each);
    }
    ASSERT_EQ(internal::visible(probe), oracles::lesson::visible(probe)) << std::hex << unsigned{c};
  }
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(internal::take_line(text));
  return lines;
}

bool is_sound(std::string_view text) { return must(check(text)).empty(); }

std::string break_edit_laws(const wire::Edit& operation, oracles::Notes& notes) {
  std::vector<Edit> edits;
  std::vector<Edit> reversed;
  std::vector<LineRange> named;
  for (const auto& [line, old_text, new_text] : operation.edits) {
    edits.push_back({line, old_text, new_text});
    reversed.insert(reversed.begin(), {line, new_text, old_text});
    named.push_back({line, line});
  }
  const auto edited = apply_edits(operation.text, edits);
  if (!edited || edits.empty()) return {};
  notes.reach("edits applied");
  auto before = lines_of(operation.text);
  auto after = lines_of(edited->text);
  for (const Edit& edit : edits) before.at(edit.line - 1) = after.at(edit.line - 1) = {};
  if (before != after) return "a line that was not named changed";
  if (must(restore_lines(operation.text, edited->text, named, IfRewritten::Restore)).text !=
      operation.text) {
    return "restoring the edited lines did not give the original";
  }
  if (!is_sound(operation.text)) return {};
  notes.reach("edits applied to a sound lesson");
  if (!has_edits(edited->text, edits)) return "the edits were not found in their own result";
  if (!is_sound(edited->text)) return "a sound lesson became unsound";
  const auto undone = apply_edits(edited->text, reversed);
  return undone && undone->text == operation.text ? "" : "the reversed edits did not undo them";
}

std::string break_restore_laws(const wire::Restore& operation, oracles::Notes& notes) {
  std::vector<LineRange> ranges;
  ranges.reserve(operation.ranges.size());
  for (const auto& [first, last] : operation.ranges) ranges.push_back({first, last});
  const auto once = restore_lines(operation.copy, operation.text, ranges,
                                  operation.force ? IfRewritten::Restore : IfRewritten::Refuse);
  if (!once) return {};
  if (once->changed > 0) notes.reach("lines restored");
  auto before = lines_of(operation.text);
  auto after = lines_of(once->text);
  for (const auto& [first, last] : ranges) {
    for (auto line = first; line <= last; ++line) before.at(line - 1) = after.at(line - 1) = {};
  }
  if (before != after) return "a line that was not chosen changed";
  const Restored twice = must(restore_lines(operation.copy, once->text, ranges));
  return twice.text == once->text && twice.changed == 0 ? "" : "a second restore changed something";
}

template <class Operation>
void expect_laws(std::string (*broken)(const Operation&, oracles::Notes&),
                 const std::vector<std::string_view>& classes) {
  covers("LESSON-10");
  support::for_all({"lesson", classes}, [&](oracles::Choices& choices, oracles::Notes& notes) {
    for (const auto& operation : oracles::Lesson::generate(choices)) {
      const auto* chosen = std::get_if<Operation>(&operation);
      if (const std::string law = chosen ? broken(*chosen, notes) : ""; !law.empty()) {
        support::save_operations<oracles::Lesson>({operation});
        return law + ": " + to_text(cases::Lesson::write(operation));
      }
    }
    return std::string();
  });
}

TEST(Laws, EditsTouchOnlyTheirLinesAndCanBeTakenBack) {
  expect_laws(break_edit_laws, {"edits applied", "edits applied to a sound lesson"});
}

TEST(Laws, RestoreTouchesOnlyItsLinesAndIsIdempotent) {
  expect_laws(break_restore_laws, {"lines restored"});
}

TEST(Edits, BytesThatAreNotTextAreRefused) {
  covers("LESSON-1", "LESSON-3", "LESSON-8");
  const auto code_of = [](std::string_view text, const std::string& new_text) {
    return apply_edits(text, {{{1, "d", new_text}}}).error().at(0).error.code;
  };
  EXPECT_EQ(code_of("test: ? | a | b | c | d\n\xE9", "e"), Code::Encoding);
  EXPECT_EQ(code_of("test: ? | a | b | c | d", "caf\xE9"), Code::BadNewText);
  EXPECT_THAT(check("caf\xE9"), IsRefused(Code::Encoding));
}

TEST(Edits, OldTextThatOnlyLooksRightIsExplained) {
  covers("LESSON-3");
  for (const auto& [old_text, cause] : {std::pair("e\u0301", "normal form"),
                                        {"\uFF41", "normal form"},
                                        {"A", "only in case"},
                                        {"b\u202Fc", "a no-break space (U+202F)"},
                                        {"b\u2007c", "a no-break space (U+2007)"},
                                        {"b\u2009c", "an unusual space (U+2009)"},
                                        {"b  c", "their spaces"},
                                        {"d", "an invisible character (U+2060)"},
                                        {"*a", "leave out the star"},
                                        {"z", "no option is 'z'; the options"}}) {
    const auto edited =
        apply_edits("test: ? | *a | b c | d\u2060 | \u00E9", {{{1, old_text, "x"}}});
    EXPECT_THAT(edited.error().at(0).error.message, HasSubstr(cause));
  }
}

TEST(Edits, LongRunOfMarksIsPutInOrder) {
  covers("LESSON-5");
  std::string mixed;
  std::string below;
  std::string above;
  for (int i = 0; i < 30'000; ++i) {
    mixed += "\u0301\u0323";
    below += "\u0323";
    above += "\u0301";
  }
  const auto problems = must(check("test: ? | a" + mixed + " | A" + below + above + " | c | d"));
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(problems[0].error.code, Code::DuplicateOption);
}

}  // namespace
}  // namespace plumbline::lesson
