// Internal. Parses source with tree-sitter, and walks the tree without recursion.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tree_sitter/api.h>

#include "plumbline/error.h"

namespace plumbline::host::syntax {

using Tree = std::unique_ptr<TSTree, void (*)(TSTree*)>;
using Deadline = std::chrono::steady_clock::time_point;

/// Null if no grammar goes with the path's extension.
[[nodiscard]] const TSLanguage* grammar_for(const std::filesystem::path& path);

/// The tree may have errors in it. `Syntax` if the parser cannot get past one, or `Limit` at the
/// deadline. Its nodes' bytes are the text's, but their rows may not be.
[[nodiscard]] Result<Tree> parse(const TSLanguage* grammar, std::string_view text,
                                 Deadline deadline);

[[nodiscard]] std::unexpected<Error> error_at(std::string_view text, std::size_t byte);
[[nodiscard]] std::unexpected<Error> too_slow();

/// A node, last, after its ancestors.
using Lineage = std::span<const TSNode>;

/// Visits every node in source order, each before its children, until `visit` returns false.
void walk(const Tree& tree, const std::function<bool(Lineage)>& visit);

/// Those that are named, other than comments. It is linear, where tree-sitter's own steps are not.
[[nodiscard]] std::vector<TSNode> children_of(TSNode node);

/// Empty for a null node.
[[nodiscard]] inline std::string_view type_of(TSNode node) {
  return ts_node_is_null(node) ? "" : ts_node_type(node);
}
[[nodiscard]] bool is_any(TSNode node, std::initializer_list<std::string_view> types);
[[nodiscard]] TSNode field(TSNode node, std::string_view name);
[[nodiscard]] inline bool fills(TSNode node, TSNode parent, std::string_view name) {
  return ts_node_eq(node, field(parent, name));
}
[[nodiscard]] std::string_view source_of(TSNode node, std::string_view text);

}  // namespace plumbline::host::syntax
