// Internal. The text of a literal, or of several that are joined (PLAYGROUND-16).
#pragma once

#include <optional>
#include <string>

#include "playground/host/syntax.h"

namespace plumbline::host {

/// Adjacent Python literals are one.
[[nodiscard]] bool is_literal(TSNode node);

/// As it is written between the quotes.
[[nodiscard]] std::string content_of(TSNode literal, std::string_view text);

/// A sum with `+`, or a list whose `join` is called.
struct Join {
  std::vector<TSNode> parts;
  std::string separator{};
  /// The sums within a sum, which are no joins of their own.
  std::vector<TSNode> inner{};

  /// Nothing unless the node is one.
  [[nodiscard]] static std::optional<Join> at(TSNode node, std::string_view text);

  /// A part that is no literal stands in braces, as it would in a template.
  [[nodiscard]] std::string content(std::string_view text) const;
};

}  // namespace plumbline::host
