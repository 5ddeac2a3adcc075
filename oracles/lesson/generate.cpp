// Builds a lesson from its parts, then aims edits and ranges at what is there. Most parts are
// sound, since one early fault hides every later check.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lesson/fold.h"
#include "lesson/lines.h"
#include "lesson/oracle.h"

namespace plumbline::oracles {
namespace lesson {
namespace {

using namespace cases::lesson;
using namespace std::string_view_literals;

/// Each pair is the same option, or only looks it.
constexpr auto lookalikes = std::to_array<std::array<std::string_view, 2>>({
    {"yes", "YES"},
    {"Straße", "STRASSE"},
    {"\u1E9E", "ss"},
    {"\u00E9", "e\u0301"},
    {"\u00C9", "e"},
    {"x\u00B2", "x2"},
    {"\uFB01", "FI"},
    {"\uFF21", "A"},
    {"\u212A", "k"},
    {"\u212B", "\u00E5"},
    {"\u03C2", "\u03A3"},
    {"\u0130", "i\u0307"},
    {"\u0131", "I"},
    {"\uD55C", "\u1112\u1161\u11AB"},
    {"q\u0323\u0307", "Q\u0307\u0323"},
    {"a\u0301\u0300", "a\u0300\u0301"},
    {"\u03B1\u0345\u0301", "\u03AC\u03B9"},
    {"\u1FB3\u0301", "\u03B1\u03AF"},
    {"\u13A0", "\uAB70"},
    {"\U00010400", "\U00010428"},
    {"a b", "a\u00A0b"},
    {"so\u00ADft", "soft"},
    {"a \u200B\u2003b\u2800", "\u2060a b"},
    {"a b", "ab"},
    {"a\u200Db", "a\u200Eb"},
    {"\u06CC\u200C\u0631", "\u06CC\u0631"},
    {"\u06CC\u200C \u0631\u200D", "\u06CC \u0631"},
    {"\u2764\uFE0F\u200D\U0001F525", "\u2764\u200C\u200D\U0001F525"},
    {"\U0001F3F4\U000E0067", "\U0001F3F4\U000E0062"},
});

/// Letters and marks whose folding depends on their neighbours or changes their length.
constexpr auto letters = std::to_array<std::string_view>(
    {"s", "S", "\u00DF", "\u017F", "\u0301", "\u0323", "\u0345", "\u0344", "\u0390", "\u03B9",
     "\u1F88", "\u0F73", "\u1100", "\u1161", "\U0001D15E", "\U0001E08F"});

/// These are not `White_Space`, but other definitions have them, or they end in the byte that
/// U+0085 or U+00A0 does.
constexpr auto not_spaces = std::to_array<std::string_view>(
    {"\u200B", "\uFEFF", "\u180E", "\u2060", "\x1C", "\x1F", "\x08", "\x0E", "\u00E0", "\u0105"});

/// The largest line number that a case can hold.
constexpr std::uint64_t largest_line = (std::uint64_t{1} << 53U) - 1;

std::string any_character(Choices& choices) {
  std::uint64_t point = 0x80 + choices.up_to(choices.one_in(4) ? 0x10FF7F : 0x217F);
  if (point >= 0xD800 && point <= 0xDFFF) point += 0x800;
  const std::size_t tails = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr std::array<std::uint64_t, 4> leads = {0, 0xC0, 0xE0, 0xF0};
  std::string bytes(tails + 1, '\0');
  for (std::size_t i = tails; i > 0; --i, point >>= 6U) {
    bytes[i] = static_cast<char>(0x80U | (point & 0x3FU));
  }
  bytes[0] = static_cast<char>(leads[tails] | point);
  return bytes;
}

/// White space without an LF.
std::string gap(Choices& choices) {
  const std::uint64_t kind = choices.up_to(7);
  if (kind < 4) return " ";
  if (kind < 6) return "";
  std::string spaces;
  for (std::uint64_t left = kind - 5; left > 0; --left) {
    const std::string_view space = choices.pick(white_space);
    spaces += space == "\n" ? " " : space;
  }
  return spaces;
}

std::string padded(Choices& choices, std::string_view text) {
  std::string result = gap(choices);
  result += text;
  return result + gap(choices);
}

/// A sound text for an option. It is `plain` once the choices have run out.
std::string word(Choices& choices, char plain) {
  std::string text(1, plain);
  switch (choices.up_to(11)) {
    case 5:
    case 6:
      return std::string(choices.pick(choices.pick(lookalikes)));
    case 7:
      text.clear();
      for (std::uint64_t left = 1 + choices.up_to(3); left > 0; --left) {
        text += choices.pick(letters);
      }
      return text;
    case 8:
      return text + any_character(choices);
    case 9:
      text = choices.pick(not_spaces);
      return text.insert(choices.one_in(2) ? text.size() : 0, 1, plain);
    case 10:
      return text + choices.pick(std::array{"a", "*", ": b", " * 2", "\u2028b", "\vb", "\\", "\""});
    case 11:
      return std::string(1 + choices.up_to(39), plain);
    default:
      return text;
  }
}

/// Another spelling of `text`, which is often the same option.
std::string lookalike(Choices& choices, const std::string& text) {
  for (const auto& [one, other] : lookalikes) {
    if (text == one) return std::string(other);
    if (text == other) return std::string(one);
  }
  if (choices.one_in(2)) return fold(text);
  std::string upper = text;
  for (char& letter : upper) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return upper;
}

/// Four sound options, or else with a fault or two. A starred one starts with its star.
std::vector<std::string> options(Choices& choices) {
  std::vector<std::string> texts;
  for (const char plain : "abcd"sv) texts.push_back(word(choices, plain));
  const std::size_t right = choices.up_to(5);
  for (int faults = 0; faults < 2 && choices.one_in(3); ++faults) {
    const std::string other = choices.pick(texts);
    std::string& text = texts[choices.up_to(texts.size() - 1)];
    switch (choices.up_to(7)) {
      case 0:
      case 1:
        text.clear();
        break;
      case 2:
        text = other;
        break;
      case 3:
        text = lookalike(choices, other);
        break;
      case 4:
        text.insert(0, choices.pick(std::array{"*", "**", "* *"}));
        break;
      case 5:
        text += choices.pick(std::array{"\tz", "\rz"});
        break;
      default:
        texts.resize(choices.pick(std::array<std::size_t, 6>{3, 5, 3, 5, 1, 7}), other + "e");
    }
  }
  if (right >= 1 && right <= texts.size()) {
    texts[right - 1].insert(0, choices.one_in(3) ? "*" + gap(choices) : "*");
  }
  return texts;
}

/// Without its ending.
std::string line(Choices& choices) {
  if (choices.one_in(10)) {
    return choices.pick(std::array{"prose", "", " ", "test", "test:", "exam: a", ":", "|", "a\rb"});
  }
  std::string text = choices.one_in(16)
                         ? choices.pick(std::array{"Test", "tests", "exa", "", "a: test", "# exam",
                                                   "te st", "\uFEFFtest", "test\u200B", "test|"})
                         : choices.pick(std::array{"test", "exam", "exercise"});
  if (choices.one_in(4)) text = padded(choices, text);
  text += ":";
  text += choices.pick(std::array{" q ", "", " a ", " *q", " 1:2? ", "test: b", " \u00E9\t?\r "});
  const bool irregular = choices.one_in(2);
  for (const std::string& option : options(choices)) {
    text += "|" + (irregular ? padded(choices, option) : " " + option + " ");
  }
  if (choices.one_in(2) && text.ends_with(' ')) text.pop_back();
  return text;
}

std::string ending(Choices& choices) { return choices.one_in(3) ? "\r\n" : "\n"; }

std::string lesson_text(Choices& choices) {
  std::string text(choices.one_in(6) ? bom : "");
  const std::uint64_t count = choices.one_in(32) ? 0 : 1 + choices.up_to(3);
  for (std::uint64_t i = 1; i <= count; ++i) {
    text += line(choices);
    if (i < count || !choices.one_in(3)) text += ending(choices);
  }
  if (choices.one_in(20)) {
    std::size_t at = choices.up_to(text.size());
    while ((static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) --at;
    text.insert(at, 1, '\0');
  }
  return text;
}

/// A number that no line has. Some would name one if they were cut to 32 bits.
std::uint64_t missing_line(Choices& choices, std::uint64_t count) {
  return choices.pick(std::array<std::uint64_t, 8>{0, count + 1, 0, count + 1, 0x80000000,
                                                   0x100000001, 99999999999, largest_line});
}

void spoil(Choices& choices, Replacement& edit, const std::vector<Line>& lines,
           const std::string& sibling) {
  switch (choices.up_to(9)) {
    case 0:
      edit.line = missing_line(choices, lines.size());
      break;
    case 1:
      edit.line = 1 + choices.up_to(lines.size() - 1);
      break;
    case 2:
      edit.new_text = choices.pick(
          std::array{""sv, " \u3000"sv, "|"sv, "x|y"sv, "x\ty"sv, "x\ry"sv, "x\ny"sv, "x\0"sv});
      break;
    case 3:
      edit.old_text = choices.pick(std::array{"q"sv, ""sv, "a"sv, "*a"sv, "a | b"sv, "a\0"sv});
      break;
    case 4:
      edit.old_text = lookalike(choices, edit.old_text);
      break;
    case 5:
      edit.new_text = edit.old_text;
      break;
    case 6:
      edit.new_text.insert(0, "*");
      break;
    case 7:
      edit.new_text = sibling;
      break;
    default:
      edit.new_text = lookalike(choices, sibling);
  }
}

/// Writes an unspoilt edit into `lines` too, so that a later one can build on it.
Replacement replacement(Choices& choices, std::vector<Line>& lines, char plain, bool careless) {
  if (lines.empty()) return {choices.up_to(1), "a", "e"};
  std::size_t at = choices.up_to(lines.size() - 1);
  if (!careless) {
    while (at + 1 < lines.size() && lines[at].options.size() != 4) ++at;
  }
  if (lines[at].options.empty()) return {at + 1, "a", choices.one_in(4) ? "" : "e"};

  std::vector<Option>& all = lines[at].options;
  Option& option = all[choices.up_to(all.size() - 1)];
  Replacement edit{at + 1, option.text, word(choices, plain)};
  if (careless && !choices.one_in(3)) {
    const std::string sibling = choices.pick(all).text;
    spoil(choices, edit, lines, sibling);
    if (choices.one_in(4)) spoil(choices, edit, lines, sibling);
  } else {
    option.text = trim(edit.new_text);
  }
  if (choices.one_in(6)) edit.old_text = padded(choices, edit.old_text);
  if (choices.one_in(6)) edit.new_text = padded(choices, edit.new_text);
  if (choices.one_in(16)) edit.new_text += ending(choices);
  return edit;
}

Edit edit(Choices& choices) {
  const bool careless = choices.one_in(3);
  const std::uint64_t count = choices.one_in(20) ? 0 : 1 + choices.up_to(careless ? 5 : 3);
  Edit operation{.text = lesson_text(choices)};
  std::vector<Line> lines = parse(operation.text);
  for (const char plain : "efghij"sv.substr(0, count)) {
    operation.edits.push_back(replacement(choices, lines, plain, careless));
  }
  return operation;
}

/// A line for a restore, which need only find where it ends.
std::string short_line(Choices& choices) {
  const std::string text(choices.pick(std::array{"a"sv, "b"sv, ""sv, "ab"sv, "a\rb"sv, "\0"sv, bom,
                                                 "\u00E9\u2028"sv, "test: q | a | b | c | d"sv}));
  return text + ending(choices);
}

/// A line for a restore, from so few questions and options that they often meet again.
std::string question_line(Choices& choices) {
  std::string text = choices.pick(std::array{"test: p", "test: q", "exam:q ", "test: r", "tst: p"});
  text += choices.pick(std::array{"|a|b", "|a|c", "| a | *b", "|*b|c", "|d|e", "|*a|*b", "|", ""});
  return text + ending(choices);
}

Range range(Choices& choices, std::uint64_t count) {
  const std::uint64_t first = count == 0 ? 1 : 1 + choices.up_to(count - 1);
  const std::uint64_t last = count == 0 ? 1 : first + choices.up_to(count - first);
  if (!choices.one_in(10)) return {first, last};
  const std::uint64_t missing = missing_line(choices, count);
  return choices.pick(
      std::array<Range, 4>{{{first, missing}, {missing, last}, {missing, missing}, {last, first}}});
}

Restore restore(Choices& choices) {
  Restore operation;
  const std::uint64_t count = choices.up_to(8);
  const auto draw_line = choices.one_in(2) ? question_line : short_line;
  operation.force = choices.one_in(3);
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::string original = draw_line(choices);
    operation.copy += original;
    operation.text += choices.one_in(2) ? draw_line(choices) : original;
  }
  for (std::string* text : {&operation.copy, &operation.text}) {
    if (choices.one_in(16)) *text += short_line(choices);
    if (choices.one_in(4) && !text->empty()) text->pop_back();
  }
  for (std::uint64_t left = choices.up_to(4); left > 0; --left) {
    operation.ranges.push_back(range(choices, count));
  }
  return operation;
}

Operation operation(Choices& choices) {
  const std::uint64_t kind = choices.up_to(7);
  if (kind < 4) return edit(choices);
  if (kind < 6) return Check{lesson_text(choices)};
  return restore(choices);
}

}  // namespace
}  // namespace lesson

std::vector<lesson::Operation> Lesson::generate(Choices& choices) {
  std::vector<lesson::Operation> operations;
  do {
    operations.push_back(lesson::operation(choices));
  } while (operations.size() < 3 && !choices.exhausted());
  return operations;
}

}  // namespace plumbline::oracles
