// Internal. The operations and answers of the flow component, as in spec/flow.md, "Cases".
//
// These repeat nothing of the core's logic and share none of its types, so that a model can use
// them and stay independent. Codes and causes are the spec's own words.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace flow {

struct Ran;
struct Checked;

enum class Dialect : std::uint8_t { Integer, Mask };
constexpr auto names_of(Dialect /*any*/) { return names("integer", "mask"); }

struct Call {
  std::uint8_t opcode = 0;
  std::array<std::uint8_t, 3> immediates{};
  bool operator==(const Call&) const = default;
};
using Body = std::vector<Call>;

/// A call is a list: its opcode, by its name in the dialect or as a number, then its immediates.
void walk_call(Codec& codec, Call& call, Dialect dialect);

inline constexpr std::string_view mask_names_rule = R"({
    "$comment": "Only the mask dialect has the names `peel` and `clear`.",
    "if": {"required": ["dialect"], "properties": {"dialect": {"const": "mask"}}},
    "else": {"properties": {"bodies": {"items": {"items":
        {"prefixItems": [{"not": {"enum": ["peel", "clear"]}}]}}}}}})";

void program_fields(auto f, Dialect& dialect, std::vector<Body>& bodies) {
  f.brief("dialect", dialect);
  f.required(
      "bodies", bodies,
      {"Body 0 is the entry. A program that is too large (FLOW-1) is answered with `Limit`."},
      each(each([&](Codec& codec, Call& call) { walk_call(codec, call, dialect); })));
}

/// By index. In an answer, only those that are not 0.
using Variables = std::map<std::uint8_t, std::int64_t>;
void by_index(Codec& codec, Variables& variables);

struct Limits {
  static constexpr About about{"limits"};
  std::uint64_t iteration_cap = 100'000;
  std::uint64_t max_depth = 64;
  std::uint64_t max_steps = 100'000'000;
  std::uint64_t max_stack = 65'536;
  void fields(auto f) {
    f.setting("iteration_cap", *this, &Limits::iteration_cap, {"Passes of one loop."});
    f.setting("max_depth", *this, &Limits::max_depth, {"Bodies nested below the entry."});
    f.setting("max_steps", *this, &Limits::max_steps, {"Steps in the run."});
    f.setting("max_stack", *this, &Limits::max_stack, {"Values on the stack."});
  }
  bool operator==(const Limits&) const = default;
};

struct Run {
  static constexpr About about{"run", "Runs a program.", mask_names_rule};
  using Answer = Ran;
  Dialect dialect = Dialect::Integer;
  std::vector<Body> bodies;
  std::vector<std::int64_t> constants;
  Variables variables;
  Limits limits;
  bool trace = false;
  void fields(auto f) {
    program_fields(f, dialect, bodies);
    f.brief("constants", constants, {"The table that `constant` reads."});
    f.brief("variables", variables, {"Starting values. The rest start at 0."}, by_index);
    f.brief("limits", limits);
    f.brief("trace", trace, {"Whether to answer with the observer's events."});
  }
  bool operator==(const Run&) const = default;
};

struct Check {
  static constexpr About about{"check", "Lists a program's problems without running it (FLOW-19).",
                               mask_names_rule};
  using Answer = Checked;
  Dialect dialect = Dialect::Integer;
  std::vector<Body> bodies;
  void fields(auto f) { program_fields(f, dialect, bodies); }
  bool operator==(const Check&) const = default;
};

struct Fault {
  static constexpr About about{"error", "What stopped a run, and where (FLOW-17).", R"({
    "if": {"properties": {"code": {"const": "Dialect"}}},
    "then": {"required": ["cause"],
             "properties": {"body": {"maximum": 255}, "call": {"maximum": 65534}}},
    "else": {"not": {"required": ["cause"]}}})"};
  std::string code;
  std::uint32_t body = 0;
  std::uint32_t call = 0;
  std::string cause;  ///< Empty unless the code is "Dialect".
  void fields(auto f) {
    f.required("code", code, {.rule = R"({"enum": [
        "Limit", "MissingEntryBody", "UnhandledControlFlow", "UncoveredArity", "UnresolvedBody",
        "RecursionDepth", "StackUnderflow", "StackLimit", "IterationCap", "StepBudget",
        "Dialect"]})"});
    f.required("body", body, {.rule = R"({"maximum": 256})"});
    f.required("call", call, {.rule = R"({"maximum": 65535})"});
    f.brief("cause", cause, {.rule = R"({"enum": ["Unsupported", "Overflow", "DivideByZero"]})"});
    f.message();
  }
  bool operator==(const Fault&) const = default;
};

struct Event {
  static constexpr About about{"event", "What the observer saw (FLOW-18)."};
  enum class Kind : std::uint8_t { Call, Branch, Test, Leave };
  Kind kind = Kind::Call;
  std::uint32_t body = 0;
  std::uint32_t call = 0;
  std::uint64_t passes = 0;  ///< 0 unless it is a test.
  bool decision = false;     ///< False unless it is a branch or a test.
  void fields(auto f) {
    f.tag("event", kind);
    f.required("body", body, {.rule = R"({"maximum": 255})"});
    f.required("call", call, {.rule = R"({"maximum": 65534})"});
    if (kind == Kind::Test) f.required("passes", passes, {"The passes made so far."});
    if (kind == Kind::Test) f.required("decision", decision, {"Whether the loop wants another."});
    if (kind == Kind::Branch) f.required("decision", decision, {"The truth of the value popped."});
    f.tolerate("passes");
    f.tolerate("decision");
  }
  bool operator==(const Event&) const = default;
};
constexpr auto names_of(Event::Kind /*any*/) { return names("call", "branch", "test", "leave"); }

struct Ran {
  static constexpr About about{"run_answer", "Answers `run`, as far as it got."};
  Variables variables;
  std::vector<std::int64_t> stack;
  std::vector<std::int64_t> output;
  std::uint64_t steps = 0;
  std::optional<Fault> error;
  std::vector<Event> events;
  void fields(auto f) {
    f.brief("variables", variables,
            {"Those that are not 0.", R"({"additionalProperties": {"not": {"const": "0"}}})"},
            by_index);
    f.brief("stack", stack, {"The top is last."});
    f.brief("output", output);
    f.required("steps", steps);
    f.brief("error", error, {"Only if the run failed."});
    f.brief("events", events, {"Only if it was traced."});
  }
  bool operator==(const Ran&) const = default;
};

struct Checked {
  static constexpr About about{"check_answer", "Answers `check`."};
  std::vector<Fault> problems;
  void fields(auto f) {
    f.optional("problems", problems, {"In order of position.", R"({"items": {"properties": {"code":
        {"not": {"enum": ["IterationCap", "StepBudget", "StackLimit", "Dialect"]}}}}})"});
  }
  bool operator==(const Checked&) const = default;
};

using Operation = std::variant<Run, Check>;
using Answer = std::variant<Ran, Checked>;

}  // namespace flow

extern template struct Forms<flow::Operation, flow::Answer>;

struct Flow : Forms<flow::Operation, flow::Answer> {
  static constexpr std::string_view name = "flow";
};

}  // namespace plumbline::cases
