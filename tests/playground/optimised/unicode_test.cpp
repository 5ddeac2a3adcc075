// Previews and whitespace against Unicode's own files, from Debian's unicode-data.
#include "playground/text.h"
#include "plumbline/playground/state.h"
#include "support/test.h"

namespace plumbline::playground {
namespace {

using oracles::playground::encode;

/// Its lines without their comments, or none unless it is installed in the spec's version.
std::vector<std::string> unicode_lines(const std::string& name) {
  const auto text = os::read_file("/usr/share/unicode/" + name, std::size_t{16} << 20U);
  if (!text || !(text->contains("-15.0.0.txt\n") || text->contains("# Version: 15.0\n"))) return {};
  support::use_peer("Unicode 15.0 " + name);
  std::vector<std::string> lines;
  std::istringstream stream(*text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty() && line[0] != '#') lines.push_back(line.substr(0, line.find('#')));
  }
  return lines;
}

char32_t hex_point(const std::string& digits) {
  return static_cast<char32_t>(std::stoul(digits, nullptr, 16));
}

/// Whether `kept` of the code points are kept, in a long line that has room for `room` of them.
bool keeps(const std::u32string& points, std::size_t room, std::size_t kept) {
  // A cluster always ends on both sides of a control character.
  const std::string before(159 - room, '\x01');
  return preview(before + encode(points) + "\x01\x01") ==
         before + encode(points.substr(0, kept)) + "…";
}

TEST(Unicode, PreviewIsCutAtJustTheBreaksOfTheGraphemeTests) {
  covers("PLAYGROUND-10");
  const auto lines = unicode_lines("auxiliary/GraphemeBreakTest.txt");
  if (lines.empty()) GTEST_SKIP() << "unicode-data 15.0 is not installed";
  std::size_t cases = 0;
  for (const std::string& line : lines) {
    std::u32string points;
    // For each number of code points, the last break within them.
    std::vector<std::size_t> last_break;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      if (word == "÷") {
        last_break.push_back(points.size());
      } else if (word == "×") {
        last_break.push_back(last_break.back());
      } else {
        points += hex_point(word);
      }
    }
    // A preview ends at a line's end, before any cluster is looked for.
    if (points.find_first_of(U"\n\r") != std::u32string::npos) continue;
    ++cases;
    for (std::size_t room = 0; room <= points.size(); ++room) {
      EXPECT_TRUE(keeps(points, room, last_break.at(room))) << line << "with room for " << room;
    }
  }
  ASSERT_GT(cases, 400U);
  support::count_cases(cases - 1);
}

TEST(Unicode, PreviewHasEachEmojiWholeOrNotAtAll) {
  covers("PLAYGROUND-10");
  const auto lines = unicode_lines("emoji/emoji-test.txt");
  if (lines.empty()) GTEST_SKIP() << "unicode-data 15.0 is not installed";
  for (const std::string& line : lines) {
    std::u32string points;
    std::istringstream words(line.substr(0, line.find(';')));
    for (std::string word; words >> word;) points += hex_point(word);
    EXPECT_TRUE(keeps(points, points.size(), points.size())) << line;
    EXPECT_TRUE(keeps(points, points.size() - 1, 0)) << line;
  }
  ASSERT_GT(lines.size(), 4'000U);
  support::count_cases(lines.size() - 1);
}

// JavaScript's whitespace is Unicode's, less U+0085 and with U+FEFF. A case is a block of 256.
TEST(Unicode, OfAllCodePointsJustWhiteSpaceIsCollapsedAndTrimmed) {
  covers("PLAYGROUND-1", "PLAYGROUND-10");
  const auto lines = unicode_lines("PropList.txt");
  if (lines.empty()) GTEST_SKIP() << "unicode-data 15.0 is not installed";
  std::u32string spaces = U"\uFEFF";
  for (const std::string& line : lines) {
    if (!line.contains("; White_Space")) continue;
    const char32_t last = hex_point(line.contains("..") ? line.substr(line.find("..") + 2) : line);
    for (char32_t point = hex_point(line); point <= last; ++point) {
      if (point != 0x85) spaces += point;
    }
  }
  std::size_t cases = 0;
  for (char32_t first = 0; first <= 0x10'FFFF; first += 256) {
    if (first >= 0xD800 && first <= 0xDFFF) continue;
    ++cases;
    // Each stands between two letters.
    std::u32string points(513, U'x');
    char32_t* const at = points.data();
    for (char32_t i = 0; i < 256; ++i) at[(2 * i) + 1] = first + i;
    const std::string form = normal_form(encode(points));
    for (const char32_t space : spaces) {
      if (space / 256 == first / 256) at[(2 * (space - first)) + 1] = U' ';
    }
    ASSERT_EQ(form, encode(points)) << "from " << std::uint32_t{first};
  }
  for (const char32_t space : spaces) {
    for (const char32_t point : std::array<char32_t, 3>{space - 1, space, space + 1}) {
      const std::string text = encode(std::u32string{point, U'x', point});
      EXPECT_EQ(preview(text), spaces.contains(point) ? "x" : text) << std::uint32_t{point};
      EXPECT_EQ(normal_form(text), preview(text)) << std::uint32_t{point};
    }
  }
  support::count_cases(cases - 1);
}

}  // namespace
}  // namespace plumbline::playground
