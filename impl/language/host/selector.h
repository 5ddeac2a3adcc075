// Internal. Which documents a server offers a feature for (LANGUAGE-17).
//
// A selector names documents by language, scheme and pattern. A pattern with no leading / may start
// in any folder.
#pragma once

#include <string>
#include <vector>

#include "json/json_fwd.h"

namespace plumbline::lsp {

/// What a selector can tell of a document. Every document's scheme is `file`.
struct DocumentKind {
  std::string path{};
  std::string language_id{};
};

struct DocumentFilter {
  std::string language_id = "*";
  std::string pattern = "**";
};

/// It selects what any of its filters does. `Selector(1)` selects every document.
using Selector = std::vector<DocumentFilter>;

/// The `documentSelector` of a feature's options. One that is null or left out selects everything.
[[nodiscard]] Selector read_selector(const Field& options);

[[nodiscard]] bool selects(const Selector& selector, const DocumentKind& document);

}  // namespace plumbline::lsp
