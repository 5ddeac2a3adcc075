#include "durable/host/walk.h"

#include <cctype>

#include "durable/host/step_paths.h"
#include "plumbline/flow/engine.h"
#include "plumbline/flow/plain_engine.h"

namespace plumbline::host {
namespace {

using flow::Call;
using flow::Cause;
using flow::Opcode;

constexpr const char* variable_prefix = "PLUMBLINE_VAR_";

/// The integer dialect, with `exec`, `probe` and `ensure`.
class DurableDialect : public flow::IntegerDialect {
 public:
  static constexpr flow::Vocabulary vocabulary = durable_vocabulary;

  DurableDialect(const DurableProgram& program, const OnStep& on_step, const WalkOptions& options)
      : IntegerDialect{program.start},
        paths(program.listing),
        listing_(program.listing),
        on_step_(on_step),
        options_(options) {}

  /// CHECKPOINT-19
  template <Opcode Op>
  Result call(Call call, std::span<const Value> in) {
    if (Op == exec_opcode) return command(Step::Verb::Exec, call);
    if (Op == probe_opcode) return command(Step::Verb::Probe, call);
    if (Op == ensure_opcode) return command(Step::Verb::Ensure, call);
    if (Op == Opcode::Print && options_.on_print) options_.on_print(in[0]);
    return IntegerDialect::call<Op>(call, in);
  }

  StepPaths paths;
  std::optional<plumbline::Error> stop;

 private:
  Result command(Step::Verb verb, Call call) {
    // An opcode that was written as a number may have any index.
    if (call.index() >= listing_.texts.size()) return std::unexpected(Cause::Unsupported);
    const auto answer = on_step_(
        {verb, paths.current(), listing_.texts[call.index()], listing_.variables, variables});
    if (answer) return *answer ? 1 : 0;
    // Any cause stops the engine. The real reason is kept here.
    stop = answer.error();
    return std::unexpected(Cause::Unsupported);
  }

  const flow::Listing& listing_;
  const OnStep& on_step_;
  const WalkOptions& options_;
};

}  // namespace

/// CHECKPOINT-19
os::Command Step::in_shell() const {
  os::Command shell{{"sh", "-c", "--", std::string(command)}, {{"PLUMBLINE_STEP", path}}};
  for (std::size_t i = 0; i < names.size(); ++i) {
    shell.environment[variable_prefix + names[i]] = std::to_string(values[i]);
  }
  return shell;
}

bool Step::mentions(std::size_t variable) const {
  const std::string word = variable_prefix + names[variable];
  for (auto at = command.find(word); at != std::string_view::npos;
       at = command.find(word, at + 1)) {
    const std::string_view rest = command.substr(at + word.size());
    if (rest.empty() ||
        (std::isalnum(static_cast<unsigned char>(rest[0])) == 0 && rest[0] != '_')) {
      return true;
    }
  }
  return false;
}

/// CHECKPOINT-22
Walked walk(const DurableProgram& program, const OnStep& on_step, const WalkOptions& options) {
  DurableDialect dialect(program, on_step, options);
  const flow::internal::Trace trace = [&](const flow::internal::Event& event) {
    dialect.paths.follow(event);
    if (options.trace) options.trace(event);
  };
  const flow::internal::Tracer tracer{{}, trace};
  const flow::Program& bodies = program.listing.program;
  Walked walked{options.engine == flow::internal::Engine::Plain
                    ? flow::run_plain(bodies, dialect, options.limits, tracer)
                    : flow::run(bodies, dialect, options.limits, tracer),
                {},
                {}};
  if (dialect.stop) {
    walked.stop = dialect.stop;
    walked.fault->code = dialect.stop->code;
    walked.cause.reset();
  }
  walked.memory = std::move(static_cast<flow::Memory&>(dialect));
  return walked;
}

}  // namespace plumbline::host
