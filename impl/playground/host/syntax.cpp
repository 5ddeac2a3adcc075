#include "playground/host/syntax.h"

#include <chrono>
#include <string>
#include <vector>

#include "plumbline/internal/text.h"

extern "C" {
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}

namespace plumbline::host::syntax {
namespace {

using Parser = std::unique_ptr<TSParser, void (*)(TSParser*)>;

Result<Parser> parser_of(const TSLanguage* grammar, std::chrono::microseconds patience) {
  Parser parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_timeout_micros(parser.get(), static_cast<std::uint64_t>(patience.count()));
  if (ts_parser_set_language(parser.get(), grammar)) return parser;
  return refuse(Code::Unsupported, "this build's tree-sitter cannot use its grammar");
}

/// Null if the parser was stopped.
Tree run(const Parser& parser, std::string_view text) {
  const auto size = static_cast<std::uint32_t>(text.size());
  return {ts_parser_parse_string(parser.get(), nullptr, text.data(), size), ts_tree_delete};
}

std::size_t line_of_first_error(const Tree& tree) {
  std::size_t row = 0;
  walk(tree, [&](Lineage lineage) {
    const TSNode node = lineage.back();
    if (ts_node_has_error(node)) row = ts_node_start_point(node).row;
    return !ts_node_is_missing(node) && std::string_view(ts_node_type(node)) != "ERROR";
  });
  return row + 1;
}

/// Follows the parser's log, and stops it when it starts to recover from an error.
struct ErrorWatch {
  std::size_t stop = 0;
  std::size_t row = 0;

  static void hear(void* payload, TSLogType /*type*/, const char* words) {
    auto& watch = *static_cast<ErrorWatch*>(payload);
    const std::string_view message = words;
    if (message.starts_with("resume version")) watch.stop = 1;
    if (watch.stop != 0 || !message.starts_with("process version")) return;
    constexpr std::string_view key = "row:";
    const std::string_view rest = message.substr(message.find(key) + key.size());
    watch.row = text::to_integer<std::size_t>(rest.substr(0, rest.find(','))).value_or(0);
  }
};

std::unexpected<Error> error_from(std::size_t line) {
  return refuse(Code::Syntax, "from line " + std::to_string(line) +
                                  " it has an error, or syntax that our grammar lacks");
}

Result<Tree> if_sound(Tree tree) {
  if (!ts_node_has_error(ts_tree_root_node(tree.get()))) return tree;
  return error_from(line_of_first_error(tree));
}

}  // namespace

const TSLanguage* grammar_for(const std::filesystem::path& path) {
  const std::string ending = text::ascii_lower(path.extension().native());
  if (ending == ".py" || ending == ".pyi") return tree_sitter_python();
  if (ending == ".ts" || ending == ".mts" || ending == ".cts") return tree_sitter_typescript();
  if (ending == ".tsx") return tree_sitter_tsx();
  const bool is_javascript =
      ending == ".js" || ending == ".mjs" || ending == ".cjs" || ending == ".jsx";
  return is_javascript ? tree_sitter_javascript() : nullptr;
}

Result<Tree> parse(const TSLanguage* grammar, std::string_view text) {
  const auto parser = parser_of(grammar, std::chrono::microseconds(50'000 + (2 * text.size())));
  if (!parser) return std::unexpected(parser.error());
  Tree tree = run(*parser, text);
  return tree ? if_sound(std::move(tree)) : parse_warily(grammar, text);
}

Result<Tree> parse_warily(const TSLanguage* grammar, std::string_view text) {
  ErrorWatch watch;
  const auto parser = parser_of(grammar, std::chrono::seconds(20));
  if (!parser) return std::unexpected(parser.error());
  ts_parser_set_logger(parser->get(), {&watch, ErrorWatch::hear});
  ts_parser_set_cancellation_flag(parser->get(), &watch.stop);
  if (Tree tree = run(*parser, text)) return if_sound(std::move(tree));
  if (watch.stop != 0) return error_from(watch.row + 1);
  return refuse(Code::Limit, "it took over 20 seconds to parse");
}

void walk(const Tree& tree, const std::function<bool(Lineage)>& visit) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));
  const std::unique_ptr<TSTreeCursor, void (*)(TSTreeCursor*)> owner(&cursor,
                                                                     ts_tree_cursor_delete);
  std::vector<TSNode> lineage;
  while (true) {
    lineage.push_back(ts_tree_cursor_current_node(&cursor));
    if (!visit(lineage)) return;
    if (ts_tree_cursor_goto_first_child(&cursor)) continue;
    for (lineage.pop_back(); !ts_tree_cursor_goto_next_sibling(&cursor); lineage.pop_back()) {
      if (!ts_tree_cursor_goto_parent(&cursor)) return;
    }
  }
}

}  // namespace plumbline::host::syntax
