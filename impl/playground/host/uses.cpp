#include "playground/host/uses.h"

#include <algorithm>
#include <array>

#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using namespace syntax;

/// A kind of node that gives a name a value, and the fields that hold the two.
struct Binding {
  std::string_view type;
  std::string_view name;
  std::string_view value;
};

constexpr auto bindings = std::to_array<Binding>({
    {"assignment", "left", "right"},
    {"assignment_expression", "left", "right"},
    {"assignment_pattern", "left", "right"},
    {"default_parameter", "name", "value"},
    {"enum_assignment", "name", "value"},
    {"field_definition", "property", "value"},
    {"keyword_argument", "name", "value"},
    {"named_expression", "name", "value"},
    {"object_assignment_pattern", "left", "right"},
    {"pair", "key", "value"},
    {"public_field_definition", "name", "value"},
    {"required_parameter", "pattern", "value"},
    {"typed_default_parameter", "name", "value"},
    {"variable_declarator", "name", "value"},
});

/// A kind of target that has several parts, and the field that holds its last.
constexpr auto accessors =
    std::to_array<std::array<std::string_view, 2>>({{"attribute", "attribute"},
                                                    {"member_expression", "property"},
                                                    {"subscript", "subscript"},
                                                    {"subscript_expression", "index"}});

/// Methods that leave a prompt the same prompt, in lower case.
constexpr auto tidiers = std::to_array<std::string_view>(
    {"strip", "lstrip", "rstrip", "trim", "trimstart", "trimend", "format"});

/// Keywords that stand for a call's one text.
constexpr auto main_arguments =
    std::to_array<std::string_view>({"content", "input", "message", "template"});

/// No real use is further from its literal, and without a bound deep nesting would be quadratic.
constexpr std::size_t most_steps = 64;

const Binding* binding_of(TSNode node) {
  const auto* binding = std::ranges::find(bindings, type_of(node), &Binding::type);
  return binding == bindings.end() ? nullptr : binding;
}

TSNode parent_in(Lineage lineage, std::size_t up = 1) {
  return lineage.size() > up ? lineage[lineage.size() - 1 - up] : TSNode{};
}

/// What the node's parent gives it to, or null.
TSNode target_of(Lineage lineage) {
  const TSNode parent = parent_in(lineage);
  if (type_of(parent) == "jsx_attribute") return ts_node_child(parent, 0);
  const Binding* binding = binding_of(parent);
  return binding && fills(lineage.back(), parent, binding->value) ? field(parent, binding->name)
                                                                  : TSNode{};
}

/// Whether the parent's value may be the node's, as with either arm of a condition.
bool may_yield(TSNode node, TSNode parent, std::string_view text) {
  if (type_of(parent) == "ternary_expression") return !fills(node, parent, "condition");
  if (type_of(parent) == "conditional_expression") {
    return !ts_node_eq(node, ts_node_named_child(parent, 1));
  }
  // Not the node's type, since the parser may have been given "||" for "&&".
  const TSNode between = field(parent, "operator");
  const std::string_view sign = ts_node_is_null(between) ? "" : source_of(between, text);
  // A term that is no literal, such as `dedent("...")`, is not absorbed by its join.
  if (sign == "+") return true;
  if (is_any(parent, {"boolean_operator", "binary_expression"})) {
    return sign == "or" || sign == "||" || sign == "??";
  }
  return type_of(parent) == "binary_operator" && sign == "%" && fills(node, parent, "left");
}

bool is_a_function(TSNode node) {
  return is_any(node, {"arrow_function", "function_declaration", "function_definition",
                       "function_expression", "lambda", "method_definition"});
}

}  // namespace

/// What has been passed on the way up from a value.
struct Uses::Climb {
  const Prose& prose;
  /// The name nearest to it.
  std::string name{};
  /// The key of the dictionary that it is a value of.
  std::optional<std::string> key{};
  /// The nearest name is a variable's, and not a key's or an argument's.
  bool is_a_variable = false;
  bool is_returned = false;
  /// The call that it went through, if a name beyond it was sought.
  std::optional<Use> helper{};
  std::string_view name_as_written{};
  /// It is a call's argument, so nothing says that it is kept.
  bool is_an_argument = false;
};

std::string_view Uses::name_of(TSNode target) const {
  for (const auto& [type, last_part] : accessors) {
    if (type_of(target) != type) continue;
    target = field(target, last_part);
    break;
  }
  const std::string_view source = source_of(target, text_);
  if (type_of(target) == "string" && source.size() >= 2) return source.substr(1, source.size() - 2);
  return type_of(target).contains("identifier") ? source : "";
}

bool Uses::can_be_marked(Lineage lineage) const {
  const TSNode parent = parent_in(lineage);
  if (is_any(parent, {"subscript", "subscript_expression", "literal_type", "type"})) return false;
  const Binding* binding = binding_of(parent);
  if (binding && fills(lineage.back(), parent, binding->name)) return false;
  // In a chat message, the role usually comes before the text.
  return type_of(parent) != "pair" || text::ascii_lower(name_of(field(parent, "key"))) != "role";
}

/// Whether the node's parent has just its value, or that value tidied or filled in.
bool Uses::passes_on(Lineage lineage) const {
  const TSNode parent = parent_in(lineage);
  if (is_any(parent, {"attribute", "member_expression"})) {
    return std::ranges::count(tidiers, text::ascii_lower(name_of(parent))) > 0;
  }
  if (is_any(parent, {"argument_list", "arguments"})) {
    const std::string function =
        text::ascii_lower(name_of(field(parent_in(lineage, 2), "function")));
    return function == "dedent" || function == "cleandoc";
  }
  // A call is reached only from one of those, or from a tagged template.
  if (is_any(parent, {"call", "call_expression"})) return type_of(lineage.back()) != "string";
  return is_any(parent, {"parenthesized_expression", "as_expression", "satisfies_expression",
                         "type_assertion", "jsx_expression"});
}

/// PLAYGROUND-16
bool Uses::is_named_prompt(Lineage lineage) const {
  for (; lineage.size() > 1; lineage = lineage.first(lineage.size() - 1)) {
    if (passes_on(lineage)) continue;
    const TSNode target = target_of(lineage);
    if (ts_node_is_null(target)) return false;
    // If not, it may be one link of a chain, as in `prompt = text = "..."`.
    if (text::ascii_lower(name_of(target)).contains("prompt")) return true;
  }
  return false;
}

/// Whether an object, or a list of arguments, has a `role` that may be a chat's.
bool Uses::is_a_message(TSNode members) {
  const auto [known, is_new] = is_a_message_.try_emplace(members.id, false);
  if (!is_new) return known->second;
  for (const TSNode member : children_of(members)) {
    const Binding* binding = binding_of(member);
    if (name_of(binding ? field(member, binding->name) : member) != "role") continue;
    const TSNode role = binding ? field(member, binding->value) : member;
    known->second = type_of(role) != "string" || is_a_chat_role(name_of(role));
  }
  return known->second;
}

/// PLAYGROUND-24
bool Uses::is_among_prompts(Lineage lineage) const {
  return is_a_file_of_prompts_ ||
         std::ranges::any_of(lineage.last(std::min(lineage.size(), most_steps)), [&](TSNode node) {
           return is_any(node,
                         {"class_definition", "class_declaration", "abstract_class_declaration",
                          "enum_declaration", "internal_module"}) &&
                  is_named_for_prompts(name_of(field(node, "name")));
         });
}

/// The lineage is of something inside the function.
Use Uses::returned_from(Lineage lineage, const Prose& prose) const {
  lineage = lineage.last(std::min(lineage.size(), most_steps));
  while (!lineage.empty() && !is_a_function(lineage.back())) {
    lineage = lineage.first(lineage.size() - 1);
  }
  if (lineage.empty()) return {};
  const TSNode own = field(lineage.back(), "name");
  const std::string_view name = name_of(ts_node_is_null(own) ? target_of(lineage) : own);
  Sign sign = mentions(name, own_words_) ? Sign::Firm : sign_of_function(name, prose);
  // As under `@agent.system_prompt`.
  if (const TSNode outer = parent_in(lineage); type_of(outer) == "decorated_definition") {
    const TSNode decorator = ts_node_named_child(ts_node_named_child(outer, 0), 0);
    const TSNode called = field(decorator, "function");
    sign = std::max(sign,
                    sign_of_function(name_of(ts_node_is_null(called) ? decorator : called), prose));
  }
  return {sign, text::ascii_lower(name)};
}

Use Uses::passed_to(TSNode call, TSNode argument, const Prose& prose) const {
  const std::string_view function =
      name_of(field(call, type_of(call) == "new_expression" ? "constructor" : "function"));
  const std::size_t end = ts_node_start_byte(argument);
  const std::size_t start =
      std::max<std::size_t>(ts_node_start_byte(call), end - std::min<std::size_t>(end, 200));
  const Sign sign = sign_of_call(function, text_.substr(start, end - start), prose);
  return {mentions(function, own_words_) && prose.words >= 2 ? Sign::Firm : sign,
          text::ascii_lower(function)};
}

/// Nothing if the climb goes on.
std::optional<Use> Uses::bound_to(std::string_view name, Lineage binding, Climb& climb) {
  const std::string lower = text::ascii_lower(name);
  if (climb.name.empty()) {
    climb.name = lower;
    climb.name_as_written = name;
    climb.is_an_argument = type_of(binding.back()) == "keyword_argument";
    climb.is_a_variable =
        is_any(binding.back(), {"assignment", "assignment_expression", "augmented_assignment",
                                "augmented_assignment_expression", "variable_declarator"});
  }
  const TSNode members = parent_in(binding);
  const bool holds_the_text = lower == "content" || lower == "parts";
  if (holds_the_text && climb.key.value_or("text") == "text" && is_a_message(members)) {
    return Use{climb.prose.words > 0 ? Sign::Firm : Sign::None, lower};
  }
  Sign sign = climb.key ? sign_of_table(name, climb.prose) : sign_of_name(name, climb.prose);
  if (!climb.key && mentions(name, own_words_)) sign = Sign::Firm;
  // As in `HumanMessage(content=...)`, or `PromptTemplate(template=...)`.
  if (!climb.key && type_of(members) == "argument_list" &&
      std::ranges::count(main_arguments, lower) > 0) {
    sign = std::max(sign, passed_to(parent_in(binding, 2), binding.back(), climb.prose).sign);
  }
  if (sign != Sign::None) return Use{sign, climb.name};
  if (type_of(binding.back()) != "pair") return std::nullopt;
  if (climb.key) return Use{};
  climb.key = lower;
  return std::nullopt;
}

/// PLAYGROUND-24
std::optional<Use> Uses::step(Lineage lineage, Climb& climb) {
  const TSNode node = lineage.back();
  const TSNode parent = parent_in(lineage);
  const Lineage above = lineage.first(lineage.size() - 1);
  if (passes_on(lineage) || may_yield(node, parent, text_) || type_of(node) == "pair") {
    return std::nullopt;
  }
  if (is_any(parent, {"array", "list", "tuple"})) {
    // As in ("system", "...").
    const bool is_a_turn =
        ts_node_named_child_count(parent) == 2 && ts_node_eq(node, ts_node_named_child(parent, 1));
    const TSNode role = is_a_turn ? ts_node_named_child(parent, 0) : TSNode{};
    const bool says_role = type_of(role) == "string" && is_a_chat_role(name_of(role));
    if (says_role && climb.prose.words >= 2) {
      return Use{Sign::Firm, text::ascii_lower(name_of(role))};
    }
    return std::nullopt;
  }
  if (const TSNode target = target_of(lineage); !ts_node_is_null(target)) {
    return bound_to(name_of(target), above, climb);
  }
  if (climb.key) return Use{};
  if (is_any(parent, {"augmented_assignment", "augmented_assignment_expression"})) {
    return climb.prose.words >= 3 ? bound_to(name_of(field(parent, "left")), above, climb) : Use{};
  }
  if (is_any(parent, {"argument_list", "arguments"}) && type_of(node) != "keyword_argument") {
    Use passed = passed_to(parent_in(lineage, 2), node, climb.prose);
    const TSNode function = field(parent_in(lineage, 2), "function");
    if (passed.sign == Sign::Firm || ts_node_is_null(function) ||
        !may_be_a_helper(name_of(function), climb.prose)) {
      return passed;
    }
    if (!climb.helper) climb.helper = passed;
    return std::nullopt;
  }
  climb.is_returned = type_of(parent) == "return_statement" ||
                      (is_a_function(parent) && fills(node, parent, "body"));
  return climb.is_returned ? returned_from(above, climb.prose) : Use{};
}

Use Uses::climb_from(Lineage lineage, Climb& climb) {
  for (std::size_t steps = 0; lineage.size() > 1 && steps < most_steps; ++steps) {
    if (auto use = step(lineage, climb)) return std::move(*use);
    lineage = lineage.first(lineage.size() - 1);
  }
  return {};
}

bool Uses::is_used_as_a_prompt(Lineage lineage, const Prose& prose) {
  Climb climb{prose};
  return climb_from(lineage, climb).sign == Sign::Firm;
}

/// PLAYGROUND-24
Use Uses::use_of(Lineage lineage, const Prose& prose) {
  const bool is_a_docstring = type_of(parent_in(lineage)) == "expression_statement";
  Climb climb{prose};
  Use found = climb_from(lineage, climb);
  const bool is_kept = (!climb.name.empty() && !climb.is_an_argument) || climb.is_returned;
  if (is_kept && is_among_prompts(lineage)) {
    found.sign = std::max(found.sign, sign_among_prompts(climb.name_as_written, prose));
  }
  if (climb.helper && found.sign != Sign::Firm) {
    // Nothing beyond the call speaks for a prompt, so it is judged as that call's argument.
    found = *climb.helper;
    climb.is_a_variable = climb.is_returned = false;
  }
  if (found.name.empty()) found.name = climb.name;
  found.name_as_written = climb.name_as_written;
  found.is_a_variable = climb.is_a_variable;
  if (found.is_a_variable || climb.is_returned || (prose.addresses_a_model && !is_a_docstring)) {
    found.sign = std::max(found.sign, sign_of_text(found.name, prose));
  }
  // A function that builds a prompt often keeps its long parts in variables of any name.
  const bool is_a_long_part = climb.is_a_variable && prose.words >= 12;
  if (is_a_long_part) found.sign = std::max(found.sign, returned_from(lineage, prose).sign);
  return found;
}

}  // namespace plumbline::host
