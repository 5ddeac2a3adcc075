#include "lesson/host/lesson_file.h"

#include "lesson/core/looks.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {

/// LESSON-13
std::string LookalikeNames::hint(const os::Path& path) {
  os::Path folder = ".";
  for (const os::Path& name : path) {
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, error))) {
      folder /= name;
      continue;
    }
    const auto [listed, is_new] = folders_.try_emplace(os::real_path(folder));
    if (is_new) {
      for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string each = entry.path().filename();
        listed->second.emplace(lesson::internal::loose_form(each), each);
      }
    }
    const auto near = listed->second.find(lesson::internal::loose_form(name.native()));
    if (near == listed->second.end()) break;
    return "; " + text::quote_path(name.native()) + " is not there but " +
           text::quote_path(near->second) + " is, and " +
           lesson::internal::unseen_difference(name.native(), near->second) +
           "; give that name, or rename it";
  }
  return {};
}

Error LookalikeNames::explained(Error error, const os::Path& path) {
  if (error.code == Code::FileNotFound) error.message += hint(path);
  return error;
}

Result<os::Path> find_lesson(const os::Path& path) {
  std::error_code error;
  os::Path real = std::filesystem::canonical(path, error);
  if (error) return os::file_error("find", path, error.value());
  if (std::filesystem::is_regular_file(real, error)) return real;
  return refuse(Code::FileNotFound, text::quote_path(path.native()) + " is not a regular file");
}

Result<std::string> read_lesson(const os::Path& path) {
  auto bytes = os::read_file(path, max_lesson_bytes);
  if (!bytes) return bytes;
  const Result<> plain = text::check_plain(*bytes);
  if (plain) return bytes;
  const bool is_utf16 = bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF");
  return refuse(Code::Encoding,
                text::quote_path(path.native()) + ": " +
                    (is_utf16 ? "it is UTF-16; save a lesson as UTF-8" : plain.error().message));
}

Result<> check_size(std::string_view text) {
  if (text.size() <= max_lesson_bytes) return {};
  return refuse(Code::Limit, "the lesson would grow past the limit of 128 MiB");
}

/// LESSON-11
Result<std::string> read_table_file(const os::Path& path) {
  const auto bytes = os::read_file(path, max_lesson_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  // A zip file, as .xlsx, .ods and .numbers are; the older .xls; and the workbooks that are XML.
  for (const std::string_view start :
       {"PK\3\4", "\xD0\xCF\x11\xE0", "<?xml", "\xEF\xBB\xBF<?xml"}) {
    if (!bytes->starts_with(start)) continue;
    return refuse(Code::Encoding, text::quote_path(path.native()) +
                                      " is a workbook; save its sheet as CSV, in UTF-8");
  }
  auto decoded = text::decode(*bytes);
  if (!decoded) decoded.error().message.insert(0, text::quote_path(path.native()) + ": ");
  return decoded;
}

}  // namespace plumbline::host
