// Programs straight from the bytes, with no generator to keep them tidy: both engines against
// the model, and against each other in a dialect that they know nothing of.
#include "flow/oracle.h"
#include "flow/wire/reference.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/plain_engine.h"
#include "support/fuzz.h"

using namespace plumbline;

namespace {

/// Each value is a digest of all that it has been asked so far. So a call that an engine skips,
/// repeats or answers itself shows, even where a built-in dialect would give the same result.
struct Witness {
  using Value = std::uint64_t;
  using Error = int;
  static constexpr flow::Vocabulary vocabulary{};

  static bool truth(Value value) { return value % 3 != 0; }
  static std::expected<std::uint64_t, Error> count(Value value) { return value % 4; }
  template <flow::Opcode Op>
  std::expected<Value, Error> call(flow::Call call, std::span<const Value> in) {
    return note(call, in);
  }
  std::expected<void, Error> call_uncovered(flow::Call call, std::vector<Value>& stack) {
    stack.push_back(note(call, stack));
    return {};
  }

  Value note(flow::Call call, std::span<const Value> in) {
    for (const Value operand : in) digest = (digest * 1'000'003) + operand;
    return digest =
               (digest * 1'000'003) + (call.index() * Value{256}) + std::to_underlying(call.opcode);
  }

  Value digest = 1;
};

void compare_engines(const cases::flow::Run& run) {
  const flow::Program program = protocol::program_of(run.bodies);
  const flow::Limits limits{run.limits.iteration_cap, run.limits.max_depth, run.limits.max_steps,
                            run.limits.max_stack};
  Witness of_plain;
  Witness of_fast;
  const auto plain = flow::run_plain(program, of_plain, limits);
  const auto fast = flow::run(program, of_fast, limits);
  support::Campaign::require(
      of_plain.digest == of_fast.digest && plain.stack == fast.stack && plain.fault == fast.fault,
      "the engines asked a dialect for different things");
}

}  // namespace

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
  compare_engines(run);
  return 0;
}
