// Internal. Whether a source's syntax errors could hide a prompt (PLAYGROUND-17).
#pragma once

#include "playground/host/scanner.h"
#include "playground/host/syntax.h"

namespace plumbline::host {

/// `Syntax` if they could. `found` are the prompts of the tree as it is.
[[nodiscard]] Result<> check_syntax_errors(const syntax::Tree& tree, std::string_view text,
                                           std::span<const Literal> found, const ScanRules& rules);

/// The start of its text, by which it is known in a source that cannot be parsed.
[[nodiscard]] inline std::string_view trace_of(const playground::Prompt& prompt) {
  return std::string_view(prompt.content).substr(0, 16);
}

}  // namespace plumbline::host
