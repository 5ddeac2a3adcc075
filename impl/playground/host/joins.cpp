#include "playground/host/joins.h"

namespace plumbline::host {
namespace {

using namespace syntax;

/// A longer one may hold other joins, whose texts would then add up to a quadratic size.
constexpr std::size_t longest_placeholder = 200;

/// In every grammar, a literal's first and last children are its quotes.
std::string_view inside_quotes(TSNode literal, std::string_view text) {
  const std::string_view whole = source_of(literal, text);
  const std::string_view opening = source_of(ts_node_child(literal, 0), text);
  // Python's closing token can take in a backslash before it, so the opening one gives the width.
  const std::size_t width =
      opening.size() - std::min(opening.find_first_of("'\"`"), opening.size());
  return whole.size() < opening.size() + width
             ? ""
             : whole.substr(opening.size(), whole.size() - opening.size() - width);
}

bool is_sum(TSNode node) {
  return is_any(node, {"binary_expression", "binary_operator"}) &&
         type_of(field(node, "operator")) == "+";
}

Join sum_at(TSNode node) {
  Join join;
  for (std::vector waiting = {node}; !waiting.empty();) {
    TSNode next = waiting.back();
    waiting.pop_back();
    while (type_of(next) == "parenthesized_expression" && children_of(next).size() == 1) {
      next = children_of(next)[0];
    }
    (is_sum(next) ? join.inner : join.parts).push_back(next);
    if (is_sum(next)) waiting.insert(waiting.end(), {field(next, "right"), field(next, "left")});
  }
  return join;
}

}  // namespace

bool is_literal(TSNode node) {
  // TypeScript's keyword `string` has the same type, but is not a named node.
  return is_any(node, {"string", "template_string", "concatenated_string"}) &&
         ts_node_is_named(node);
}

std::string content_of(TSNode literal, std::string_view text) {
  if (type_of(literal) != "concatenated_string") return std::string(inside_quotes(literal, text));
  std::string content;
  for (const TSNode part : children_of(literal)) {
    if (type_of(part) == "string") content += inside_quotes(part, text);
  }
  return content;
}

std::optional<Join> Join::at(TSNode node, std::string_view text) {
  if (is_sum(node)) return sum_at(node);
  if (!is_any(node, {"call", "call_expression"})) return std::nullopt;
  const TSNode method = field(node, "function");
  const bool is_python = type_of(node) == "call";
  if (source_of(field(method, is_python ? "attribute" : "property"), text) != "join") {
    return std::nullopt;
  }
  const std::vector<TSNode> arguments = children_of(field(node, "arguments"));
  if (arguments.size() != 1) return std::nullopt;
  TSNode list = is_python ? arguments[0] : field(method, "object");
  // As in `[...].filter(Boolean).join("\n")`.
  if (const TSNode before = field(list, "function");
      source_of(field(before, "property"), text) == "filter") {
    list = field(before, "object");
  }
  const TSNode separator = is_python ? field(method, "object") : arguments[0];
  if (!is_any(list, {"array", "list", "tuple"}) || !is_literal(separator)) return std::nullopt;
  // A long separator would multiply the source's size.
  if (source_of(separator, text).size() > 32) return std::nullopt;
  return Join{children_of(list), content_of(separator, text)};
}

std::string Join::content(std::string_view text) const {
  std::string whole;
  for (const TSNode& part : parts) {
    if (&part != parts.data()) whole += separator;
    if (is_literal(part)) {
      whole += content_of(part, text);
      continue;
    }
    const std::string_view source = source_of(part, text);
    whole.append("{").append(source.size() > longest_placeholder ? "..." : source).append("}");
  }
  return whole;
}

}  // namespace plumbline::host
