// Internal. Whether a source's syntax errors could hide a prompt (PLAYGROUND-17).
#pragma once

#include "playground/host/scanner.h"
#include "playground/host/syntax.h"

namespace plumbline::host {

/// `Syntax` if they could. `found` are the prompts of the tree as it is.
[[nodiscard]] Result<> check_syntax_errors(const syntax::Tree& tree, std::string_view text,
                                           std::span<const Literal> found, const ScanRules& rules);

/// Whether the text has the start of a prompt's content.
[[nodiscard]] bool shows_trace_of(std::string_view text, const playground::Prompt& prompt);

}  // namespace plumbline::host
