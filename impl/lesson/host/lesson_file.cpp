#include "lesson/host/lesson_file.h"

#include "plumbline/internal/text.h"

namespace plumbline::host {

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

}  // namespace plumbline::host
