// A case's program, as a tree of statements that is never compiled to calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "durable/wire/cases.h"

namespace plumbline::oracles::durable {

using cases::durable::Run;
using cases::durable::Statement;
using Verb = Statement::Verb;
using Body = std::vector<Statement>;
using Variables = std::map<std::string, std::uint64_t, std::less<>>;

constexpr bool has_effect(Verb verb) { return verb == Verb::Exec || verb == Verb::Ensure; }
constexpr bool is_probe(Verb verb) { return verb == Verb::If || verb == Verb::While; }
constexpr bool has_command(Verb verb) { return verb != Verb::Add && verb != Verb::Repeat; }
constexpr bool enters_body(Verb verb) { return !has_effect(verb) && verb != Verb::Add; }
constexpr std::size_t calls_in(Verb verb) { return has_effect(verb) ? 1 : 2; }

/// Two are equal just if they have one digest (CHECKPOINT-24).
struct Program {
  explicit Program(const Run& run);

  /// With the empty last body, and with unused fields blank.
  std::vector<Body> bodies;
  /// Each variable that a call or a setting names.
  Variables starts;

  bool operator==(const Program&) const = default;
};

/// The `LABEL:CALL` of a path.
[[nodiscard]] std::string part_at(std::size_t body, std::size_t call);

/// The `exec` or `ensure` that is the program's place for `path`, or null.
[[nodiscard]] const Statement* place_of(const Program& program, std::string_view path);

}  // namespace plumbline::oracles::durable
