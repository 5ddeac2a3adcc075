#include "lesson/host/diff.h"

#include "lesson/core/lines.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using lesson::internal::take_line;

/// `git apply` refuses a hunk with none.
constexpr std::uint64_t context_lines = 3;

/// As both `patch` and git read it. A tab says where a name with spaces ends (LESSON-21).
std::string header_name(const std::string& name) {
  if (text::one_line(name) == name && name.find_first_of("\"\\") == std::string::npos &&
      !name.ends_with(' ')) {
    return name.contains(' ') ? name + '\t' : name;
  }
  std::string quoted = "\"";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const auto octal = [&](unsigned shift) {
      return static_cast<char>('0' + ((byte >> shift) & 7U));
    };
    const bool is_plain = byte >= ' ' && byte < 0x7F && c != '"' && c != '\\';
    quoted += is_plain ? std::string{c} : std::string{'\\', octal(6), octal(3), octal(0)};
  }
  return quoted + '"';
}

void add_line(std::string& hunk, char mark, std::string_view line) {
  (hunk += mark) += line;
  if (!line.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
}

}  // namespace

/// LESSON-21
std::string unified_diff(std::string_view path, std::string_view text,
                         std::span<const ChangedLine> changes) {
  std::string diff = "--- " + header_name("a/" + std::string(path)) + "\n+++ " +
                     header_name("b/" + std::string(path)) + "\n";
  std::uint64_t next = 1;
  while (!changes.empty()) {
    for (; next + context_lines < changes.front().line; ++next) take_line(text);
    const std::uint64_t first = next;
    std::uint64_t last = changes.front().line;
    std::string hunk;
    bool rewords = false;
    for (; next <= last && !text.empty(); ++next) {
      const std::string_view line = take_line(text);
      if (changes.empty() || changes.front().line != next) {
        add_line(hunk, ' ', line);
        continue;
      }
      add_line(hunk, '-', line);
      add_line(hunk, '+', changes.front().after);
      rewords |= changes.front().reworded;
      changes = changes.subspan(1);
      // Hunks may not overlap, so a change whose context would do so joins this one.
      const bool joins = !changes.empty() && changes.front().line <= next + (2 * context_lines);
      last = joins ? changes.front().line : next + context_lines;
    }
    const std::string range = std::to_string(first) + "," + std::to_string(next - first);
    diff.append("@@ -").append(range).append(" +").append(range);
    diff.append(rewords ? " @@ rewords the right answer\n" : " @@\n").append(hunk);
  }
  return diff;
}

}  // namespace plumbline::host
