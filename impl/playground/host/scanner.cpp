// The grammars name their nodes differently, but no name means two things, so one set of rules
// serves them all.
#include "playground/host/scanner.h"

#include <algorithm>
#include <array>
#include <optional>

#include "playground/host/syntax.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

using syntax::Lineage;

constexpr std::size_t max_prompts = 2'000;
constexpr std::size_t max_prompt_bytes = std::size_t{256} << 10U;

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

std::string_view type_of(TSNode node) { return ts_node_is_null(node) ? "" : ts_node_type(node); }

bool is_any(TSNode node, std::initializer_list<std::string_view> types) {
  return std::ranges::count(types, type_of(node)) > 0;
}

TSNode field(TSNode node, std::string_view name) {
  return ts_node_child_by_field_name(node, name.data(), static_cast<std::uint32_t>(name.size()));
}

bool fills(TSNode node, TSNode parent, std::string_view name) {
  return ts_node_eq(node, field(parent, name));
}

bool is_literal(Lineage lineage) {
  const TSNode node = lineage.back();
  // TypeScript's keyword `string` has the same type, but is not a named node.
  return is_any(node, {"string", "template_string", "concatenated_string"}) &&
         ts_node_is_named(node) && type_of(lineage[lineage.size() - 2]) != "concatenated_string";
}

/// False for a key, a subscript or a type.
bool is_value(TSNode node, TSNode parent) {
  if (is_any(parent, {"subscript", "subscript_expression", "literal_type", "type"})) return false;
  const auto* binding = std::ranges::find(bindings, type_of(parent), &Binding::type);
  return binding == bindings.end() || !fills(node, parent, binding->name);
}

bool has_marker(std::string_view comment) {
  constexpr std::string_view marker = "@prompt";
  const auto is_word_at = [&](std::size_t at) {
    return at < comment.size() &&
           (std::isalnum(static_cast<unsigned char>(comment[at])) != 0 || comment[at] == '_');
  };
  for (auto at = comment.find(marker); at != std::string_view::npos;
       at = comment.find(marker, at + 1)) {
    // A package may be called @prompt/core or @prompt-kit.
    const std::string_view rest = comment.substr(at + marker.size());
    const bool runs_on =
        is_word_at(at + marker.size()) || rest.starts_with('/') || rest.starts_with('-');
    if (!is_word_at(at - 1) && !runs_on) return true;
  }
  return false;
}

class Finder {
 public:
  explicit Finder(std::string_view text) : text_(text) {}

  bool visit(Lineage lineage) {
    const TSNode node = lineage.back();
    if (type_of(node) == "comment") {
      if (has_marker(source_of(node))) marker_ = node;
      return true;
    }
    if (is_any(node, {"block", "statement_block", "class_body"})) {
      marked_until_ = 0;
      return true;
    }
    if (marker_) aim_marker(node);
    if (!is_literal(lineage)) return true;
    const TSNode parent = lineage[lineage.size() - 2];
    const bool is_marked =
        ts_node_start_byte(node) < marked_until_ && is_value(node, parent) && !is_a_role(parent);
    if (is_marked) marked_until_ = 0;
    return !(is_marked || is_named_prompt(lineage)) || add(node);
  }

  Result<std::vector<Literal>> found = std::vector<Literal>();

 private:
  [[nodiscard]] std::string_view between(std::size_t start, std::size_t end) const {
    return text_.substr(start, end - start);
  }
  [[nodiscard]] std::string_view source_of(TSNode node) const {
    return between(ts_node_start_byte(node), ts_node_end_byte(node));
  }

  /// `next` is the outermost node after a marker. One that trails a line of code is about that
  /// line, so it reaches the next only if that starts with a literal.
  void aim_marker(TSNode next) {
    const TSNode marker = *std::exchange(marker_, std::nullopt);
    const std::size_t start = ts_node_start_byte(marker);
    const std::size_t code = between(0, start).find_last_not_of(" \t\xEF\xBB\xBF");
    const bool trails = code != std::string_view::npos && text_[code] != '\n' &&
                        ts_node_start_point(next).row > ts_node_end_point(marker).row;
    marked_until_ = trails ? ts_node_start_byte(next) + 1 : ts_node_end_byte(next);
  }

  /// The last part of a name, in lower case and with any quotes. Empty if it is no name.
  [[nodiscard]] std::string name_of(TSNode target) const {
    for (const auto& [type, last_part] : accessors) {
      if (type_of(target) != type) continue;
      target = field(target, last_part);
      break;
    }
    const bool is_name = type_of(target).contains("identifier") || type_of(target) == "string";
    return is_name ? text::ascii_lower(source_of(target)) : "";
  }

  [[nodiscard]] bool says_prompt(TSNode target) const { return name_of(target).contains("prompt"); }

  /// In a chat message, the role usually comes before the text.
  [[nodiscard]] bool is_a_role(TSNode parent) const {
    const std::string key = type_of(parent) == "pair" ? name_of(field(parent, "key")) : "";
    return key == "role" || key == "\"role\"" || key == "'role'";
  }

  /// Whether the node's parent has just its value, or that value tidied or filled in.
  [[nodiscard]] bool passes_on(Lineage lineage) const {
    const TSNode node = lineage.back();
    const TSNode parent = lineage[lineage.size() - 2];
    if (is_any(parent, {"attribute", "member_expression"})) {
      return std::ranges::count(tidiers, name_of(parent)) > 0;
    }
    if (is_any(parent, {"argument_list", "arguments"})) {
      const std::string function = name_of(field(lineage[lineage.size() - 3], "function"));
      return function == "dedent" || function == "cleandoc";
    }
    // A call is reached only from one of those, or from a tagged template.
    if (is_any(parent, {"call", "call_expression"})) return type_of(node) != "string";
    return is_any(parent, {"parenthesized_expression", "as_expression", "satisfies_expression",
                           "type_assertion", "jsx_expression"});
  }

  [[nodiscard]] bool is_named_prompt(Lineage lineage) const {
    for (std::size_t at = lineage.size() - 1; at > 0; --at) {
      const TSNode parent = lineage[at - 1];
      if (passes_on(lineage.first(at + 1))) continue;
      if (type_of(parent) == "jsx_attribute") return says_prompt(ts_node_child(parent, 0));
      const auto* binding = std::ranges::find(bindings, type_of(parent), &Binding::type);
      if (binding == bindings.end() || !fills(lineage[at], parent, binding->value)) return false;
      // If not, it may be one link of a chain, as in `prompt = text = "..."`.
      if (says_prompt(field(parent, binding->name))) return true;
    }
    return false;
  }

  /// In every grammar, a literal's first and last children are its quotes.
  [[nodiscard]] std::string_view inside_quotes(TSNode literal) const {
    const TSNode closing = ts_node_child(literal, ts_node_child_count(literal) - 1);
    const std::string_view opening = source_of(ts_node_child(literal, 0));
    // Python's closing token can take in a backslash before it, so the opening one gives the width.
    const std::size_t width = opening.size() - opening.find_first_of("'\"`");
    return between(ts_node_start_byte(literal) + opening.size(), ts_node_end_byte(closing) - width);
  }

  bool add(TSNode node) {
    std::string content;
    if (type_of(node) == "concatenated_string") {
      for (TSNode part = ts_node_child(node, 0); !ts_node_is_null(part);
           part = ts_node_next_sibling(part)) {
        if (type_of(part) == "string") content += inside_quotes(part);
      }
    } else {
      content = inside_quotes(node);
    }
    total_bytes_ += content.size();
    if (found->size() == max_prompts || content.size() > max_prompt_bytes ||
        total_bytes_ > max_source_bytes) {
      found =
          refuse(Code::Limit, "it has over 2000 prompts, one of over 256 KiB, or 4 MiB of them");
      return false;
    }
    found->push_back({std::move(content), ts_node_start_byte(node), ts_node_end_byte(node),
                      std::size_t{ts_node_start_point(node).row} + 1});
    return true;
  }

  std::string_view text_;
  std::optional<TSNode> marker_;
  /// The first value that starts before this byte is marked.
  std::size_t marked_until_ = 0;
  /// Prompts can nest, so they can add up to more than their source.
  std::size_t total_bytes_ = 0;
};

}  // namespace

bool is_scannable(const std::filesystem::path& path) {
  return syntax::grammar_for(path) != nullptr;
}

Result<std::vector<Literal>> find_prompts(const std::filesystem::path& path,
                                          std::string_view text) {
  const TSLanguage* grammar = syntax::grammar_for(path);
  if (grammar == nullptr) {
    return refuse(Code::Unsupported, "it is not Python, JavaScript or TypeScript");
  }
  if (text.size() > max_source_bytes) return refuse(Code::Limit, "it is larger than 4 MiB");
  if (auto plain = text::check_plain(text); !plain) return std::unexpected(plain.error());
  auto tree = syntax::parse(grammar, text);
  if (!tree && tree.error().code == Code::Syntax && text.contains('&')) {
    // The grammars refuse a bare & in JSX text. A bar may stand wherever one does, and moves
    // nothing.
    std::string masked(text);
    std::ranges::replace(masked, '&', '|');
    tree = syntax::parse(grammar, masked);
  }
  if (!tree) return std::unexpected(tree.error());
  Finder finder(text);
  syntax::walk(*tree, [&](Lineage lineage) { return finder.visit(lineage); });
  return std::move(finder.found);
}

}  // namespace plumbline::host
