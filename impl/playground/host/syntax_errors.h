// Internal. Whether a source's syntax errors could hide a prompt (PLAYGROUND-17).
//
// One could if:
// - it has a quote with no partner, or the parser cannot get past it;
// - its lines touch a prompt, or have prompt, instruction, system, role, "you are" or a project's
//   word;
// - it is on the last line, and the file has no prompts or fewer than it had; or
// - a prompt that the file had is not found, though the start of its text is there outside any
//   prompt.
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
