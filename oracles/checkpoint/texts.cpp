#include "checkpoint/texts.h"

#include <array>
#include <string_view>

namespace plumbline::oracles::checkpoint {

using namespace std::string_view_literals;

std::string draw_word(Choices& choices) {
  static constexpr std::array plain{"a"sv, "b"sv, "c"sv, "ab"sv, "main:1@2/body:0"sv};
  static constexpr std::array awkward{
      // Each equals another word once it is trimmed, folded, normalised or ended at a NUL.
      "A"sv, "a "sv, " a"sv, "a\n"sv, " "sv, "\0"sv, "a\0"sv, "a\0b"sv, "a\0c"sv, "\u00E9"sv,
      "e\u0301"sv, "\uFEFFa"sv,
      // These need escapes in JSON.
      R"("\)"sv, "\x01\t\r"sv,
      // The values on the valid side of each edge of UTF-8.
      "\x7F"sv, "\u0080"sv, "\u07FF"sv, "\u0800"sv, "\uD7FF"sv, "\uE000"sv, "\uFFFF"sv,
      "\U00010000"sv, "\U0010FFFF"sv};
  return std::string(choices.one_in(3) ? choices.pick(awkward) : choices.pick(plain));
}

std::string cycled(std::string_view pattern, std::size_t size) {
  std::string text(pattern);
  while (text.size() < size) text += text;
  text.resize(size);
  return text;
}

std::string draw_long_text(Choices& choices, std::size_t size) {
  static constexpr std::array fillers{"x"sv, "\u00E9"sv, "\u20AC"sv, "\U0001F600"sv};
  const std::string_view filler = choices.pick(fillers);
  std::string text = cycled(filler, (size - 1) / filler.size() * filler.size());
  // Two long texts may differ only at the end, which a comparison of prefixes would miss.
  text.resize(size, choices.one_in(2) ? 'z' : 'y');
  return text;
}

std::string draw_text(Choices& choices, List list) {
  if (!choices.one_in(5)) return draw_word(choices);
  if (choices.one_in(5)) return "";
  // Sometimes the limit of a step, which must not bind a correction.
  const std::size_t limit = text_limit(choices.one_in(6) ? List::Steps : list);
  return draw_long_text(choices,
                        choices.pick(std::array{limit, limit + 1, limit, limit + 1, limit - 1}));
}

std::string draw_malformed_text(Choices& choices) {
  static constexpr std::array forms{
      // Bytes that start no character.
      "\xFF"sv, "\x80"sv, "\xC3\xA9\xA9"sv, "\xF8\x88\x80\x80\x80"sv,
      // Unfinished.
      "\xC3"sv, "\xE2\x82"sv, "\xF0\x9F\x98"sv, "\xE2(\xAC"sv, "\xC3\xC3"sv,
      // Overlong.
      "\xC0\x80"sv, "\xC1\xBF"sv, "\xE0\x9F\xBF"sv, "\xF0\x8F\xBF\xBF"sv,
      // Surrogates.
      "\xED\xA0\x80"sv, "\xED\xBF\xBF"sv, "\xED\xA0\xBD\xED\xB8\x80"sv,
      // Past U+10FFFF.
      "\xF4\x90\x80\x80"sv, "\xF5\x80\x80\x80"sv};
  // The padding moves the fault across the words of a check that takes several bytes at a time.
  std::string text(choices.up_to(17), 'x');
  if (choices.one_in(4)) text += '\0';
  text += choices.pick(forms);
  if (choices.one_in(2)) text.append(choices.up_to(17), 'x');
  return text;
}

std::uint8_t draw_kind(Choices& choices, List list) {
  return static_cast<std::uint8_t>(choices.up_to(kinds(list) - 1U));
}

Entry numbered_entry(List list, std::size_t number) {
  return {"n" + std::to_string(number),
          static_cast<std::uint8_t>(kinds(list) > 1 ? number % 2 : 0)};
}

}  // namespace plumbline::oracles::checkpoint
