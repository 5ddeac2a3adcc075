#include "playground/host/syntax_errors.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "playground/host/wording.h"

namespace plumbline::host {
namespace {

using namespace syntax;

/// The whole lines of one or more errors.
struct ErrorSpan {
  std::size_t start;
  std::size_t end;
  /// After a quote with no partner, text and code may have changed places.
  bool has_stray_quote = false;
};

bool is_quote(TSNode node) { return is_any(node, {"\"", "'", "`", "string_start", "string_end"}); }

bool has_a_child_in_error(TSNode node) {
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  bool has = ts_tree_cursor_goto_first_child(&cursor);
  while (has && !ts_node_has_error(ts_tree_cursor_current_node(&cursor))) {
    has = ts_tree_cursor_goto_next_sibling(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
  return has;
}

std::vector<ErrorSpan> errors_in(const Tree& tree, std::string_view text) {
  std::vector<ErrorSpan> errors;
  const auto line_end = [&](std::size_t byte) {
    return std::min(text.find('\n', byte), text.size());
  };
  walk(tree, [&](Lineage lineage) {
    const TSNode node = lineage.back();
    const bool is_loose = lineage.size() > 1 && ts_node_is_error(lineage[lineage.size() - 2]);
    // A token that is missing may be one that the tree does not show.
    const bool is_error = ts_node_is_error(node) || ts_node_is_missing(node) ||
                          (ts_node_has_error(node) && !has_a_child_in_error(node));
    if (is_error) {
      const std::size_t start = ts_node_start_byte(node);
      const std::size_t end = ts_node_end_byte(node);
      if (errors.empty() || start > errors.back().end) {
        errors.push_back({text.substr(0, start).rfind('\n') + 1, line_end(end)});
      }
      if (end > errors.back().end) errors.back().end = line_end(end);
    }
    if (is_quote(node) && (is_error || is_loose)) errors.back().has_stray_quote = true;
    return true;
  });
  return errors;
}

bool is_near_a_prompt(const ErrorSpan& error, std::string_view text, std::span<const Literal> found,
                      const ScanRules& rules) {
  static const std::vector<std::string> words = {"prompt", "instruction", "system", "role",
                                                 "you are"};
  const std::string_view lines = text.substr(error.start, error.end - error.start);
  return error.has_stray_quote || mentions(lines, words) || mentions(lines, rules.own_words) ||
         std::ranges::any_of(found, [&](const Literal& one) {
           return one.start <= error.end && error.start < one.end;
         });
}

}  // namespace

/// PLAYGROUND-17
Result<> check_syntax_errors(const Tree& tree, std::string_view text,
                             std::span<const Literal> found, const ScanRules& rules) {
  if (!ts_node_has_error(ts_tree_root_node(tree.get()))) return {};
  const std::vector<ErrorSpan> errors = errors_in(tree, text);
  for (const ErrorSpan& error : errors) {
    if (is_near_a_prompt(error, text, found, rules)) return error_at(text, error.start);
  }
  const bool may_be_cut_off =
      text.find_first_not_of(" \t\r\n", errors.back().end) == std::string_view::npos;
  if (may_be_cut_off && found.size() < std::max<std::size_t>(rules.earlier.size(), 1)) {
    return error_at(text, errors.back().start);
  }
  // An error can also change what the code after it means. Then a prompt's text is there, unfound.
  std::string rest(text);
  for (const Literal& one : found) std::fill(&rest[one.start], &rest[one.end], '\0');
  std::multiset<std::string_view> contents;
  for (const Literal& one : found) contents.insert(one.content);
  for (const playground::Prompt& prompt : rules.earlier) {
    const std::string_view trace = trace_of(prompt);
    if (!contents.extract(prompt.content) &&
        ::memmem(rest.data(), rest.size(), trace.data(), trace.size()) != nullptr) {
      return error_at(text, errors.front().start);
    }
  }
  return {};
}

}  // namespace plumbline::host
