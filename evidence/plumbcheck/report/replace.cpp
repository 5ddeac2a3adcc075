#include "plumbcheck/report/replace.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

#include "plumbcheck/report/html.h"
#include "plumbcheck/report/report.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

/// The one that leads to the others comes last.
constexpr std::array<std::string_view, 4> report_parts = {pages_folder, "junit.xml", "REPORT.md",
                                                          "index.html"};

bool holds_only(const os::Path& folder, bool (*is_ours)(const fs::directory_entry&)) {
  std::error_code absent;
  return std::ranges::all_of(fs::directory_iterator(folder, absent), is_ours);
}

bool is_a_part(const fs::directory_entry& entry) {
  return std::ranges::count(report_parts, entry.path().filename().native()) > 0;
}

bool is_a_page(const fs::directory_entry& entry) {
  std::string start(start_of_a_page.size(), '\0');
  std::ifstream file(entry.is_regular_file() ? entry.path() : "");
  file.read(start.data(), std::ssize(start));
  return file.is_open() && start_of_a_page.starts_with(start.c_str());
}

void keep_mode(const os::Path& old, const os::Path& now) {
  if (fs::exists(old) && fs::exists(now)) fs::permissions(now, fs::status(old).permissions());
}

bool swap_names(const os::Path& a, const os::Path& b) {
  return ::renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

/// With the old index gone first, nothing leads to a mixture.
void move_parts(const os::Path& draft, const os::Path& folder) {
  fs::remove(folder / report_parts.back());
  if (fs::exists(folder / pages_folder)) fs::rename(folder / pages_folder, draft / "old");
  for (const std::string_view part : report_parts) {
    if (fs::exists(draft / part)) fs::rename(draft / part, folder / part);
  }
}

}  // namespace

/// EVIDENCE-8
Result<> replace_report(const os::Path& folder,
                        const std::function<Result<>(const os::Path&)>& write) try {
  if (auto expanded = os::check_expanded(folder); !expanded) return expanded;
  const os::Path real = (os::real_path(folder) / "").parent_path();
  if (!holds_only(real / pages_folder, is_a_page)) {
    return refuse(Code::Io,
                  text::quote_path((folder / pages_folder).native()) +
                      " holds files that are no pages of a report; choose another folder");
  }
  // One call can swap two whole folders, but a shell that is in the old one would stay there.
  const bool is_swapped = fs::exists(real / report_parts.back()) && holds_only(real, is_a_part) &&
                          !os::real_path(".").native().starts_with(real.native()) &&
                          ::access(real.parent_path().c_str(), W_OK) == 0;
  const os::Path draft =
      (is_swapped ? real.parent_path() : real) / ("." + real.filename().native() + ".draft");
  fs::remove_all(draft);
  fs::create_directories(draft);
  keep_mode(real, draft);
  Result<> written = write(draft);
  for (const std::string_view part : report_parts) keep_mode(real / part, draft / part);
  if (written && (!is_swapped || !swap_names(draft, real))) move_parts(draft, real);
  fs::remove_all(draft);
  return written;
} catch (const fs::filesystem_error& error) {
  return os::file_error("write", error.path1(), error.code().value());
}

}  // namespace plumbline::evidence
