// Generated sequences of operations: the core against the model.
#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return support::fuzz_against_model<oracles::Checkpoint, protocol::Checkpoint>(data, size);
}
