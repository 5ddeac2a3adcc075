// Generated histories of a project: the core against the model.
#include "playground/histories.h"
#include "playground/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return support::fuzz_against_model<oracles::PlaygroundHistories, protocol::Playground>(data,
                                                                                         size);
}
