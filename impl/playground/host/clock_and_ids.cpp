#include "playground/host/clock_and_ids.h"

#include <chrono>
#include <random>

namespace plumbline::host {

playground::Time time_now() {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  return static_cast<playground::Time>(now.time_since_epoch().count());
}

std::string random_id() {
  static thread_local std::random_device device;
  std::string id;
  for (int word = 0; word < 3; ++word) {
    for (unsigned bits = device(), digit = 0; digit < 8; ++digit, bits >>= 4U) {
      id += "0123456789abcdef"[bits % 16];
    }
  }
  return id;
}

}  // namespace plumbline::host
