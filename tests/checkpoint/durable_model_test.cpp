// Generated flows, stopped, corrected, changed and resumed, against a model that walks their tree.
#include <sqlite3.h>

#include "checkpoint/host/durable.h"
#include "support.h"
#include "support/disk.h"
#include "support/property.h"

namespace plumbline::checkpoint {
namespace {

using oracles::Choices;
using oracles::Notes;
using std::to_string;

/// All but `Exec` are two calls. A branch or a loop enters the next body.
enum class Statement : std::uint8_t { Exec, Count, If, Repeat, While };
using Tree = std::array<std::vector<Statement>, 3>;

/// At most 48 effects, since no loop makes more than two passes.
Tree draw_tree(Choices& choices) {
  Tree tree;
  for (std::size_t body = 0; body < tree.size(); ++body) {
    for (auto left = 1 + choices.up_to(body == 0 ? 2 : 1); left > 0; --left) {
      const auto kind = choices.up_to(body + 1 == tree.size() ? 2 : 5);
      tree[body].push_back(static_cast<Statement>(kind == 0 ? 0 : kind - 1));
    }
  }
  return tree;
}

/// What CHECKPOINT-24 counts as another program.
enum class Change : std::uint8_t { None, Label, Variable, Command, Call, Start };

std::string listing_of(const Tree& tree, const std::string& script, Change change, bool restyled) {
  const std::string label = change == Change::Label ? "B" : "b";
  const std::string variable = change == Change::Variable ? " N" : " n";
  const std::string command = (change == Change::Command ? " \".  " : " \". ") + script + '"';
  const std::string end = restyled ? "\t# note\r\n  " : "; ";
  std::string text;
  const auto add = [&](std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) text += word;
  };
  for (std::size_t body = 0; body < tree.size(); ++body) {
    const std::string next = label + to_string(body + 1);
    add({"\n", label, to_string(body), ": "});
    for (const Statement statement : tree[body]) {
      switch (statement) {
        case Statement::Exec:
          add({restyled ? "EXEC" : "exec", command});
          break;
        case Statement::Count:
          add({"number 1", end, "var_change", variable});
          break;
        case Statement::If:
          add({"probe", command, end, "if ", next});
          break;
        case Statement::Repeat:
          add({"number 2", end, "repeat ", next});
          break;
        case Statement::While:
          add({"probe", command, end, "while ", next});
          break;
      }
      text += end;
    }
  }
  // No run reaches this body, and it is part of the program all the same.
  add({"\nspare: var_get", variable, end, "exec", command, end,
       change == Change::Call ? "abs" : "neg"});
  return text;
}

/// It chooses how each command ends as it comes to it, and writes a script that ends them so.
class DurableModel {
 public:
  DurableModel(const Tree& tree, Choices& choices, Notes& notes)
      : tree_(tree), choices_(choices), notes_(notes) {}

  /// The name of the code that stops this run, or "finished".
  std::string_view run(Change change, bool acknowledge) {
    endings.clear();
    asked_ = counted_ = 0;
    if (change != Change::None) return "ProgramChanged";
    for (const auto& [step, kind] : effects) {
      if (kind == Effect::Kind::Unknown) return "EffectUnknown";
    }
    if (acknowledge && pending > 0) notes_.reach("corrections acknowledged");
    if (acknowledge) pending = 0;
    stop_ = {};
    walk(0, "");
    return stop_.empty() ? "finished" : stop_;
  }

  std::map<std::string, Effect::Kind> effects;
  std::vector<std::string> steps;
  std::size_t pending = 0;
  std::vector<std::string> log;
  std::string endings;

 private:
  void walk(std::size_t body, const std::string& above) {
    std::size_t call = 0;
    for (const Statement statement : tree_.at(body)) {
      const std::string first = above + "b" + to_string(body) + ":" + to_string(call++);
      if (statement == Statement::Exec) {
        exec(first);
        continue;
      }
      const std::string second = above + "b" + to_string(body) + ":" + to_string(call++);
      if (statement == Statement::Count) {
        ++counted_;
      } else if (statement != Statement::If) {
        loop(statement, body + 1, first, second);
      } else if (probe(first, true)) {
        walk(body + 1, second + "/");
      }
    }
  }

  void loop(Statement kind, std::size_t body, const std::string& condition,
            const std::string& call) {
    for (int passes = 0;; ++passes) {
      const std::string test = passes == 0 ? condition : condition + "@" + to_string(passes);
      if (!(kind == Statement::While ? probe(test, passes < 2) : passes < 2)) return;
      walk(body, call + "@" + to_string(passes + 1) + "/");
    }
  }

  /// False if a correction stops the run instead.
  bool launch(const std::string& step, int status) {
    if (pending > 0) {
      stop_ = "CorrectionPending";
      return false;
    }
    log.push_back(step + " " + to_string(counted_));
    endings += step + ") exit " + to_string(status) + ";;\n";
    return true;
  }

  void exec(const std::string& step) {
    if (!stop_.empty()) return;
    if (std::ranges::count(steps, step) > 0) {
      notes_.reach("step skipped");
      return;
    }
    if (effects.contains(step) && effects[step] == Effect::Kind::Applied) {
      notes_.reach("reconciled as applied");
      steps.push_back(step);
      return;
    }
    const int status = choices_.pick(std::array{0, 0, 0, 0, 75, 1, 127});
    if (!launch(step, status)) return;
    if (status == 0) {
      effects[step] = Effect::Kind::Applied;
      steps.push_back(step);
    } else {
      effects[step] = status == 75 ? Effect::Kind::NotApplied : Effect::Kind::Unknown;
      stop_ = status == 75 ? "EffectNotApplied" : "EffectUnknown";
    }
  }

  bool probe(const std::string& step, bool may_hold) {
    if (!stop_.empty()) return false;
    if (asked_ < answers_.size()) {
      notes_.reach("answer replayed");
    } else {
      const int status = may_hold ? choices_.pick(std::array{1, 0, 0, 0, 75}) : 1;
      if (!launch(step, status)) return false;
      answers_.push_back(status == 0);
    }
    return answers_[asked_++];
  }

  const Tree& tree_;
  Choices& choices_;
  Notes& notes_;
  std::vector<bool> answers_;
  std::size_t asked_ = 0;
  std::size_t counted_ = 0;
  std::string_view stop_;
};

/// What an operator may do between runs, to the store and the model alike.
Result<> meddle(Checkpoint& stored, DurableModel& model, Choices& choices) {
  if (choices.one_in(3)) {
    ++model.pending;
    must(stored.correct(Correction::Kind::Refusal, "No e-mail"));
  }
  for (auto& [step, kind] : model.effects) {
    if (kind == Effect::Kind::Unknown ? choices.one_in(4) : !choices.one_in(8)) continue;
    kind = choices.pick(std::array{Effect::Kind::Applied, Effect::Kind::NotApplied});
    must(stored.observe_effect(step, kind));
  }
  return {};
}

std::string_view run_for_real(Store& store, const std::string& text, Change change,
                              bool acknowledge) {
  const flow::Listing listing = must(flow::parse_listing(text, host::durable_vocabulary));
  flow::Memory memory{listing.constants};
  memory.variables[0] = change == Change::Start ? 1 : 0;
  host::Journal journal(store, "demo");
  const auto started = journal.start(host::digest_of(listing, memory), acknowledge, {});
  if (!started) return name(started.error().code);
  const auto outcome = host::run_durably(listing, memory, journal);
  return outcome.fault ? name(outcome.fault->code) : "finished";
}

bool remembers(const Run& run, const DurableModel& model) {
  std::map<std::string, Effect::Kind> effects;
  for (const Effect& effect : run.checkpoint.effects()) effects[effect.reference] = effect.kind;
  return effects == model.effects && std::ranges::equal(run.checkpoint.steps(), model.steps) &&
         run.checkpoint.corrections().size() - run.flow->acknowledged == model.pending;
}

std::string history_against_the_model(Choices& choices, Notes& notes) {
  Workplace here;
  Store store = must(Store::open(here / "runs.db"));
  const Tree tree = draw_tree(choices);
  DurableModel model(tree, choices, notes);
  std::string story;
  for (int attempt = 0; attempt < 6; ++attempt) {
    must(store.update("demo", [&](Run& run) { return meddle(run.checkpoint, model, choices); }));
    const auto change =
        static_cast<Change>(attempt > 0 && choices.one_in(4) ? 1 + choices.up_to(4) : 0);
    const bool acknowledge = choices.one_in(2);
    const std::string text = listing_of(tree, here / "command", change, choices.one_in(2));
    const std::string_view expected = model.run(change, acknowledge);
    notes.reach(expected);
    here.write("command", "echo $PLUMBLINE_STEP $PLUMBLINE_VAR_n >>" + here / "log" +
                              "\ncase $PLUMBLINE_STEP in\n" + model.endings + "esac");
    const std::string_view actual = run_for_real(store, text, change, acknowledge);
    story += testing::PrintToString(std::tuple(text, acknowledge, expected, actual)) + "\n";
    if (actual != expected) return story + "it ended in another way than the model";
    if (here.log() != model.log) {
      return story +
             "it ran other commands: " + testing::PrintToString(std::pair(model.log, here.log()));
    }
    if (!remembers(must(store.load("demo")).value(), model)) return story + "it stored another run";
  }
  return {};
}

TEST(Resume, GeneratedHistoriesRunTheCommandsThatTheModelDoes) {
  covers("CHECKPOINT-19", "CHECKPOINT-20", "CHECKPOINT-21", "CHECKPOINT-22", "CHECKPOINT-23",
         "CHECKPOINT-24", "CHECKPOINT-25");
  // Nothing is killed here, so syncing would only slow the cases.
  const support::Disk disk([](support::Disk::Call kind, const auto& proceed) {
    return kind == support::Disk::Call::Sync ? SQLITE_OK : proceed();
  });
  const std::vector<std::string_view> classes = {"finished",
                                                 "ProgramChanged",
                                                 "CorrectionPending",
                                                 "corrections acknowledged",
                                                 "EffectUnknown",
                                                 "step skipped",
                                                 "answer replayed",
                                                 "EffectNotApplied",
                                                 "reconciled as applied"};
  support::for_all({"checkpoint", std::span(classes).first(support::by_profile(7, 9, 9)),
                    support::by_profile(45, 120, 500)},
                   history_against_the_model);
}

}  // namespace
}  // namespace plumbline::checkpoint
