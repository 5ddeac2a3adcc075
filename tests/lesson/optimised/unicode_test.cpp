// Which options are the same, held to Unicode's own files from Debian's unicode-data.
#include <cstdlib>

#include "large_support.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson {
namespace {

using Fields = std::vector<std::string_view>;

/// Calls `take` with the fields of each line that has any, up to six of them.
void for_records(std::string_view text, const std::function<void(const Fields&)>& take) {
  Fields fields;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line = line.substr(0, line.find('#'));
    if (!line.contains(';')) continue;
    fields.clear();
    while (!line.empty() && fields.size() < 6) {
      fields.push_back(line.substr(0, line.find(';')));
      line.remove_prefix(std::min(line.size(), fields.back().size() + 1));
    }
    take(fields);
  }
}

/// A field's code points. It must be followed by its semicolon, at which `strtoul` stops.
std::u32string points_in(std::string_view field) {
  std::u32string points;
  char* end = nullptr;
  for (const char* at = field.data();; at = end) {
    const auto point = static_cast<char32_t>(std::strtoul(at, &end, 16));
    if (end == at) return points;
    points += point;
  }
}

std::string text_in(std::string_view field) {
  std::string text;
  for (const char32_t point : points_in(field)) text += utf8(point);
  return text;
}

/// Gathers pairs of options as the lines of one lesson, and checks that at the end.
class Unicode : public testing::Test {
 protected:
  static std::string data(const std::string& name) { return support::contents(folder + name); }

  /// Skips the test unless the files are there, and of the version that LESSON-5 names.
  bool is_installed() {
    if (std::filesystem::exists(folder + "CaseFolding.txt")) foldings_ = data("CaseFolding.txt");
    if (!foldings_.starts_with("# CaseFolding-15.")) {
      [] { GTEST_SKIP() << "it needs version 15 of unicode-data"; }();
      return false;
    }
    support::use_peer("Unicode " + foldings_.substr(14, 6));
    return true;
  }

  [[nodiscard]] const std::string& foldings() const { return foldings_; }

  /// The characters that full case folding changes.
  [[nodiscard]] std::vector<bool> folded() const {
    std::vector<bool> is_folded(0x110000);
    for_records(foldings_, [&](const Fields& fields) {
      if (fields[1] == " C" || fields[1] == " F") is_folded[points_in(fields[0])[0]] = true;
    });
    return is_folded;
  }

  static std::set<char32_t> having(const std::string& file, std::string_view property) {
    std::set<char32_t> points;
    for_records(data(file), [&](const Fields& fields) {
      if (!fields[1].starts_with(property)) return;
      const std::string_view last = fields[0].substr(fields[0].rfind('.') + 1);
      for (char32_t c = points_in(fields[0])[0]; c <= points_in(last)[0]; ++c) points.insert(c);
    });
    return points;
  }

  void expect_bare(bool is_same, const std::string& one, const std::string& other) {
    starts_.push_back(lesson_.size());
    lesson_.append("test:?|").append(one).append("|third|fourth|").append(other) += '\n';
    if (is_same) same_.push_back(starts_.size());
  }

  /// In brackets, so that neither is trimmed or starred. No option can hold a bar.
  void expect(bool is_same, const std::string& one, const std::string& other) {
    if (one.contains('|') || other.contains('|')) return;
    expect_bare(is_same, "(" + one + ")", "(" + other + ")");
  }

  /// The least numbers of pairs guard against a file that was misread.
  void check_pairs(std::size_t least_same, std::size_t least_different) const {
    EXPECT_GE(same_.size(), least_same);
    ASSERT_GE(starts_.size() - same_.size(), least_different);
    support::count_cases(starts_.size() - 1);
    std::vector<std::uint64_t> found;
    for (const auto& [line, error] : must(check(lesson_))) {
      ASSERT_EQ(error.code, Code::DuplicateOption) << shown(line);
      found.push_back(line);
    }
    std::vector<std::uint64_t> wrong;
    std::ranges::set_symmetric_difference(found, same_, std::back_inserter(wrong));
    EXPECT_TRUE(wrong.empty()) << wrong.size() << " are misjudged, first " << shown(wrong[0]);
  }

  inline static const std::string folder = "/usr/share/unicode/";

 private:
  [[nodiscard]] std::string shown(std::uint64_t line) const {
    const std::size_t start = starts_.at(line - 1);
    return testing::PrintToString(lesson_.substr(start, lesson_.find('\n', start) - start));
  }

  std::string foldings_;
  std::string lesson_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint64_t> same_;
};

TEST_F(Unicode, EveryCaseFoldingButTheTurkicOnesGivesTheSameOption) {
  covers("LESSON-5");
  if (!is_installed()) return;
  for_records(foldings(), [&](const Fields& fields) {
    expect(fields[1] != " T", text_in(fields[0]), text_in(fields[2]));
  });
  check_pairs(1'500, 2);
}

TEST_F(Unicode, CanonicalFormsAreTheSameOptionAndCompatibilityFormsAreNot) {
  covers("LESSON-5");
  if (!is_installed()) return;
  const auto unpacked = support::run({{"bzip2", "-dc", folder + "NormalizationTest.txt.bz2"}});
  ASSERT_THAT(unpacked, Succeeds());
  const std::vector<bool> is_folded = folded();
  auto unseen = having("PropList.txt", " White_Space");
  unseen.merge(having("DerivedCoreProperties.txt", " Default_Ignorable_Code_Point"));
  // The fields are a source, and its NFC, NFD, NFKC and NFKD.
  for_records(unpacked.output, [&](const Fields& fields) {
    const auto pair = [&](bool is_same, std::size_t one, std::size_t other) {
      if (fields[one] != fields[other]) {
        expect(is_same, text_in(fields[one]), text_in(fields[other]));
      }
    };
    pair(true, 0, 2);
    if (fields[1] != fields[0]) pair(true, 1, 2);
    if (fields[3] != fields[1]) pair(true, 3, 4);
    if (fields[2] == fields[4]) return;
    // Folding alone undoes some compatibility forms, such as the ligature of "fi".
    for (const char32_t point : points_in(fields[2])) {
      if (is_folded[point]) return;
    }
    // One space is as good as another, and so is one invisible character.
    pair(unseen.contains(points_in(fields[0])[0]), 0, 4);
  });
  check_pairs(15'000, 3'000);
}

TEST_F(Unicode, VisibleCharactersWithNoFoldingOrDecompositionAreAllDifferent) {
  covers("LESSON-5");
  if (!is_installed()) return;
  const std::vector<bool> is_folded = folded();
  const std::set<char32_t> spaces = having("PropList.txt", " White_Space");
  auto ignorable = having("DerivedCoreProperties.txt", " Default_Ignorable_Code_Point");
  std::vector<bool> is_plain(0x110000);
  std::string before = "x";
  std::string mark = "\u0301";
  std::string_view mark_class = "230";
  const std::string characters = data("UnicodeData.txt");
  for_records(characters, [&](const Fields& fields) {
    const char32_t point = points_in(fields[0])[0];
    const bool decomposes = !fields[5].empty() && fields[5][0] != '<';
    if (point < ' ' || fields[2] == "Cs" || decomposes || is_folded[point]) return;
    if (fields[2] == "Cc" && !spaces.contains(point)) ignorable.insert(point);
    if (ignorable.contains(point)) return expect(true, utf8(point), "");
    if (spaces.contains(point) || point == 0x2800) return expect(true, utf8(point), "  ");
    is_plain[point] = true;
    const std::string text = utf8(point);
    expect(false, text, std::exchange(before, text));
    // Any other format character or mark counts.
    if (fields[2][0] == 'C' || fields[2][0] == 'M') expect(false, text, "");
    const char32_t low = point & (point > 0xFFFF ? 0xFFFFU : 0xFFU);
    if (low != point && is_plain[low]) expect(false, text, utf8(low));
    if (fields[3] == "0") return;
    // Two marks may change places only if their combining classes differ.
    expect(fields[3] != mark_class, mark + text, text + mark);
    mark = text;
    mark_class = fields[3];
  });
  check_pairs(200, 40'000);
}

TEST_F(Unicode, WhiteSpaceAndNothingNearItIsTrimmed) {
  covers("LESSON-1");
  if (!is_installed()) return;
  const std::set<char32_t> spaces = having("PropList.txt", " White_Space");
  for (char32_t point = 1; point <= 0x3100; ++point) {
    if (point == '\n' || point == '|' || point == '*') continue;
    support::count_cases(2);
    // An old text must match byte for byte, once the option is trimmed.
    for (const std::string& option : {utf8(point) + "x", "x" + utf8(point)}) {
      const auto edited = apply_edits("test:?|1|2|3|" + option, {{{1, "x", "new"}}});
      ASSERT_EQ(edited.has_value(), spaces.contains(point)) << unsigned{point};
    }
  }
}

}  // namespace
}  // namespace plumbline::lesson
