// Raw bytes as a payload in a right envelope, so that the decoder itself is reached.
#include "../try_record.h"
#include "checkpoint/archive.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  support::try_record(oracles::checkpoint::seal(support::as_text(data, size)));
  return 0;
}
