// Every form offered is shorter, or as long with a field nearer its simplest value.
#include <utility>
#include <variant>

#include "durable/oracle.h"
#include "durable/runner.h"

namespace plumbline::oracles {
namespace durable {
namespace {

using namespace cases::durable;

/// Collects edited copies of one operation, leaving out those that an edit did not change.
template <class Op>
struct Simpler {
  const Op& original;
  std::vector<Operation> forms{};

  void offer(auto edit) {
    Op form = original;
    edit(form);
    if (form != original) forms.emplace_back(std::move(form));
  }

  /// `list_in` finds the list in the original or in a copy.
  void offer_shorter(auto list_in) {
    for (auto index = std::ssize(list_in(original)); index-- > 0;) {
      offer([&](Op& form) { list_in(form).erase(list_in(form).begin() + index); });
    }
  }
};

void simplify_statement(Simpler<Run>& simpler, std::size_t body, std::size_t index) {
  const auto offer = [&](auto edit) {
    simpler.offer([&](Run& run) { edit(run.bodies[body][index]); });
  };
  offer([](Statement& it) { it.command = it.command.size() > 3 ? "pay" : it.command; });
  offer([](Statement& it) { it.verb = it.verb == Verb::Ensure ? Verb::Exec : it.verb; });
  offer([](Statement& it) { it.verb = it.verb == Verb::While ? Verb::If : it.verb; });
  offer([](Statement& it) { it.number /= 2; });
}

void simplify_ending(Simpler<Run>& simpler, std::size_t index) {
  const auto offer = [&](auto edit) { simpler.offer([&](Run& run) { edit(run.endings[index]); }); };
  offer([](Ending& it) { it = {}; });
  offer([](Ending& it) { it.fault = Fault::None; });
  offer([](Ending& it) { it.lingers = false; });
  offer([](Ending& it) { it.how = How::Exits; });
  // A shell that came to `exit 75` has no other status.
  offer([](Ending& it) { it.status = it.how == How::OwnExit ? it.status : 0; });
  offer([](Ending& it) { it.output = it.output.size() > 1 ? "x" : ""; });
  offer([](Ending& it) { it.output.erase(0, it.output.find('\n') + 1); });
}

std::vector<Operation> simpler_runs(const Run& original) {
  Simpler<Run> simpler{original};
  simpler.offer([](Run& run) { run.endings.clear(); });
  simpler.offer_shorter([](auto& run) -> auto& { return run.bodies; });
  for (std::size_t body = 0; body < original.bodies.size(); ++body) {
    simpler.offer_shorter([&](auto& run) -> auto& { return run.bodies[body]; });
  }
  simpler.offer_shorter([](auto& run) -> auto& { return run.endings; });
  simpler.offer_shorter([](auto& run) -> auto& { return run.set; });
  simpler.offer([](Run& run) { run.folder.clear(); });
  simpler.offer([](Run& run) { run.amend = false; });
  simpler.offer([](Run& run) { run.acknowledge = false; });
  for (std::size_t index = 0; index < original.endings.size(); ++index) {
    simplify_ending(simpler, index);
  }
  for (std::size_t body = 0; body < original.bodies.size(); ++body) {
    for (std::size_t index = 0; index < original.bodies[body].size(); ++index) {
      simplify_statement(simpler, body, index);
    }
  }
  for (std::size_t index = 0; index < original.set.size(); ++index) {
    simpler.offer([&](Run& run) { run.set[index].value /= 2; });
  }
  return std::move(simpler.forms);
}

std::vector<Operation> simpler_notes(const NoteEffect& original) {
  Simpler<NoteEffect> simpler{original};
  simpler.offer([](NoteEffect& note) { note = {note.reference, note.kind}; });
  simpler.offer([](NoteEffect& note) { note.attempt.reset(); });
  simpler.offer([](NoteEffect& note) { note.kind = Kind::NotApplied; });
  return std::move(simpler.forms);
}

}  // namespace
}  // namespace durable

std::vector<durable::Operation> Durable::simplify(const durable::Operation& operation) {
  if (const auto* run = std::get_if<durable::Run>(&operation)) return durable::simpler_runs(*run);
  if (const auto* note = std::get_if<cases::durable::NoteEffect>(&operation)) {
    return durable::simpler_notes(*note);
  }
  return {};
}

}  // namespace plumbline::oracles
