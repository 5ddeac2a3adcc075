#include "durable/wire/reference.h"

#include <algorithm>

#include "durable/core/status.h"
#include "wire/convert.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::durable;
using durable::History;
using durable::Step;
using Answer = cases::Durable::Answer;
using Fault = wire::Ending::Fault;
using How = wire::Ending::How;

Answer done_or_refused(const Result<>& result) {
  if (result) return wire::Done{};
  return wire::Refused{code_of(result.error())};
}

std::string calls_of(const wire::Statement& statement, const std::string& next) {
  using enum wire::Statement::Verb;
  std::string command = " \"";
  for (const char c : statement.command) command.append(c == '"' || c == '\\' ? "\\" : "") += c;
  command += '"';
  const std::string number = "number " + std::to_string(statement.number);
  if (statement.verb == Exec) return "exec" + command;
  if (statement.verb == Ensure) return "ensure" + command;
  if (statement.verb == Add) return number + "; var_change " + statement.variable;
  if (statement.verb == If) return "probe" + command + "; if " + next;
  if (statement.verb == While) return "probe" + command + "; while " + next;
  if (statement.verb == Each) return "list" + command + "; repeat " + next;
  return (statement.variable.empty() ? number : "var_get " + statement.variable) + "; repeat " +
         next;
}

/// As `flow run` makes it, with the settings in order of name.
Result<durable::Program> program_of(const wire::Run& run) {
  const auto label = [](std::size_t body) { return 'b' + std::to_string(body); };
  std::string text;
  for (std::size_t body = 0; body < run.bodies.size(); ++body) {
    text += label(body) + ":\n";
    for (const auto& statement : run.bodies[body]) {
      text += calls_of(statement, label(body + 1)) + '\n';
    }
  }
  text += label(run.bodies.size()) + ":\n";
  auto listing = flow::parse_listing(text, host::durable_vocabulary);
  if (!listing) return std::unexpected(Error{listing.error().code, {}});
  durable::Program program{std::move(text), std::move(*listing), {}};
  std::map<std::string, std::int64_t> settings;
  for (const auto& [name, value] : run.set) settings[name] = value;
  std::vector<std::string>& names = program.listing.variables;
  for (const auto& [name, value] : settings) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == program.start.variables.size()) return refuse(Code::Limit, {});
    if (index == names.size()) names.push_back(name);
    program.start.variables[index] = value;
  }
  return program;
}

wire::Started started(const Step& step) {
  std::map<std::string, std::int64_t> by_name;
  for (std::size_t i = 0; i < step.names.size(); ++i) by_name[step.names[i]] = step.values[i];
  wire::Started command{step.path, std::string(step.command), std::string(step.item)};
  for (const auto& [name, value] : by_name) {
    command.variables.push_back(name + '=' + std::to_string(value));
  }
  return command;
}

}  // namespace

/// Stands in for the shell, and for the faults of one runner.
struct Durable::Run {
  Durable& world;
  std::span<const wire::Ending> endings;
  wire::Ran ran{};
  bool is_killed = false;

  /// The commits of a step that is not yet finished are its intent and then its outcome.
  void prepare(const Step& step) const {
    const durable::Effect* before = world.history_.effect(step.path);
    const bool will_start = step.has_an_effect() && !durable::Replay().next(world.history_, step) &&
                            (step.verb == Step::Verb::Ensure || before == nullptr ||
                             before->kind != History::Kind::Unknown);
    world.commits_fail_ = will_start && !endings.empty() && endings[0].fault == Fault::IntentFails;
  }

  Result<durable::Ending> launch(const Step& step) {
    wire::Ending ending{.status =
                            step.verb == Step::Verb::Probe ? std::uint8_t{1} : std::uint8_t{0}};
    if (!endings.empty()) ending = std::exchange(endings, endings.subspan(1))[0];
    is_killed = ending.fault == Fault::Killed;
    world.commits_fail_ = is_killed || ending.fault == Fault::OutcomeFails;
    if (ending.how == How::NotStarted) return refuse(Code::CommandFailed, {});
    ran.started.push_back(started(step));
    if (ending.lingers) world.lingering_.insert(world.history_.progress());
    return durable::Ending{ending.how == How::Signalled ? std::optional<int>() : ending.status,
                           {},
                           ending.how == How::OwnExit,
                           ending.output};
  }
};

Result<> Durable::load() {
  if (!std::exchange(is_stale_, false)) return {};
  history_ = {};
  history_.own = stored_.own;
  for (const std::string& entry : stored_.entries) std::ignore = history_.read(entry);
  return {};
}

Result<> Durable::update(const Change& change) {
  Result<> done = load();
  if (done) done = change(history_);
  std::vector<std::string> entries = history_.take_new();
  if (done && commits_fail_) done = refuse(Code::Io, {});
  is_stale_ = !done;
  if (!done) return done;
  stored_.own = history_.own;
  std::ranges::move(entries, std::back_inserter(stored_.entries));
  return {};
}

Result<> Durable::check_idle(const History& history) const {
  return lingering_.contains(history.progress()) ? refuse(Code::RunBusy, {}) : Result<>();
}

Answer Durable::apply(const Component::Operation& operation) {
  std::ignore = load();
  return std::visit([this](const auto& chosen) { return answer(chosen); }, operation);
}

Answer Durable::answer(const wire::Run& run) {
  const auto program = program_of(run);
  if (!program) return wire::Ran{code_of(program.error())};
  durable::Attempt attempt{
      .amend = run.amend, .acknowledge = run.acknowledge, .folder = run.folder};
  for (const wire::Setting& setting : run.set) attempt.given.insert(setting.name);
  attempt.check_idle = [this](const History& history) { return check_idle(history); };
  durable::Runner runner(*this);
  if (const auto bound = runner.start(*program, attempt); !bound) {
    return wire::Ran{code_of(bound.error())};
  }
  Run script{*this, run.endings};
  const auto take = [&](const Step& step) {
    script.prepare(step);
    auto taken = runner.take(step, [&] { return script.launch(step); });
    commits_fail_ = false;
    return taken;
  };
  const auto fault = durable::walk(*program, take).fault;
  const Result<> walked = fault ? refuse(fault->code, {}) : Result<>();
  const Result<> outcome = script.is_killed ? walked : runner.end(walked);
  script.ran.outcome = outcome ? "finished" : code_of(outcome.error());
  if (script.is_killed) script.ran.outcome = "killed";
  return std::move(script.ran);
}

Answer Durable::answer(wire::EndProcesses /*all*/) {
  lingering_.clear();
  return wire::Done{};
}

Answer Durable::answer(const wire::NoteEffect& note) {
  return done_or_refused(update([&](History& history) {
    return note_by_hand(
        history,
        {note.reference, static_cast<History::Kind>(note.kind), note.if_unknown, note.attempt},
        [this](const History& now) { return check_idle(now); });
  }));
}

Answer Durable::answer(const wire::Complete& complete) {
  return done_or_refused(
      update([&](History& history) { return complete_by_hand(history, complete.step); }));
}

Answer Durable::answer(wire::Correct /*any*/) {
  return done_or_refused(
      update([](History& history) { return history.own.checkpoint.correct({}, "Wait"); }));
}

Answer Durable::answer(wire::Reload /*reload*/) {
  if (auto idle = check_idle(history_); !idle) return done_or_refused(idle);
  const auto bytes = to_archive(stored_);
  auto imported = bytes ? durable::from_archive(*bytes) : std::unexpected(bytes.error());
  if (!imported) return done_or_refused(std::unexpected(imported.error()));
  stored_ = std::move(*imported);
  is_stale_ = true;
  return wire::Done{};
}

Answer Durable::answer(wire::Status /*status*/) {
  const auto state = state_of(history_, !check_idle(history_));
  if (!state) return done_or_refused(refuse(Code::UnknownName, {}));
  const auto [done, total, next] = look_ahead(history_, durable::Look::ToTheEnd);
  wire::Standing standing{std::string(name(*state)), static_cast<std::uint32_t>(done), total};
  if (next) std::tie(standing.step, standing.item) = std::tie(next->path, next->item);
  if (const durable::Effect* unknown = to_reconcile(history_, *state)) {
    standing.reference = unknown->reference;
    standing.attempt = static_cast<std::uint32_t>(history_.attempts(unknown->reference));
  }
  standing.corrections = static_cast<std::uint32_t>(pending_corrections(history_).size());
  return standing;
}

Answer Durable::answer(wire::Show /*show*/) {
  const auto steps = history_.steps();
  wire::Shown shown{{steps.begin(), steps.end()}, {}};
  for (const durable::Effect& effect : history_.effects()) {
    shown.effects.push_back({effect.reference, static_cast<wire::Kind>(effect.kind)});
  }
  return shown;
}

}  // namespace plumbline::protocol
