// Generated programs: both engines, as they are shipped, against the model.
#include "flow/oracle.h"
#include "flow/wire/reference.h"
#include "plumbline/flow/plain_engine.h"
#include "support/fuzz.h"

using namespace plumbline;

namespace {

/// The shipped code has no instruments, so a run of the plain engine that is compiled here guides
/// the fuzzer. This type keeps the linker from using that engine in place of the shipped one.
struct Guide : flow::Observer {};

template <class Dialect>
void guide(const cases::flow::Run& run) {
  Dialect dialect{{.constants = run.constants}};
  for (const auto& [index, value] : run.variables) dialect.variables[index] = value;
  const auto [cap, depth, steps, stack] = run.limits;
  std::ignore =
      run_plain(protocol::program_of(run.bodies), dialect, {cap, depth, steps, stack}, Guide());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static support::Campaign campaign("flow");
  oracles::Choices choices({data, size});
  const auto operations = oracles::Flow::generate(choices);
  campaign.compare<oracles::Flow, protocol::PlainFlow, protocol::FastFlow>(operations);
  for (const auto& operation : operations) {
    const auto* run = std::get_if<cases::flow::Run>(&operation);
    if (run && run->dialect == cases::flow::Dialect::Mask) guide<flow::MaskDialect>(*run);
    if (run && run->dialect == cases::flow::Dialect::Integer) guide<flow::IntegerDialect>(*run);
  }
  return 0;
}
