#include "plumbline/internal/text.h"

#include "support/test.h"

namespace plumbline::text {
namespace {

using namespace std::string_view_literals;

TEST(Text, EveryCharacterReadsBackAndNoSurrogateDoes) {
  covers("CLI-2");
  support::use_exhaustive("every code point");
  for (char32_t code_point = 0; code_point <= 0x10FFFF; ++code_point) {
    std::string bytes;
    append(bytes, code_point);
    const auto read = first_character(bytes);
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    const bool reads_back = read && read->code_point == code_point && read->bytes == bytes.size();
    if (reads_back == is_surrogate) FAIL() << std::uint32_t{code_point};
  }
  support::count_cases(0x110000);
}

TEST(Text, MalformedUtf8IsRefused) {
  covers("CLI-2");
  for (const std::string bad :
       {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xE2\x82", "\xF4\x90\x80\x80", "\xFF"}) {
    // ASCII is checked in blocks, so the fault is tried at each place in one.
    for (std::size_t before = 0; before < 20; ++before) {
      for (const std::string after : {"", "x", "eight or more"}) {
        EXPECT_EQ(valid_length(std::string(before, 'a').append(bad).append(after)), before);
      }
    }
    EXPECT_THAT(decode("ok" + bad), IsRefused(Code::Encoding));
  }
}

TEST(Text, EachSavedFormDecodesAlike) {
  covers("CLI-2");
  for (const std::string_view saved : {"a😀"sv,
                                       "\xEF\xBB\xBF"
                                       "a😀"sv,
                                       "\xFF\xFE"
                                       "a\0\x3D\xD8\0\xDE"sv,
                                       "\xFE\xFF\0a\xD8\x3D\xDE\0"sv}) {
    EXPECT_EQ(must(decode(saved)), "a😀");
  }
}

TEST(Text, BrokenUtf16IsRefused) {
  covers("CLI-2");
  for (const std::string_view bad : {"\xFF\xFE"
                                     "a"sv,
                                     "\xFF\xFE\x3D\xD8"sv,
                                     "\xFF\xFE\0\xDE"
                                     "a\0"sv}) {
    EXPECT_THAT(decode(bad), IsRefused(Code::Encoding));
  }
}

TEST(Text, PrintableKeepsWritingAndEscapesControls) {
  covers("CLI-3");
  EXPECT_EQ(printable("größe\t下\n"), "größe\t下\n");
  for (const std::string control : {"\x1B", "\r", "\x7F", "\xC2\x9B", "\xFF"}) {
    EXPECT_THAT(printable("a" + control), testing::MatchesRegex(R"(a(\\x[0-9A-Fa-f]{2})+)"));
  }
}

}  // namespace
}  // namespace plumbline::text
