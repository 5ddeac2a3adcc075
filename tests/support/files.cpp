#include "support/files.h"

namespace plumbline::support {

os::Path installation() {
  return must(os::own_executable()).parent_path().parent_path().parent_path();
}

os::Path spec_path(const os::Path& relative) {
  return installation() / "share" / "plumbline" / "spec" / relative;
}

std::string contents(const os::Path& path) {
  return must(os::read_file(path, std::size_t{1} << 30U));
}

std::string Folder::write(const os::Path& name, std::string_view bytes) {
  must(os::write_file(path() / name, bytes));
  return path() / name;
}

}  // namespace plumbline::support
