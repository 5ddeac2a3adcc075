// Generated sequences of events: the core against the model.
#include "playground/oracle.h"
#include "playground/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("playground");
  oracles::Choices choices({data, size});
  campaign.compare<oracles::Playground, protocol::Playground>(
      oracles::Playground::generate(choices));
  return 0;
}
