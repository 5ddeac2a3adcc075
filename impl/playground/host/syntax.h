// Internal. Parses source with tree-sitter, and walks the tree without recursion.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include <tree_sitter/api.h>

#include "plumbline/error.h"

namespace plumbline::host::syntax {

using Tree = std::unique_ptr<TSTree, void (*)(TSTree*)>;

/// Null if no grammar goes with the path's extension.
[[nodiscard]] const TSLanguage* grammar_for(const std::filesystem::path& path);

/// `Syntax` if it has any error, or `Limit` if it is too hard to parse.
[[nodiscard]] Result<Tree> parse(const TSLanguage* grammar, std::string_view text);

/// What `parse` falls back on when a text takes long. Recovering from an error can loop for ever,
/// even in 20 bytes. Only the parser's log says when that starts, and logging is slow.
[[nodiscard]] Result<Tree> parse_warily(const TSLanguage* grammar, std::string_view text);

/// A node, last, after its ancestors.
using Lineage = std::span<const TSNode>;

/// Visits every node in source order, each before its children, until `visit` returns false.
void walk(const Tree& tree, const std::function<bool(Lineage)>& visit);

}  // namespace plumbline::host::syntax
