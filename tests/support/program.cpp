#include "support/program.h"

#include <ostream>

namespace plumbline::support {

Json Ran::json() const { return must(parse_json(output)); }

std::ostream& operator<<(std::ostream& out, const Ran& ran) {
  return out << "it " << ran.exit.describe() << "\noutput: " << ran.output.substr(0, 2000)
             << "\nerrors: " << ran.errors.substr(0, 2000);
}

std::string program_path(const std::string& name) {
  return installation() / PLUMBLINE_PROGRAMS / name;
}

Ran run(const os::Command& command, std::string input) {
  os::Command checked = command;
  // By default a sanitizer exits 1, which would pass for a refusal.
  checked.environment.insert({{"ASAN_OPTIONS", "exitcode=99"}, {"UBSAN_OPTIONS", "exitcode=99"}});
  return {must(os::run(checked, std::chrono::seconds(50), std::move(input)))};
}

Ran run_plumbline(std::vector<std::string> arguments, std::string input) {
  arguments.insert(arguments.begin(), program_path("plumbline"));
  return run({arguments}, std::move(input));
}

}  // namespace plumbline::support
