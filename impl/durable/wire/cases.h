// Internal. The operations and answers of the durable component, as in spec/durable.md, "Cases".
// They share no type with the core, so that a model can use them and stay independent.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace durable {

struct Done;
struct Ran;
struct Standing;
struct Shown;

/// Whether it is one or more of the letters a to z.
[[nodiscard]] bool is_variable(std::string_view name);
/// Whether it is printable ASCII.
[[nodiscard]] bool is_command(std::string_view text);

struct Statement {
  static constexpr About about{"statement", "One or two calls. Unused fields mean nothing."};
  enum class Verb : std::uint8_t { Exec, Ensure, Add, If, While, Repeat, Each };
  Verb verb = Verb::Exec;
  std::string command{};
  std::string variable{};
  std::uint8_t number = 0;
  void fields(auto f) {
    f.required("verb", verb).brief("command", command).brief("variable", variable);
    f.brief("number", number);
    f.require(is_command(command), "expected a command in printable ASCII");
    f.require(is_variable(variable) || (variable.empty() && verb != Verb::Add),
              "expected a variable's name in the letters a to z");
  }
  bool operator==(const Statement&) const = default;
};
constexpr auto names_of(Statement::Verb /*any*/) {
  return names("exec", "ensure", "add", "if", "while", "repeat", "each");
}

struct Setting {
  static constexpr About about{"setting", "A `--set`. Of two with one name, the later counts."};
  std::string name;
  std::uint8_t value = 0;
  void fields(auto f) {
    f.required("name", name).required("value", value);
    f.require(is_variable(name), "expected a variable's name in the letters a to z");
  }
  bool operator==(const Setting&) const = default;
};

struct Ending {
  static constexpr About about{"ending", "What becomes of one command."};
  enum class How : std::uint8_t { Exits, OwnExit, Signalled, NotStarted };
  enum class Fault : std::uint8_t { None, IntentFails, Killed, OutcomeFails };
  std::uint8_t status = 0;
  std::string output{};
  How how = How::Exits;
  bool lingers = false;
  Fault fault = Fault::None;
  void fields(auto f) {
    f.brief("status", status).brief("output", output).brief("how", how);
    f.brief("lingers", lingers).brief("fault", fault);
  }
  bool operator==(const Ending&) const = default;
};
constexpr auto names_of(Ending::How /*any*/) {
  return names("exits", "own_exit", "signalled", "not_started");
}
constexpr auto names_of(Ending::Fault /*any*/) {
  return names("none", "intent_fails", "killed", "outcome_fails");
}

struct Run {
  static constexpr About about{"run", "One `flow run`."};
  using Answer = Ran;
  std::vector<std::vector<Statement>> bodies;
  std::vector<Setting> set{};
  /// Any name. Two are one folder if they are equal.
  std::string folder{};
  bool amend = false;
  bool acknowledge = false;
  std::vector<Ending> endings{};
  void fields(auto f) {
    f.required("bodies", bodies).brief("set", set).brief("folder", folder).brief("amend", amend);
    f.brief("acknowledge", acknowledge).brief("endings", endings);
    f.require(bodies.size() <= 16 && is_command(folder),
              "expected at most 16 bodies, and a folder in printable ASCII");
  }
  bool operator==(const Run&) const = default;
};

struct EndProcesses {
  static constexpr About about{"end_processes", "Every process that commands left running ends."};
  using Answer = Done;
  bool operator==(const EndProcesses&) const = default;
};

enum class Kind : std::uint8_t { NotApplied, Applied, Unknown };
constexpr auto names_of(Kind /*any*/) { return names("NotApplied", "Applied", "Unknown"); }

struct NoteEffect {
  static constexpr About about{"effect", "`checkpoint effect`, by no process of a command."};
  using Answer = Done;
  std::string reference;
  Kind kind = Kind::NotApplied;
  bool if_unknown = false;
  /// It means nothing without `if_unknown`.
  std::optional<std::uint32_t> attempt{};
  void fields(auto f) {
    f.required("reference", reference).required("kind", kind).brief("if_unknown", if_unknown);
    f.brief("attempt", attempt);
    f.require(!reference.empty(), "expected a reference");
  }
  bool operator==(const NoteEffect&) const = default;
};

struct Complete {
  static constexpr About about{"complete", "`checkpoint complete`."};
  using Answer = Done;
  std::string step;
  void fields(auto f) { f.required("step", step).require(!step.empty(), "expected a step"); }
  bool operator==(const Complete&) const = default;
};

struct Correct {
  static constexpr About about{"correct", "`checkpoint correct`, with any text."};
  using Answer = Done;
  bool operator==(const Correct&) const = default;
};

struct Reload {
  static constexpr About about{"reload", "Exports the run, and imports it over itself."};
  using Answer = Done;
  bool operator==(const Reload&) const = default;
};

struct Status {
  static constexpr About about{"status", "`flow status`."};
  using Answer = Standing;
  bool operator==(const Status&) const = default;
};

struct Show {
  static constexpr About about{"show", "Asks for the run's steps and effects."};
  using Answer = Shown;
  bool operator==(const Show&) const = default;
};

struct Done {
  static constexpr About about{"empty_answer",
                               "Answers any operation that succeeds and has no other answer."};
  bool operator==(const Done&) const = default;
};

struct Refused {
  static constexpr About about{"refusal", "Answers a refused operation, which changes nothing."};
  static constexpr std::string_view marker = "error";
  std::string code;
  void fields(auto f) { f.refusal(code, {.rule = R"({"enum": ["UnknownName", "RunBusy"]})"}); }
  bool operator==(const Refused&) const = default;
};

struct Started {
  static constexpr About about{"started", "A command that was started, and its environment."};
  std::string step;
  std::string command;
  std::string item{};
  std::vector<std::string> variables{};
  void fields(auto f) {
    f.required("step", step).required("command", command).brief("item", item);
    f.brief("variables", variables);
  }
  bool operator==(const Started&) const = default;
};

struct Ran {
  static constexpr About about{"run_answer", "Answers `run`, even if that is refused."};
  std::string outcome;
  std::vector<Started> started{};
  void fields(auto f) { f.required("outcome", outcome).brief("started", started); }
  bool operator==(const Ran&) const = default;
};

struct Standing {
  static constexpr About about{"status_answer", "Answers `status`."};
  std::string state;
  std::uint32_t done = 0;
  std::optional<std::uint32_t> total{};
  std::string step{};
  std::string item{};
  std::string reference{};
  std::uint32_t attempt = 0;
  std::uint32_t corrections = 0;
  void fields(auto f) {
    f.required("state", state).required("done", done).brief("total", total).brief("step", step);
    f.brief("item", item).brief("reference", reference).brief("attempt", attempt);
    f.brief("corrections", corrections);
  }
  bool operator==(const Standing&) const = default;
};

struct Effect {
  static constexpr About about{"noted_effect", "An effect of the run."};
  std::string reference;
  Kind kind = Kind::NotApplied;
  void fields(auto f) { f.required("reference", reference).required("kind", kind); }
  bool operator==(const Effect&) const = default;
};

struct Shown {
  static constexpr About about{"show_answer",
                               "Answers `show`. Lists are in order of first addition."};
  std::vector<std::string> steps;
  std::vector<Effect> effects;
  void fields(auto f) { f.optional("steps", steps).optional("effects", effects); }
  bool operator==(const Shown&) const = default;
};

using Operation =
    std::variant<Run, EndProcesses, NoteEffect, Complete, Correct, Reload, Status, Show>;
using Answer = std::variant<Done, Refused, Ran, Standing, Shown>;

}  // namespace durable

extern template struct Forms<durable::Operation, durable::Answer>;

struct Durable : Forms<durable::Operation, durable::Answer> {
  static constexpr std::string_view name = "durable";
  /// The ids of its requirements start with this name.
  static constexpr std::string_view cited_as = "checkpoint";
};

}  // namespace plumbline::cases
