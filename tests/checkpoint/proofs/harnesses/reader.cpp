// The archive's reader, at any place in any bytes.
//
// The prover itself refutes an access outside the bytes. What is left to check is how much the
// reader asks the libraries to read and to allocate.
#include "checkpoint/core/portable_archive.h"
#include "plumbline/checkpoint/archive.h"
#include "prover/harness.h"

namespace {

using namespace plumbline::checkpoint;
using namespace plumbline::proof;
using internal::Loader;

const char* bytes_end;
/// Those that are left once a length or a count has been read.
std::size_t room;

void* start_to_throw(std::size_t /*size*/) { stop(); }

std::string& assign(std::string& text, const std::string_view& taken) {
  check(taken.size() <= room && taken.data() == bytes_end - room,
        "a text is the bytes after its length, and no more than are left");
  return text;
}

void resize(void* /*entries*/, std::size_t count) {
  check(count <= room, "a list is given room for no more entries than there are bytes left");
  stop();
}

template <class Entry>
void read_list(Loader& loader) {
  const internal::List list{"entries", any<std::uint32_t>("ceiling")};
  std::vector<Entry>& entries = *any_array<std::vector<Entry>>(1);
  internal::Bounded<Entry> bounded{entries, list, any<std::uint8_t>("factor")};
  try {
    loader.load_override(bounded);
  } catch (const internal::Malformed&) {
    resize(&entries, entries.size());
  }
}

void read_a_field(Loader& loader) {
  if (in_case("a byte")) {
    loader.next<std::uint8_t>();
  } else if (in_case("a version")) {
    loader.next<std::uint32_t>();
  } else if (in_case("a number")) {
    loader.next<std::uint64_t>();
  } else if (in_case("a text")) {
    loader.load_override(*(is_native() ? new std::string : any_array<std::string>(1)));
  } else if (in_case("a list of texts")) {
    read_list<std::string>(loader);
  } else {
    read_list<FlowMemory::Answer>(loader);
  }
}

}  // namespace

extern "C" void archive_reader() {
  replace("__cxa_allocate_exception", start_to_throw, "a throw ends the reading");
  const char* libraries = "a string or a vector reads and allocates only as much as it is told to";
  replace("std::__cxx11::basic_string<char, *>::operator=<*", assign, libraries);
  replace("std::vector<*>::resize", resize, libraries);

  const std::size_t left = any<std::uint32_t>("bytes left");
  char* bytes = any_array<char>(left);
  bytes_end = bytes + left;
  room = left - std::min<std::size_t>(left, 8);
  if (left >= 8) {
    // The prover's bytes hold anything already, so this only gives the first eight a name.
    const auto count = any<std::uint64_t>("their first number");
    std::memcpy(bytes, &count, 8);
  }
  Loader& loader = *any_array<Loader>(1);
  loader.rest_ = {bytes, left};
  try {
    read_a_field(loader);
  } catch (const internal::Malformed&) {
    return;
  }
  check(loader.rest_.size() <= left && loader.rest_.data() == bytes_end - loader.rest_.size(),
        "what is then left is the end of the same bytes");
}
