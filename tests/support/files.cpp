#include "support/files.h"

#include <fstream>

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
  // Not `os::write_file`, which would refuse to replace a store, and syncs.
  std::filesystem::create_directories((path() / name).parent_path());
  if (!(std::ofstream(path() / name, std::ios::binary) << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + name.native());
  }
  return path() / name;
}

}  // namespace plumbline::support
