// Generated sequences of events: the core against the model.
#include "language/oracle.h"
#include "language/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("language");
  oracles::Choices choices({data, size});
  campaign.compare<oracles::Language, protocol::Language>(oracles::Language::generate(choices));
  return 0;
}
