// Generated sequences of events: the core against the model.
#include "language/oracle.h"
#include "language/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return support::fuzz_against_model<oracles::Language, protocol::Language>(data, size);
}
