// Generated programs: both engines and the static check against the model.
#include "flow/oracle.h"
#include "flow/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("flow");
  oracles::Choices choices({data, size});
  campaign.compare<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>(
      oracles::Flow::generate(choices));
  return 0;
}
