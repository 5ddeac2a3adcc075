// A restore that chooses no changed line, for a lesson of up to three lines and up to two ranges.
//
// restore_lines has three loops, so the prover has no invariant for it, and runs it pass by pass. A
// line is reduced to its place, and to whether the copy's is the same.
#include "lesson/core/restore.cpp"

#include "lesson/core/lines.cpp"
#include "prover/harness.h"
#include "support/base/text.cpp"

namespace {

using namespace plumbline::lesson;
using namespace plumbline::proof;
using plumbline::Result;

constexpr std::size_t most_lines = 3;

/// Each line is one byte of these, until the native run makes real ones.
const char* copy_bytes;
const char* lesson_bytes;
std::array<bool, most_lines> is_same;
std::size_t appended;

std::uint64_t count_lines(std::string_view text) { return text.size(); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, 1);
  text.remove_prefix(1);
  return line;
}

bool are_equal(std::string_view before, std::string_view now) {
  check(before.data() - copy_bytes == now.data() - lesson_bytes,
        "a line is compared with its copy");
  return is_same[appended];
}

std::string& append(std::string& text, const std::string_view& line) {
  check(line.data() == lesson_bytes + appended ||
            (is_same[appended] && line.data() == copy_bytes + appended),
        "each line of the result is the lesson's own");
  ++appended;
  return text;
}

using Options = decltype(internal::options_of("", 1));
Options options_of(std::string_view /*line*/, std::uint64_t /*number*/) {
  return in_case("an option line") ? Options(std::in_place) : Options();
}

void note_difference(void* /*differences*/, const Difference& line) {
  check(!line.is_chosen, "no line is given to the guards as one that changes");
}

Result<> pass_the_guards(std::string_view /*copy*/, std::span<const Difference> /*differences*/,
                         IfRewritten /*if_rewritten*/) {
  return {};
}

void* allocate(std::size_t size) { return any_bytes(size, 16, false); }

void stand_in() {
  const char* lines = "count_lines and take_line agree, and give each line once, in order";
  replace("plumbline::lesson::internal::count_lines", count_lines, lines);
  replace("plumbline::lesson::internal::take_line", take_line, lines);
  replace("plumbline::lesson::internal::options_of", options_of, "any line may be an option line");
  replace("plumbline::lesson::*::check_questions", pass_the_guards,
          "the guards against moved questions can only refuse, which gives no text");
  const char* library =
      "strings and vectors compare and append as the standard says, and get their memory";
  replace("std::operator==<char, *", are_equal, library);
  replace("std::__cxx11::basic_string<char, *>::operator+=<*", append, library);
  skip("std::__cxx11::basic_string<char, *", library);
  replace("std::vector<*::Difference, *>::push_back", note_difference, library);
  replace("operator new", allocate, library);
  skip("operator delete", library);
}

}  // namespace

extern "C" void restore_of_no_change() {
  stand_in();
  std::size_t count = 1;
  if (in_case("two lines")) count = 2;
  if (count == 1 && in_case("three lines")) count = 3;
  is_same = {any<bool>("line 1 is the same"), any<bool>("line 2 is the same"),
             any<bool>("line 3 is the same")};
  const std::array<LineRange, 2> ranges = {
      {{any<std::uint64_t>("first"), any<std::uint64_t>("last")},
       {any<std::uint64_t>("the other's first"), any<std::uint64_t>("the other's last")}}};
  std::span<const LineRange> chosen = ranges;
  if (in_case("one range fewer")) chosen = chosen.first(in_case("no range") ? 0 : 1);
  // NOLINTBEGIN(readability-implicit-bool-conversion): each && or || would double the paths.
  for (const auto& [first, last] : chosen) {
    assume((first >= 1) & (first <= last) & (last <= count), "each range is within the lesson");
    for (std::size_t line = 1; line <= count; ++line) {
      assume((line < first) | (line > last) | is_same[line - 1],
             "no chosen line differs from its copy");
    }
  }
  // NOLINTEND(readability-implicit-bool-conversion)

  if (is_native()) {
    std::string copy;
    std::string lesson;
    for (std::size_t line = 0; line < count; ++line) {
      copy += "a\n";
      lesson += is_same[line] ? "a\n" : "b\n";
    }
    const auto restored = restore_lines(copy, lesson, chosen, IfRewritten::Restore);
    if (!restored || restored->text != lesson || restored->changed != 0) std::abort();
    return;
  }
  copy_bytes = any_array<char>(count);
  lesson_bytes = any_array<char>(count);
  appended = 0;
  const auto restored =
      restore_lines({copy_bytes, count}, {lesson_bytes, count}, chosen, IfRewritten::Restore);
  check(restored && restored->changed == 0 && appended == count,
        "it has every line, and counts no change");
}
