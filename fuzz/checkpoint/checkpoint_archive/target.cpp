// Raw bytes as an archive.
#include "../try_record.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  support::try_record(std::string(support::as_text(data, size)));
  return 0;
}
