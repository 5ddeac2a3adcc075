// Generated flows, stopped, corrected, changed and resumed, against a model that walks their tree.
#include <sqlite3.h>

#include "durable/host/rehearsal.h"
#include "store/schema.h"
#include "support.h"
#include "support/disk.h"

namespace plumbline::checkpoint {
namespace {

using oracles::Choices;
using oracles::Notes;
using std::to_string;

/// All but `Exec` and `Ensure` are two calls. A branch or a loop enters the next body.
enum class Statement : std::uint8_t { Exec, Ensure, Count, If, Repeat, While };
using Tree = std::array<std::vector<Statement>, 3>;

/// At most 48 effects, since no loop makes more than two passes.
Tree draw_tree(Choices& choices) {
  Tree tree;
  for (std::size_t body = 0; body < tree.size(); ++body) {
    for (auto left = 1 + choices.up_to(body == 0 ? 2 : 1); left > 0; --left) {
      const auto kind = choices.up_to(body + 1 == tree.size() ? 3 : 6);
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
        case Statement::Ensure:
          add({"ensure", command});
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
      if (kind == Effect::Kind::Unknown && !repeatable.contains(step)) return "EffectUnknown";
    }
    if (acknowledge && pending > 0) notes_.reach("corrections acknowledged");
    if (acknowledge) pending = 0;
    stop_ = {};
    walk(0, "");
    return stop_.empty() ? "finished" : stop_;
  }

  std::map<std::string, Effect::Kind> effects;
  std::set<std::string> repeatable;
  std::vector<std::string> steps;
  std::size_t pending = 0;
  std::vector<std::string> log;
  std::string endings;
  /// The last step that it came to and had not finished.
  std::string last_tried;

 private:
  void walk(std::size_t body, const std::string& above) {
    std::size_t call = 0;
    for (const Statement statement : tree_.at(body)) {
      const std::string first = above + "b" + to_string(body) + ":" + to_string(call++);
      if (statement == Statement::Exec || statement == Statement::Ensure) {
        exec(first, statement == Statement::Ensure);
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
    last_tried = step;
    if (pending > 0) {
      stop_ = "CorrectionPending";
      return false;
    }
    log.push_back(step + " " + to_string(counted_));
    endings += step + ") exit " + to_string(status) + ";;\n";
    return true;
  }

  void exec(const std::string& step, bool is_ensure) {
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
    if (repeatable.erase(step) > 0) notes_.reach("ensure tried again");
    if (is_ensure && status != 0 && status != 75) {
      effects[step] = Effect::Kind::Unknown;
      repeatable.insert(step);
      stop_ = "CommandFailed";
    } else if (status == 0) {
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
      const int status = may_hold ? choices_.pick(std::array{1, 0, 0, 0, 0, 125, 126}) : 1;
      if (!launch(step, status)) return false;
      if (status == 126) {
        notes_.reach("probe with no answer");
        stop_ = "CommandFailed";
        return false;
      }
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
void meddle(host::Database& database, DurableModel& model, Choices& choices) {
  const bool corrects = choices.one_in(3);
  model.pending += corrects ? 1 : 0;
  std::map<std::string, Effect::Kind> noted;
  for (auto& [step, kind] : model.effects) {
    if (kind == Effect::Kind::Unknown ? choices.one_in(4) : !choices.one_in(8)) continue;
    if (model.repeatable.contains(step) && !choices.one_in(4)) continue;
    noted[step] = kind = choices.pick(std::array{Effect::Kind::Applied, Effect::Kind::NotApplied});
    model.repeatable.erase(step);
  }
  const auto correct = [&](Run& run) {
    return corrects ? run.checkpoint.correct(Correction::Kind::Refusal, "No e-mail") : Result<>();
  };
  must(host::OpenRun(database, "demo").update([&](host::History& history) {
    for (const auto& [step, kind] : noted) history.note_effect(step, kind);
    return correct(history.own);
  }));
}

std::string_view run_for_real(host::Database& database, const std::string& text, Change change,
                              bool acknowledge) {
  host::DurableProgram program = program_of(text);
  program.start.variables[0] = change == Change::Start ? 1 : 0;
  const Result<> outcome = run_flow(database, program, {.acknowledge = acknowledge});
  return outcome ? "finished" : name(outcome.error().code);
}

bool remembers(const host::History& history, const DurableModel& model) {
  const auto [steps, effects, unknowns] = history.lists();
  return std::map<std::string, Effect::Kind>(effects.begin(), effects.end()) == model.effects &&
         std::ranges::equal(steps, model.steps) &&
         host::pending_corrections(history).size() == model.pending;
}

/// What `flow status` would say, after a run that ended as `ending`.
bool has_right_status(const host::History& history, const DurableModel& model,
                      std::string_view ending) {
  const auto [done, total, next] =
      host::look_ahead(history, host::DurableProgram::of(history).value(), {});
  const auto is_done = [&](const auto& effect) {
    return effect.second == Effect::Kind::Applied ||
           std::ranges::count(model.steps, effect.first) > 0;
  };
  if (std::cmp_not_equal(done, std::ranges::count_if(model.effects, is_done))) return false;
  if (ending == "finished") return host::is_finished(history) && total == done && !next;
  return !host::is_finished(history) && next && next->path == model.last_tried;
}

std::string history_against_the_model(Choices& choices, Notes& notes) {
  Workplace here;
  const auto database = must(host::open_store(here / "runs.db", host::Access::Create));
  const Tree tree = draw_tree(choices);
  DurableModel model(tree, choices, notes);
  std::string story;
  for (int attempt = 0; attempt < 6; ++attempt) {
    meddle(*database, model, choices);
    const auto change =
        static_cast<Change>(attempt > 0 && choices.one_in(4) ? 1 + choices.up_to(4) : 0);
    const bool acknowledge = choices.one_in(2);
    const std::string text = listing_of(tree, here / "command", change, choices.one_in(2));
    const std::string_view expected = model.run(change, acknowledge);
    notes.reach(expected);
    here.write("command", "echo $PLUMBLINE_STEP $PLUMBLINE_VAR_n >>" + here / "log" +
                              "\ncase $PLUMBLINE_STEP in\n" + model.endings + "esac");
    const std::string_view actual = run_for_real(*database, text, change, acknowledge);
    story += testing::PrintToString(std::tuple(text, acknowledge, expected, actual)) + "\n";
    if (actual != expected) return story + "it ended in another way than the model";
    if (here.log() != model.log) {
      return story +
             "it ran other commands: " + testing::PrintToString(std::pair(model.log, here.log()));
    }
    if (!remembers(demo_in(*database).history(), model)) return story + "it stored another run";
    if (change == Change::None &&
        !has_right_status(demo_in(*database).history(), model, expected)) {
      return story + "its status is wrong";
    }
  }
  return {};
}

TEST(Resume, GeneratedHistoriesRunTheCommandsThatTheModelDoes) {
  covers("CHECKPOINT-19", "CHECKPOINT-20", "CHECKPOINT-21", "CHECKPOINT-22", "CHECKPOINT-23",
         "CHECKPOINT-24", "CHECKPOINT-25", "CHECKPOINT-29", "CHECKPOINT-32", "CHECKPOINT-33");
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
                                                 "reconciled as applied",
                                                 "ensure tried again",
                                                 "probe with no answer"};
  support::for_all({"checkpoint", std::span(classes).first(support::by_profile(7, 9, 11)),
                    support::by_profile(45, 120, 500)},
                   history_against_the_model);
}

}  // namespace
}  // namespace plumbline::checkpoint
