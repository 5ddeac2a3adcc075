// Runs one harness on the values of a counterexample, which are its arguments, as NAME=VALUE.
// It exits 0 if nothing goes wrong, or if the values are outside what the harness assumes.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "harness.h"

// The linker is told which harness this is.
extern "C" void plumbline_harness();

namespace plumbline::proof {
namespace {

char** arguments = nullptr;

const char* given(const char* name) {
  const std::size_t length = std::strlen(name);
  for (char** word = arguments; *word; ++word) {
    if (std::strncmp(*word, name, length) == 0 && (*word)[length] == '=') return *word + length + 1;
  }
  return nullptr;
}

/// Not `exit`, at which LeakSanitizer would object to `any_bytes`.
[[noreturn]] void end(int status) {
  std::fflush(stdout);
  std::_Exit(status);
}

}  // namespace

std::uint64_t any_bits(const char* name, unsigned /*bits*/, bool /*is_signed*/) {
  return given(name) ? std::strtoull(given(name), nullptr, 10) : 0;
}

void* any_bytes(std::size_t size, std::size_t /*alignment*/, bool /*holds_values*/) {
  // AddressSanitizer would let one byte of an empty block be read.
  auto* const block = static_cast<char*>(std::calloc(size == 0 ? 16 : size, 1));
  return size == 0 ? block + 16 : block;
}

void stop() { end(0); }

bool in_case(const char* name) { return given(name) != nullptr; }

void assume(bool condition, const char* /*text*/) {
  if (!condition) end(0);
}

void check(bool condition, const char* text) {
  if (condition) return;
  std::fprintf(stderr, "it is false that %s\n", text);
  end(1);
}

void show(const char* name, std::uint64_t value) { std::printf("%s = %" PRIu64 "\n", name, value); }

bool is_native() { return true; }

void replace_by(const char* /*pattern*/, const void* /*function*/, const char* /*assumption*/) {}
void skip(const char* /*pattern*/, const char* /*assumption*/) {}
void prove_loop(const char* /*pattern*/, std::uint64_t (* /*holds*/)(),
                void (* /*before_pass*/)()) {}
void invariant(bool /*condition*/, const char* /*text*/) {}
std::uint64_t local(const char* /*name*/) { return 0; }

}  // namespace plumbline::proof

int main(int /*count*/, char** words) {
  plumbline::proof::arguments = words;
  plumbline_harness();
  plumbline::proof::end(0);
}
