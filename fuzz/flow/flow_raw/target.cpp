// Programs straight from the bytes, with no generator to keep them tidy: both engines against
// the model.
#include "flow/oracle.h"
#include "flow/wire/reference.h"
#include "support/fuzz.h"

using namespace plumbline;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("flow");
  oracles::Choices bytes({data, size});
  cases::flow::Run run;
  run.dialect = bytes.one_in(2) ? cases::flow::Dialect::Mask : cases::flow::Dialect::Integer;
  run.trace = bytes.one_in(2);
  run.limits = {bytes.byte(), bytes.byte(), 8 * std::uint64_t{bytes.byte()}, bytes.byte()};
  run.constants = {INT64_MIN, INT64_MAX, -1, static_cast<std::int64_t>(bytes.up_to(UINT64_MAX))};
  while (!bytes.exhausted()) {
    cases::flow::Body& body = run.bodies.emplace_back(bytes.up_to(31));
    for (auto& call : body) call = {bytes.byte(), {bytes.byte(), bytes.byte(), bytes.byte()}};
  }
  campaign.compare<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>(
      {run, cases::flow::Check{run.dialect, run.bodies}});
  return 0;
}
