#include "support/fuzz.h"

#include <cstdlib>
#include <ctime>
#include <iostream>

#include <unistd.h>

#include "os/file.h"

/// What fuzz/CMakeLists.txt puts in the place of libFuzzer's hooks for comparisons.
extern "C" __attribute__((no_sanitize("address", "undefined"), no_profile_instrument_function)) void
plumbline_ignore() {}

namespace plumbline::support {

Campaign::Campaign(std::string_view component, const std::vector<std::string>& requirements,
                   std::source_location place)
    : component_(component) {
  begin_record();
  note_place(place.file_name(), place.line());
  cite(requirements);
}

// NOLINTNEXTLINE(bugprone-exception-escape): JSON's list constructor guards the index that throws.
Campaign::~Campaign() {
  cited_.keep(component_);
  measure("inputs_by_class", {reached_.begin(), reached_.end()});
  measure("processor_seconds", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  end_record("pass");
}

void Campaign::add(const oracles::Notes& notes) {
  cited_.add(notes);
  for (const std::string_view name : notes.classes) reach(name);
}

void Campaign::bear_on(std::size_t requirement) {
  oracles::Notes notes;
  notes.cite(requirement);
  cited_.add(notes);
}

void Campaign::reach(std::string_view name) { ++reached_[name]; }

void Campaign::fail(const std::string& reason) {
  end_record("fail", reason);
  std::cerr << reason << '\n';
  std::abort();
}

const std::filesystem::path& folder_in_memory() {
  static const os::TemporaryFolder folder = [] {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): libFuzzer's other thread reads no variable.
    if (::access("/dev/shm", W_OK) == 0) ::setenv("TMPDIR", "/dev/shm", 1);
    return os::TemporaryFolder::create().value();
  }();
  return folder.path();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    parts.push_back(text.substr(0, text.find(separator)));
    if (parts.back().size() == text.size()) return parts;
    text.remove_prefix(parts.back().size() + 1);
  }
}

}  // namespace plumbline::support
