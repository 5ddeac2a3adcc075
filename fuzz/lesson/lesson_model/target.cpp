// Generated sequences of edits: the core against the model.
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return support::fuzz_against_model<oracles::Lesson, protocol::Lesson>(data, size);
}
