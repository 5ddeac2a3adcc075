// Generated sequences of operations: the core against the model.
#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("checkpoint");
  oracles::Choices choices({data, size});
  campaign.compare<oracles::Checkpoint, protocol::Checkpoint>(
      oracles::Checkpoint::generate(choices));
  return 0;
}
