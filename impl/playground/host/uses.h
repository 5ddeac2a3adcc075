// Internal. What a value in a syntax tree is given to: a name, a message, a call or a function's
// result (PLAYGROUND-16 and 24).
//
// The grammars name their nodes differently, but no name means two things, so one set of rules
// serves them all.
//
// A name is that of a variable, an attribute, a key, a class field, an enum member, a keyword
// argument, a default or a JSX attribute. Of `a.b` or `a["b"]`, only `b` counts. Parentheses, `as`,
// `satisfies` and a template's tag are looked through, as are `dedent`, `cleandoc`, and the methods
// `format`, `strip`, `trim` and their one-sided forms. A project's own word also counts in the name
// of a function that returns the literal, or that is passed one of two or more words.
//
// A use is followed through a list, a condition, `or`, `??`, `%`, `+=`, a variable or a helper
// function, for at most 64 levels of syntax. Only a name's first 256 bytes count.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "playground/host/syntax.h"
#include "playground/host/wording.h"

namespace plumbline::host {

struct Use {
  Sign sign = Sign::None;
  /// What it is bound to, in lower case. It may be empty.
  std::string name{};
  /// That name is a variable's, so where the variable is used may say more.
  bool is_a_variable = false;
  /// The nearest name that it is given to, in its own case, which shows where the words start.
  std::string_view name_as_written{};
};

/// Each call is about the last node of a lineage. The text and the words must outlive it.
class Uses {
 public:
  Uses(std::string_view text, std::span<const std::string> own_words, bool is_a_file_of_prompts)
      : text_(text), own_words_(own_words), is_a_file_of_prompts_(is_a_file_of_prompts) {}

  /// Whether it is given straight to a name with "prompt" in it, which makes any literal a prompt.
  [[nodiscard]] bool is_named_prompt(syntax::Lineage lineage) const;

  /// What its surroundings suggest, if it has this text.
  [[nodiscard]] Use use_of(syntax::Lineage lineage, const Prose& prose);

  /// The same for a variable that holds this text, going only by where it is used.
  [[nodiscard]] bool is_used_as_a_prompt(syntax::Lineage lineage, const Prose& prose);

  /// False for a key, a subscript, a type or a chat message's role.
  [[nodiscard]] bool can_be_marked(syntax::Lineage lineage) const;

  /// The last part of a name, without any quotes. Empty if it is no name.
  [[nodiscard]] std::string_view name_of(TSNode target) const;

 private:
  struct Climb;

  [[nodiscard]] bool passes_on(syntax::Lineage lineage) const;
  [[nodiscard]] bool is_among_prompts(syntax::Lineage lineage) const;
  [[nodiscard]] Use returned_from(syntax::Lineage lineage, const Prose& prose) const;
  [[nodiscard]] Use passed_to(TSNode call, TSNode argument, const Prose& prose) const;
  std::optional<Use> bound_to(std::string_view name, syntax::Lineage binding, Climb& climb);
  std::optional<Use> step(syntax::Lineage lineage, Climb& climb);
  Use climb_from(syntax::Lineage lineage, Climb& climb);
  bool is_a_message(TSNode members);

  std::string_view text_;
  std::span<const std::string> own_words_;
  bool is_a_file_of_prompts_;
  /// By node, since each member of a large object may ask.
  std::map<const void*, bool> is_a_message_;
};

}  // namespace plumbline::host
