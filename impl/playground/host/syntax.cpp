#include "playground/host/syntax.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include <malloc.h>

#include "plumbline/internal/text.h"

extern "C" {
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}

namespace plumbline::host::syntax {
namespace {

using CursorOwner = std::unique_ptr<TSTreeCursor, void (*)(TSTreeCursor*)>;

/// Calls `visit` with where each line that is not blank starts, where its code starts, and its end.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::size_t indent = text.substr(start, end - start).find_first_not_of(" \t\r\f");
    if (indent != std::string_view::npos) visit(start, start + indent, end);
  }
}

/// Python's grammar reads on to the end of a run of comments for each of them, which is quadratic.
/// So each run becomes one line. Inside a string that is harmless, since the bytes stay in place.
std::string with_comments_joined(std::string_view text) {
  std::string joined(text);
  std::optional<std::size_t> comment_end;
  for_each_line(text, [&](std::size_t /*start*/, std::size_t code, std::size_t end) {
    if (text[code] == '#' && comment_end) std::fill(&joined[*comment_end], &joined[code], ' ');
    comment_end = text[code] == '#' ? std::optional(end) : std::nullopt;
  });
  return joined;
}

/// Python's grammar overruns a buffer at 384 levels of indentation, and Python itself stops at 100.
Result<> check_indents(std::string_view text) {
  std::set<std::string_view> indents;
  std::optional<std::size_t> too_deep;
  for_each_line(text, [&](std::size_t start, std::size_t code, std::size_t /*end*/) {
    if (!too_deep && indents.insert(text.substr(start, code - start)).second &&
        indents.size() > 380) {
      too_deep = code;
    }
  });
  return too_deep ? Result<>(error_at(text, *too_deep)) : Result<>();
}

/// What tree-sitter has taken, less what it has freed.
thread_local std::size_t bytes_taken = 0;

/// C cannot unwind, so this ends the program as any other fatal want of memory does (CLI-7).
// NOLINTNEXTLINE(bugprone-exception-escape)
void* counted(void* block, std::size_t size) noexcept {
  if (block == nullptr && size != 0) [] { throw std::bad_alloc(); }();
  bytes_taken += ::malloc_usable_size(block);
  return block;
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
void count_allocations() {
  ts_set_allocator([](std::size_t size) { return counted(std::malloc(size), size); },
                   [](std::size_t count, std::size_t size) {
                     return counted(std::calloc(count, size), count * size);
                   },
                   [](void* old, std::size_t size) {
                     bytes_taken -= ::malloc_usable_size(old);
                     return counted(std::realloc(old, size), size);
                   },
                   [](void* old) {
                     bytes_taken -= ::malloc_usable_size(old);
                     std::free(old);
                   });
}
// NOLINTEND(cppcoreguidelines-no-malloc)

/// With the walk of the tree, and the rest of a scan, it stays under 1 GB.
constexpr std::size_t most_bytes_in_a_tree = std::size_t{400} << 20U;

/// Recovering from an error can loop for ever, even in 20 bytes, and can take quadratic time.
struct Watch {
  /// The parser calls once in each hundred of its steps. Sound text takes under ten steps a byte.
  std::size_t calls_left;
  Deadline deadline;
  std::optional<std::size_t> first_error{};
  /// Each step takes memory, and a text that is ambiguous all through would take gigabytes.
  std::size_t calls_left_in_all = 220'000;
  std::size_t bytes_before = bytes_taken;
  std::size_t furthest = 0;
  std::size_t calls_there = 0;

  static bool should_stop(TSParseState* state) {
    auto& watch = *static_cast<Watch*>(state->payload);
    if (state->current_byte_offset > watch.furthest) watch.calls_there = 0;
    watch.furthest = std::max<std::size_t>(watch.furthest, state->current_byte_offset);
    // The parser reports an error only once all of its readings have one, and it may loop before.
    const bool is_stuck = state->has_error || ++watch.calls_there > watch.calls_left;
    if (is_stuck && !watch.first_error) watch.first_error = state->current_byte_offset;
    if (watch.first_error && --watch.calls_left == 0) return true;
    return --watch.calls_left_in_all == 0 ||
           bytes_taken > watch.bytes_before + most_bytes_in_a_tree ||
           std::chrono::steady_clock::now() > watch.deadline;
  }
};

Result<Tree> run(const TSLanguage* grammar, std::string_view text, std::string_view original,
                 Deadline deadline) {
  static std::once_flag once;
  std::call_once(once, count_allocations);
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), grammar)) {
    return refuse(Code::Unsupported, "this build's tree-sitter cannot use its grammar");
  }
  const auto read = [](void* payload, std::uint32_t byte, TSPoint /*point*/, std::uint32_t* count) {
    const std::string_view whole = *static_cast<std::string_view*>(payload);
    const std::string_view rest = whole.substr(std::min<std::size_t>(byte, whole.size()));
    *count = static_cast<std::uint32_t>(rest.size());
    return rest.data();
  };
  Watch watch{100 + (text.size() / 10), deadline};
  Tree tree(ts_parser_parse_with_options(parser.get(), nullptr,
                                         {&text, read, TSInputEncodingUTF8, nullptr},
                                         {&watch, Watch::should_stop}),
            ts_tree_delete);
  if (tree) return tree;
  return watch.calls_left == 0 ? error_at(original, *watch.first_error) : too_slow();
}

bool is_sound(const Result<Tree>& tree) {
  return tree && !ts_node_has_error(ts_tree_root_node(tree->get()));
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

/// PLAYGROUND-17
Result<Tree> parse(const TSLanguage* grammar, std::string_view text, Deadline deadline) {
  if (grammar == tree_sitter_python()) {
    if (auto shallow = check_indents(text); !shallow) return std::unexpected(shallow.error());
    return run(grammar, with_comments_joined(text), text, deadline);
  }
  auto tree = run(grammar, text, text, deadline);
  if (is_sound(tree) || grammar == tree_sitter_typescript() || !text.contains('&')) return tree;
  tree = std::unexpected(Error{});  // Two trees would take twice the memory.
  // The grammars refuse a bare & in JSX text. A bar may stand wherever one does, and moves nothing.
  std::string masked(text);
  std::ranges::replace(masked, '&', '|');
  return run(grammar, masked, text, deadline);
}

std::unexpected<Error> error_at(std::string_view text, std::size_t byte) {
  return refuse(
      Code::Syntax,
      "from line " + std::to_string(std::ranges::count(text.substr(0, byte), '\n') + 1) +
          " it has an error, or syntax that our grammar lacks, which could hide a prompt");
}

std::unexpected<Error> too_slow() {
  return refuse(Code::Limit, "it is too hard to parse in 20 seconds and 400 MiB");
}

void walk(const Tree& tree, const std::function<bool(Lineage)>& visit) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));
  const CursorOwner owner(&cursor, ts_tree_cursor_delete);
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

std::vector<TSNode> children_of(TSNode node) {
  std::vector<TSNode> children;
  if (ts_node_is_null(node)) return children;
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  const CursorOwner owner(&cursor, ts_tree_cursor_delete);
  for (bool has = ts_tree_cursor_goto_first_child(&cursor); has;
       has = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const TSNode child = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(child) && !ts_node_is_extra(child)) children.push_back(child);
  }
  return children;
}

bool is_any(TSNode node, std::initializer_list<std::string_view> types) {
  return std::ranges::find(types, type_of(node)) != types.end();
}

TSNode field(TSNode node, std::string_view name) {
  if (ts_node_is_null(node)) return node;
  return ts_node_child_by_field_name(node, name.data(), static_cast<std::uint32_t>(name.size()));
}

std::string_view source_of(TSNode node, std::string_view text) {
  if (ts_node_is_null(node)) return {};
  return text.substr(ts_node_start_byte(node), ts_node_end_byte(node) - ts_node_start_byte(node));
}

}  // namespace plumbline::host::syntax
