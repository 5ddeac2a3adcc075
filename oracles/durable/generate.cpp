// Plays an operator, who sees the run's state in a model and mostly does what it calls for.
#include <array>
#include <utility>

#include "durable/draw.h"
#include "durable/oracle.h"

namespace plumbline::oracles {
namespace durable {
namespace {

using namespace cases::durable;

constexpr std::size_t most_endings = 12;
constexpr std::array effect_kinds = {Kind::Applied, Kind::NotApplied, Kind::Unknown};

class Operator {
 public:
  explicit Operator(Choices& choices) : choices_(choices), bound_(draw_program(choices)) {}

  std::vector<Operation> play() && {
    const std::size_t length = 5 + choices_.up_to(11) + choices_.up_to(7);
    if (!choices_.one_in(5)) resume();
    while (operations_.size() < length && !choices_.exhausted()) {
      if (!follow_advice() && !give_up_on_ensure()) act();
    }
    add(Status{});
    add(Show{});
    return std::move(operations_);
  }

 private:
  Memory& memory() { return model_.memory; }

  void add(Operation operation) {
    model_.apply(operation, ignored_);
    operations_.push_back(std::move(operation));
  }

  /// Usually deals with what would stop any run. Returns whether it did anything.
  bool follow_advice() {
    const std::string* unknown = memory().first_unknown(false);
    if ((!memory().busy && !unknown) || choices_.one_in(5)) return false;
    const auto kind = memory().busy ? choices_.up_to(11) : 0;
    if (memory().busy && kind < 4) {
      add(EndProcesses{});
    } else if (kind < 7 && unknown) {
      reconcile(*unknown);
    } else if (kind < 10) {
      note_again();
    } else {
      add(choices_.one_in(2) ? Operation(Reload{}) : Operation(Status{}));
    }
    return true;
  }

  /// Sometimes does other than try a repeatable effect again. Returns whether it did anything.
  bool give_up_on_ensure() {
    const std::string* unknown = memory().first_unknown(true);
    if (!unknown || !memory().effect(*unknown)->repeatable) return false;
    if (memory().finished || !choices_.one_in(2)) return false;
    const auto kind = choices_.up_to(3);
    if (kind == 0) {
      note(*unknown, false);
    } else if (kind == 1) {
      swap_verbs();
    } else {
      add(Complete{*unknown});
      start(bound_);
    }
    return true;
  }

  void act() {
    using Action = void (Operator::*)();
    constexpr auto actions = std::to_array<Action>({
        &Operator::resume,
        &Operator::resume,
        &Operator::resume,
        &Operator::resume,
        &Operator::amend,
        &Operator::amend,
        &Operator::amend,
        &Operator::swap_verbs,
        &Operator::excuse,
        &Operator::note_ahead,
        &Operator::note_ahead,
        &Operator::note_ahead,
        &Operator::note_ahead,
        &Operator::note_again,
        &Operator::paste_late,
        &Operator::correct,
        &Operator::look,
        &Operator::look,
    });
    (this->*choices_.pick(actions))();
  }

  void start(Run run) {
    run.folder = memory().folder;
    if (choices_.one_in(memory().finished ? 5 : 10)) run.folder = run.folder.empty() ? "other" : "";
    run.acknowledge = choices_.one_in(memory().pending_corrections > 0 ? 2 : 16);
    const auto next_ending = [&](const Statement& statement) -> const Ending* {
      if (choices_.exhausted() || run.endings.size() == most_endings) return nullptr;
      return &run.endings.emplace_back(draw_ending(choices_, statement));
    };
    run_flow(memory(), run, next_ending, ignored_);
    if (memory().program == Program(run)) bound_ = {.bodies = run.bodies, .set = run.set};
    operations_.emplace_back(std::move(run));
    if (choices_.one_in(8)) add(Status{});
    if (!memory().program && choices_.up_to(3) > 0) bound_ = draw_program(choices_);
  }

  void resume() {
    if (memory().finished && choices_.one_in(2)) {
      amend();
      return;
    }
    Run run = bound_;
    run.amend = choices_.one_in(8);
    start(std::move(run));
  }

  void amend() {
    Spot spot;
    draw_path(choices_, bound_, spot);
    amend_at(spot);
  }

  void amend_at(Spot spot) {
    Run run = bound_;
    edit_program(choices_, run, spot);
    if (choices_.one_in(6)) edit_program(choices_, run, spot);
    run.amend = !choices_.one_in(10);
    start(std::move(run));
  }

  /// Makes each `ensure` an `exec`, or the reverse.
  void swap_verbs() {
    const Verb verb =
        memory().first_unknown(true) || choices_.one_in(2) ? Verb::Exec : Verb::Ensure;
    Run run = bound_;
    for (Body& body : run.bodies) {
      for (Statement& statement : body) {
        if (has_effect(statement.verb)) statement.verb = verb;
      }
    }
    run.amend = true;
    start(std::move(run));
  }

  /// Adds a command twice that mentions what it lacks, and usually notes the first as finished.
  void excuse() {
    Run run = bound_;
    Body& entry = run.bodies.front();
    std::size_t calls = 0;
    for (const Statement& statement : entry) calls += calls_in(statement.verb);
    note(part_at(0, calls), !choices_.one_in(3));
    const char* command = choices_.one_in(2) ? "log $PLUMBLINE_ITEM" : "log $PLUMBLINE_VAR_b";
    entry.insert(entry.end(), 2, {.command = command});
    run.amend = true;
    start(std::move(run));
  }

  void reconcile(const std::string& reference) {
    NoteEffect note{reference, choices_.pick(std::span(effect_kinds).first(2)), true};
    const std::uint32_t attempts = memory().effect(reference)->attempts;
    const auto form = choices_.up_to(9);
    if (form >= 2 && form < 7) note.attempt = attempts;
    if (form == 7) note.attempt = attempts > 0 && choices_.one_in(2) ? attempts - 1 : attempts + 1;
    if (form > 7) note.if_unknown = false;
    pasted_.push_back(note);
    add(std::move(note));
  }

  /// Gives an earlier note again, or its opposite.
  void paste_late() {
    NoteEffect note = pasted_.empty() ? NoteEffect{"b0:0"} : choices_.pick(pasted_);
    note.if_unknown = true;
    if (choices_.one_in(2)) note.kind = choices_.pick(effect_kinds);
    add(std::move(note));
  }

  void note(std::string reference, bool finishes) {
    if (choices_.one_in(3)) {
      add(Complete{std::move(reference)});
    } else {
      add(NoteEffect{std::move(reference), finishes ? Kind::Applied : choices_.pick(effect_kinds)});
    }
  }

  /// The third rule of CHECKPOINT-31 needs such a note and then an edit near it.
  void note_ahead() {
    Spot spot;
    std::string path = draw_path(choices_, bound_, spot);
    for (int tries = 0; tries < 4; ++tries) {
      const Statement& statement = bound_.bodies[spot.body][spot.index];
      const bool is_ahead = has_effect(statement.verb) && !memory().completed.contains(path);
      if (is_ahead && (tries > 1 || statement.command.contains("_VAR_"))) break;
      path = draw_path(choices_, bound_, spot);
    }
    if (choices_.one_in(5)) path = misspell(choices_, std::move(path));
    note(std::move(path), !choices_.one_in(4));
    if (choices_.one_in(3)) add(Status{});
    if (choices_.up_to(2) > 0) amend_at(spot);
  }

  /// The latest effect is usually that of the step at which the run stopped.
  void note_again() {
    const auto& references = memory().effect_order;
    if (references.empty()) {
      look();
    } else {
      note(choices_.one_in(3) ? choices_.pick(references) : references.back(), false);
    }
  }

  void correct() { add(Correct{}); }

  void look() {
    add(choices_.pick(std::array<Operation, 5>{Status{}, Reload{}, Status{}, Show{}, Status{}}));
  }

  Choices& choices_;
  /// The bodies and settings to which the run is bound, or will be.
  Run bound_;
  Model model_;
  Notes ignored_;
  std::vector<NoteEffect> pasted_;
  std::vector<Operation> operations_;
};

}  // namespace
}  // namespace durable

std::vector<durable::Operation> Durable::generate(Choices& choices) {
  return durable::Operator(choices).play();
}

}  // namespace plumbline::oracles
