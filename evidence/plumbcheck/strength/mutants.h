// Finds the mechanical mutants of a source file (EVIDENCE-12).
//
// It reads lines, not C++, and relies on clang-format: a comparison has a space on each side, and a
// template's brackets have none. A mutant that does not compile is simply passed over.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::evidence {

struct Mutant {
  /// "comparison", "boundary", "dropped statement" or "negated condition".
  std::string_view kind;
  std::string file;
  /// From 1.
  std::size_t line;
  /// The line before and after, without its indentation.
  std::string from;
  std::string to;
  /// From 1, among the file's mutants that make the same change to an identical line.
  std::size_t occurrence = 1;

  /// The file's text with this change, and with its warnings off, as they would be errors.
  [[nodiscard]] std::string applied_to(std::string_view source) const;
};

[[nodiscard]] std::vector<Mutant> mutants_of(const std::string& file, std::string_view source);

/// Puts them in an order that depends on the seed and on each one's own text, so that an edit
/// elsewhere leaves a sample nearly as it was.
void shuffle(std::vector<Mutant>& mutants, std::uint32_t seed);

}  // namespace plumbline::evidence
