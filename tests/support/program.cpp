#include "support/program.h"

#include <ostream>

namespace plumbline::support {

Json Ran::json() const { return must(parse_json(output)); }

std::ostream& operator<<(std::ostream& out, const Ran& ran) {
  return out << "it " << ran.exit.describe() << "\noutput: " << ran.output.substr(0, 2000)
             << "\nerrors: " << ran.errors.substr(0, 2000);
}

std::string program_path(const std::string& name) {
  const os::Path sanitized = installation() / "libexec" / "plumbline" / name;
  return std::filesystem::exists(sanitized) ? sanitized : installation() / "bin" / name;
}

void install_programs(const Folder& folder) {
  namespace fs = std::filesystem;
  fs::create_directory(folder / "bin");
  fs::create_symlink(program_path("plumbline"), folder / "bin/plumbline");
  // plumbcheck resolves symbolic links in its own path.
  std::error_code another_device;
  fs::create_hard_link(program_path("plumbcheck"), folder / "bin/plumbcheck", another_device);
  if (another_device) fs::copy_file(program_path("plumbcheck"), folder / "bin/plumbcheck");
}

Ran run(const os::Command& command, std::string input) {
  os::Command checked = command;
  // By default a sanitizer exits 1, which would pass for a refusal.
  checked.environment.insert(
      {{"ASAN_OPTIONS", "exitcode=99"}, {"LSAN_OPTIONS", ""}, {"UBSAN_OPTIONS", "exitcode=99"}});
  return {must(os::run(checked, std::chrono::seconds(50), std::move(input)))};
}

Ran run_shipped(std::vector<std::string> arguments, std::string input) {
  arguments.insert(arguments.begin(), installation() / "bin/plumbline");
  return run({std::move(arguments)}, std::move(input));
}

Ran run_plumbline(std::vector<std::string> arguments, std::string input) {
  arguments.insert(arguments.begin(), program_path("plumbline"));
  return run({arguments}, std::move(input));
}

}  // namespace plumbline::support
