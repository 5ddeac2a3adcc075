// Edit sequences against the model. libFuzzer mutates the generator's choices rather than the text,
// so most inputs get past the first checks; the record counts how many reach each outcome.
#include "lesson/oracle.h"
#include "lesson/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("lesson");
  oracles::Choices choices({data, size});
  campaign.compare<oracles::Lesson, protocol::Lesson>(oracles::Lesson::generate(choices));
  return 0;
}
