// Generated flows, stopped, edited and amended, against a model written from the spec alone.
#include <sqlite3.h>

#include "store/schema.h"
#include "support.h"
#include "support/disk.h"

namespace plumbline::checkpoint::amending {
namespace {

using oracles::Choices;
using std::to_string;

/// All but `Exec` and `Ensure` are two calls. `If` and `Repeat` enter the next body.
enum class Kind : std::uint8_t { Exec, Ensure, Count, If, Repeat };
struct Statement {
  Kind kind;
  std::uint64_t number;  // A command's tag, an amount to add, or a count of passes.
  std::string variable;  // The one that it counts in, or that its command mentions.
};
struct Body {
  std::string label;
  std::vector<Statement> statements;
};
using Tree = std::array<Body, 3>;

Statement draw_statement(Choices& choices, std::size_t body) {
  const auto kind = std::min<std::uint64_t>(choices.up_to(body == 2 ? 2 : 5), 4);
  return {static_cast<Kind>(kind), 1 + choices.up_to(1), choices.one_in(3) ? "m" : "n"};
}

Tree draw_tree(Choices& choices) {
  Tree tree{Body{"b0", {}}, Body{"b1", {}}, Body{"b2", {}}};
  for (std::size_t body = 0; body < tree.size(); ++body) {
    for (auto left = (body == 0 ? 3 : 1) + choices.up_to(1); left > 0; --left) {
      tree[body].statements.push_back(draw_statement(choices, body));
    }
  }
  return tree;
}

void edit(Tree& tree, Choices& choices) {
  const std::size_t body = choices.up_to(2);
  auto& list = tree[body].statements;
  const auto how = choices.up_to(9);
  // Appending is common, since it moves no path and so lets the other rules decide.
  if (how < 2 || list.empty()) return list.push_back(draw_statement(choices, body));
  if (how == 2) return list.push_back({Kind::Count, choices.up_to(1), "m"});
  const auto at = list.begin() + static_cast<std::ptrdiff_t>(choices.up_to(list.size() - 1));
  if (how == 3) list.insert(at, draw_statement(choices, body));
  if (how == 4) list.erase(at);
  if (how == 5) *at = draw_statement(choices, body);
  if (how == 6) tree[body].label += 'x';
  const bool swaps = how == 7 && at->kind <= Kind::Ensure;
  if (swaps) at->kind = at->kind == Kind::Exec ? Kind::Ensure : Kind::Exec;
  if (how >= 7 && !swaps) at->number = (at->number + 1 + choices.up_to(1)) % 3;
}

std::string calls_of(const Statement& it, const std::string& next, const std::string& script) {
  const std::string number = to_string(it.number);
  const std::string command =
      "\"tag=" + number + " seen=$PLUMBLINE_VAR_" + it.variable + "; . " + script + '"';
  if (it.kind == Kind::Count) return "number " + number + "; var_change " + it.variable;
  if (it.kind == Kind::Repeat) return "number " + number + "; repeat " + next;
  if (it.kind == Kind::If) return "probe " + command + "; if " + next;
  return (it.kind == Kind::Exec ? "exec " : "ensure ") + command;
}

std::string listing_of(const Tree& tree, const std::string& script) {
  std::string text;
  for (std::size_t body = 0; body < tree.size(); ++body) {
    text += tree[body].label + ":\n";
    for (const Statement& statement : tree[body].statements) {
      text += calls_of(statement, tree[(body + 1) % tree.size()].label, script) + "\n";
    }
  }
  return text;
}

using Finished = std::map<std::string, bool>;  // By path, with a probe's answer.
struct Step {
  std::string path;
  bool finished;
  Kind kind;
  std::tuple<bool, std::uint64_t, std::string> command;  // Whether it probes, and its text's parts.
  std::map<std::string, std::uint64_t> variables;        // Without those that count as absent.
};

/// A program's steps, up to the first probe with no answer, past which nothing can be known.
struct Replay {
  Replay(const Tree& program, const Finished& done) : tree(program), finished(done) {
    for (const Body& body : tree) {
      for (const Statement& it : body.statements) {
        if (it.kind == Kind::Count) variables[it.variable] = 0;
      }
    }
    walk(0, "");
  }

  void walk(std::size_t body, const std::string& above) {
    std::size_t call = 0;
    const auto next_path = [&] { return above + tree.at(body).label + ":" + to_string(call++); };
    for (const Statement& it : tree.at(body).statements) {
      if (cut) return;
      const std::string first = next_path();
      if (it.kind != Kind::Count && it.kind != Kind::Repeat) add(first, it);
      if (it.kind <= Kind::Ensure) continue;
      const std::string second = next_path();
      if (it.kind == Kind::Count) variables[it.variable] += it.number;
      for (std::uint64_t pass = 1; it.kind == Kind::Repeat && pass <= it.number; ++pass) {
        walk(body + 1, second + "@" + to_string(pass) + "/");
      }
      if (it.kind == Kind::If && !cut && finished.at(first)) walk(body + 1, second + "/");
    }
  }

  void add(const std::string& path, const Statement& it) {
    auto kept = variables;
    std::erase_if(kept, [&](const auto& v) { return v.second == 0 && v.first != it.variable; });
    const std::tuple command(it.kind == Kind::If, it.number, it.variable);
    steps.push_back({path, finished.contains(path), it.kind, command, kept});
    cut = it.kind == Kind::If && !steps.back().finished;
  }

  const Tree& tree;
  const Finished& finished;
  std::vector<Step> steps;
  std::map<std::string, std::uint64_t> variables;
  bool cut = false;
};

/// The first finished step that `after` would not replay, or nothing if it may be accepted.
std::string first_lost(const Replay& before, const Replay& after, oracles::Notes& notes) {
  std::set<std::string_view> seen{"accepted"};
  for (const Step& old : before.steps) {
    if (!old.finished) continue;
    const auto refused = [&](std::string_view why) { return notes.reach(why), old.path; };
    const auto now = std::ranges::find(after.steps, old.path, &Step::path);
    if (now == after.steps.end()) return refused(after.cut ? "new probe" : "other path");
    if (now->command != old.command) return refused("other command");
    if (now->variables != old.variables) return refused("other variables");
    if (now->kind != old.kind) seen.insert("verbs swapped");
    if (std::ranges::find(after.steps, false, &Step::finished) < now) seen.insert("new exec first");
    if (after.variables.size() > before.variables.size()) seen.insert("variable gained");
  }
  notes.classes.merge(seen);
  return {};
}

/// The model of a run, and the store that is held to it. A method returns its objection.
struct Trial {
  /// Runs a program that must be accepted. After `budget` commands, the next step exits 75.
  std::string go_on(const Tree& tree, bool amend, std::uint64_t budget, Choices& choices) {
    std::string endings;
    int status = 0;
    for (std::uint64_t made = 0; status != 75; ++made) {
      const auto steps = Replay(tree, finished).steps;
      const auto step = std::ranges::find(steps, false, &Step::finished);
      if (step == steps.end()) break;
      status = made < budget ? 0 : 75;
      if (step->kind == Kind::If) status = choices.one_in(4) ? 1 : 0;
      if (status != 75) finished[step->path] = status == 0;
      log.push_back(step->path + " " + to_string(std::get<1>(step->command)));
      endings += step->path + ") exit " + to_string(status) + ";;\n";
    }
    here.write("command", "echo $PLUMBLINE_STEP $tag >>" + here / "log" +
                              "\ncase $PLUMBLINE_STEP in\n" + endings + "esac");
    return expect(tree, amend, status == 75 ? "EffectNotApplied" : "finished", "");
  }

  std::string expect(const Tree& tree, bool amend, std::string_view code, const std::string& step) {
    const std::string text = listing_of(tree, here / "command");
    const Result<> outcome = run_flow(database, program_of(text), {.amend = amend});
    const std::string_view actual = outcome ? "finished" : name(outcome.error().code);
    const std::string message = outcome ? "" : outcome.error().message;
    story += (amend ? "\nWith --amend:\n" : "\nWithout --amend:\n") + text;
    const bool named = step.empty() || message.contains("'" + step + "'");
    if (actual == code && named && here.log() == log) return {};
    return story + "expected " + testing::PrintToString(std::tuple(code, step, log)) +
           "\nbut got " + testing::PrintToString(std::tuple(actual, message, here.log()));
  }

  Workplace& here;
  host::Database& database;
  Finished finished;
  std::vector<std::string> log;
  std::string story;
};

std::string edits_against_the_model(Choices& choices, oracles::Notes& notes) {
  Workplace here;
  const auto database = must(host::open_store(here / "runs.db", host::Access::Create));
  Trial trial{.here = here, .database = *database};
  Tree bound = draw_tree(choices);
  std::string objection = trial.go_on(bound, false, 2 + choices.up_to(4), choices);
  // An amended run may stop before steps that are finished, which the next round must still keep.
  for (int round = 0; round < 4 && objection.empty(); ++round) {
    Tree edited = bound;
    for (int left = choices.one_in(3) ? 2 : 1; left > 0; --left) edit(edited, choices);
    if (listing_of(edited, "") == listing_of(bound, "")) continue;
    objection = trial.expect(edited, false, "ProgramChanged", "");
    if (!objection.empty()) break;
    const std::string lost = first_lost({bound, trial.finished}, {edited, trial.finished}, notes);
    if (lost.empty()) bound = edited;
    objection = lost.empty() ? trial.go_on(edited, true, choices.up_to(2), choices)
                             : trial.expect(edited, true, "ProgramChanged", lost);
  }
  // The run is bound to the last program that was accepted, and to none that was refused.
  return objection.empty() ? trial.go_on(bound, false, 1, choices) : objection;
}

TEST(Amend, GeneratedEditsAreAcceptedExactlyWhenTheModelSays) {
  covers("CHECKPOINT-31", "CHECKPOINT-24");
  // Nothing is killed here, so syncing would only slow the cases.
  const support::Disk disk([](support::Disk::Call kind, const auto& proceed) {
    return kind == support::Disk::Call::Sync ? SQLITE_OK : proceed();
  });
  // Commonest first: in two cases of five down to "other path", and one of twelve at the end.
  const std::vector<std::string_view> classes = {
      "accepted",  "other variables", "other command", "other path",
      "new probe", "new exec first",  "verbs swapped", "variable gained"};
  support::for_all({"checkpoint", std::span(classes).first(support::by_profile(4, 7, 8)),
                    support::by_profile(40, 150, 1000)},
                   edits_against_the_model);
}

}  // namespace
}  // namespace plumbline::checkpoint::amending
