// Internal. Splits a listing into tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "plumbline/flow/listing.h"

namespace plumbline::flow::internal {

struct Token {
  enum class Kind : std::uint8_t {
    Word,     ///< An opcode, a name or a number.
    Label,    ///< A word and its colon; `text` is the word.
    Text,     ///< `text` is what the quotes held, with its escapes undone.
    Break,    ///< A semicolon or a line end.
    End,      ///< Of the listing. It repeats.
    Mistake,  ///< `text` says what is wrong.
  };
  Kind kind;
  std::string text;
  Location at;
};

class Lexer {
 public:
  /// The text must outlive the lexer.
  explicit Lexer(std::string_view text);

  Token next();

 private:
  /// The next character: `end` if there is none, `invalid` if it is not UTF-8.
  [[nodiscard]] char32_t peek() const;
  /// Moves past the next character, and returns its bytes.
  std::string_view take();
  void skip_blanks();
  Token word();
  Token quoted();
  [[nodiscard]] Token stray() const;

  std::string_view rest_;
  Location at_;
};

[[nodiscard]] bool is_name(std::string_view word);

/// A number as a listing writes it. `--set` takes the same.
[[nodiscard]] std::optional<std::int64_t> parse_number(std::string_view word);

}  // namespace plumbline::flow::internal
