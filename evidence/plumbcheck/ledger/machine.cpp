#include "plumbcheck/ledger/machine.h"

#include <chrono>
#include <fstream>
#include <thread>

#include <fmt/chrono.h>
#include <sys/utsname.h>

namespace plumbline::evidence {

std::string current_time() {
  using namespace std::chrono;
  const auto now = system_clock::now();
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(system_clock::to_time_t(now)),
                     duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000);
}

std::string describe_machine() {
  utsname system{};
  ::uname(&system);
  std::string processor = "unknown processor";
  std::ifstream details("/proc/cpuinfo");
  for (std::string line; std::getline(details, line);) {
    if (line.starts_with("model name")) processor = line.substr(line.find(':') + 2);
  }
  return fmt::format("{} {}, {}, {} cores", system.sysname, system.machine, processor,
                     std::thread::hardware_concurrency());
}

}  // namespace plumbline::evidence
