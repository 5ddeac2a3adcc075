#include "checkpoint/host/durable.h"

#include "checkpoint/host/step_paths.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/plain_engine.h"

namespace plumbline::host {
namespace {

using flow::Call;
using flow::Cause;
using flow::Opcode;

/// The integer dialect, with `exec` and `probe`.
class DurableDialect : public flow::IntegerDialect {
 public:
  static constexpr flow::Vocabulary vocabulary = durable_vocabulary;

  DurableDialect(const flow::Listing& listing, Memory start, Journal& journal,
                 const DurableOptions& options)
      : IntegerDialect{std::move(start)},
        paths(listing),
        listing_(listing),
        journal_(journal),
        options_(options) {}

  template <Opcode Op>
  Result call(Call call, std::span<const Value> in) {
    if (Op == exec_opcode || Op == probe_opcode) return command(call);
    if (Op == Opcode::Print && options_.on_print) options_.on_print(in[0]);
    return IntegerDialect::call<Op>(call, in);
  }

  StepPaths paths;
  std::optional<plumbline::Error> stop;

 private:
  Result command(Call call) {
    // An opcode that was written as a number may have any index.
    if (call.index() >= listing_.texts.size()) return std::unexpected(Cause::Unsupported);
    const std::string step = paths.current();
    const auto launch = [&] {
      os::Command shell{{"sh", "-c", "--", listing_.texts[call.index()]},
                        {{"PLUMBLINE_STEP", step}}};
      for (std::size_t i = 0; i < listing_.variables.size(); ++i) {
        shell.environment["PLUMBLINE_VAR_" + listing_.variables[i]] = std::to_string(variables[i]);
      }
      return os::run_attached(shell, options_.output);
    };
    if (call.opcode == probe_opcode) {
      const auto answer = journal_.probe(launch);
      return answer ? Result(*answer ? 1 : 0) : halt(answer.error());
    }
    const auto done = journal_.exec(step, launch);
    return done ? Result(0) : halt(done.error());
  }

  /// Any cause stops the engine. The real reason is kept here.
  Result halt(const plumbline::Error& why) {
    stop = why;
    return std::unexpected(Cause::Unsupported);
  }

  const flow::Listing& listing_;
  Journal& journal_;
  const DurableOptions& options_;
};

}  // namespace

DurableOutcome run_durably(const flow::Listing& listing, flow::Memory& memory, Journal& journal,
                           const DurableOptions& options) {
  DurableDialect dialect(listing, std::move(memory), journal, options);
  const flow::internal::Trace trace = [&](const flow::internal::Event& event) {
    dialect.paths.follow(event);
    if (options.trace) options.trace(event);
  };
  const flow::internal::Tracer tracer{{}, trace};
  DurableOutcome outcome{options.engine == flow::internal::Engine::Plain
                             ? flow::run_plain(listing.program, dialect, options.limits, tracer)
                             : flow::run(listing.program, dialect, options.limits, tracer),
                         {}};
  if (dialect.stop) {
    outcome.stop = dialect.stop;
    outcome.fault->code = dialect.stop->code;
    outcome.cause.reset();
  }
  memory = std::move(static_cast<flow::Memory&>(dialect));
  return outcome;
}

}  // namespace plumbline::host
