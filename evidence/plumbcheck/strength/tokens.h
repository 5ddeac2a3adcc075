// Splits C++ into tokens, with as much structure as finding mutants needs (EVIDENCE-12).
//
// It is no parser. It relies on clang-format: a binary operator has a space on each side, a
// template's brackets have none inside, and only a block's brace has a space before it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace plumbline::evidence {

struct Token {
  /// Points into the source.
  std::string_view text;
  std::size_t offset = 0;
  /// From 1.
  std::size_t line = 1;
  bool has_space_before = false;
  /// For a bracket, including a template's, the index of its partner. For any other token, its own.
  std::size_t partner = 0;
  /// The innermost bracket that is open around it, or 0, which is no token of the source.
  std::size_t parent = 0;
  /// It is the `{` of a function or of a compound statement.
  bool opens_block = false;

  [[nodiscard]] bool is(std::initializer_list<std::string_view> any) const;
  [[nodiscard]] bool is_word() const;
  [[nodiscard]] std::size_t end() const { return offset + text.size(); }
};

/// Without comments and the preprocessor's lines. It starts and ends with a ";" of its own, so that
/// each of the source's tokens has two neighbours.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view source);

}  // namespace plumbline::evidence
