// Generated sequences of events: the core against the model.
#include "playground/oracle.h"
#include "playground/wire/reference.h"
#include "support/fuzz.h"
#include "support/mutator.h"

using namespace plumbline;

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return support::Mutator::mostly_short(data, size, most, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return support::fuzz_against_model<oracles::Playground, protocol::Playground>(data, size);
}
