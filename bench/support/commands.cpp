#include "support/commands.h"

#include <gtest/gtest.h>

#include "support/files.h"
#include "support/record.h"

namespace plumbline::bench {

os::Command plumbline_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), support::installation() / "bin/plumbline");
  return {arguments};
}

std::string output_of(const os::Command& command) {
  const os::Finished ran = support::must(os::run(command, std::chrono::minutes(8)));
  if (!ran.exit.succeeded()) {
    throw std::runtime_error(command.arguments[0] + " " + ran.exit.describe() + ": " + ran.errors);
  }
  support::count_cases(1);
  return ran.output;
}

double instructions_of(os::Command command, std::string* output) {
  const support::Folder folder;
  command.arguments.insert(command.arguments.begin(),
                           {"valgrind", "--tool=cachegrind", "--cache-sim=no",
                            "--cachegrind-out-file=" + folder / "counts"});
  const std::string said = output_of(command);
  if (output) *output = said;
  const std::string counts = support::contents(folder / "counts");
  constexpr std::string_view total = "summary: ";
  return std::stod(counts.substr(counts.rfind(total) + total.size()));
}

void counted_figure(const std::string& name, double value, double at_most,
                    const support::Beside& beside) {
  support::figure(name, value, at_most, beside);
  support::limits_cost("a counted figure");
  EXPECT_LE(value, at_most) << name;
}

double peak_bytes_of(os::Command command) {
  const support::Folder folder;
  command.arguments.insert(command.arguments.begin(), {"time", "-f", "%M", "-o", folder / "peak"});
  std::ignore = output_of(command);
  return 1024 * std::stod(support::contents(folder / "peak"));
}

double seconds_of(const os::Command& command) {
  const auto start = os::Clock::now();
  std::ignore = output_of(command);
  return std::chrono::duration<double>(os::Clock::now() - start).count();
}

}  // namespace plumbline::bench
