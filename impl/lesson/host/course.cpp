#include "lesson/host/course.h"

#include <set>

#include "lesson/core/lines.h"
#include "lesson/host/snapshot.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

namespace fs = std::filesystem;
using lesson::internal::trim;

/// `seen` keeps a link to a folder from leading round for ever (LESSON-22).
Result<> gather(const os::Path& folder, std::set<os::Path>& seen, std::vector<os::Path>& lessons) {
  if (!seen.insert(os::real_path(folder)).second) return {};
  std::error_code error;
  const std::set<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error) return os::file_error("list", folder, error.value());
  for (const fs::directory_entry& entry : entries) {
    const os::Path& path = entry.path();
    if (path.filename().native().starts_with('.')) continue;
    if (entry.is_directory(error)) {
      if (auto gathered = gather(path, seen, lessons); !gathered) return gathered;
    } else if (text::ascii_lower(path.extension().native()) == ".lesson" && !is_a_copy(path)) {
      lessons.push_back(path);
    }
  }
  return {};
}

/// Whether an editor would show this line as several, which `lesson::check` reads as one.
bool has_hidden_lines(std::string_view line, bool is_the_whole_text) {
  for (std::size_t cr = line.find('\r'); cr != std::string_view::npos;) {
    line.remove_prefix(cr + 1);
    cr = line.find('\r');
    const std::string_view hidden = line.substr(0, cr);
    if (is_the_whole_text ? !trim(hidden).empty()
                          : lesson::internal::options_of(hidden, 2).has_value()) {
      return true;
    }
  }
  return false;
}

}  // namespace

/// LESSON-22
Result<std::vector<os::Path>> lessons_in(std::span<const std::string> paths) {
  std::vector<os::Path> lessons;
  for (const std::string& path : paths) {
    if (std::error_code absent; !fs::is_directory(path, absent)) {
      lessons.emplace_back(path);
      continue;
    }
    const std::size_t before = lessons.size();
    std::set<os::Path> seen;
    if (auto gathered = gather(path, seen, lessons); !gathered) {
      return std::unexpected(gathered.error());
    }
    if (lessons.size() == before) {
      return refuse(Code::FileNotFound, "the folder " + text::quote_path(path) +
                                            " has no .lesson files, other than snapshots");
    }
  }
  return lessons;
}

/// LESSON-22
void check_lesson(std::string_view text,
                  const std::function<void(const lesson::Problem&)>& report) {
  const std::size_t size = text.size();
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = lesson::internal::take_line(text);
    if (has_hidden_lines(line, line.size() == size)) {
      report({number,
              {Code::Encoding,
               "a CR alone ends lines here, so they cannot be read; save the "
               "lesson with LF or CRLF line ends"}});
    } else if (number == 1 || !line.starts_with(text::utf8_bom)) {
      // Given alone, any line would be a first one, which may have a BOM.
      const auto problems = lesson::check(line);
      if (!problems->empty()) report({number, problems->front().error});
    }
  }
}

}  // namespace plumbline::host
