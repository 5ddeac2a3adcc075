#include "lexer.h"

#include <algorithm>

#include "plumbline/internal/text.h"

namespace plumbline::flow::internal {
namespace {

using Kind = Token::Kind;

constexpr char32_t end = 0x110000;
constexpr char32_t invalid = 0x110001;

bool is_blank(char32_t c) { return c == ' ' || c == '\t' || c == 0xA0; }
bool ends_line(char32_t c) { return c == '\n' || c == '\r' || c == end; }
bool is_stray(char32_t c) {
  return c == invalid || (c < ' ' && !is_blank(c) && !ends_line(c)) || (c >= 0x7F && c < 0xA0);
}
bool ends_word(char32_t c) {
  return is_blank(c) || ends_line(c) || is_stray(c) || c == ';' || c == ':' || c == '#' || c == '"';
}
bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

Lexer::Lexer(std::string_view text) : rest_(text) {
  if (rest_.starts_with(text::utf8_bom)) rest_.remove_prefix(text::utf8_bom.size());
}

char32_t Lexer::peek() const {
  if (rest_.empty()) return end;
  return text::first_character(rest_).value_or(text::Character{invalid, 1}).code_point;
}

std::string_view Lexer::take() {
  const std::size_t length = rest_.starts_with("\r\n") ? 2 : text::first_character(rest_)->bytes;
  at_ = ends_line(peek()) ? Location{at_.line + 1, 1} : Location{at_.line, at_.column + 1};
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return taken;
}

void Lexer::skip_blanks() {
  while (is_blank(peek())) take();
}

/// FLOW-23
Token Lexer::next() {
  skip_blanks();
  if (peek() == '#') {
    while (!ends_line(peek()) && !is_stray(peek())) take();
  }
  const Location start = at_;
  const char32_t first = peek();
  if (first == end) return {Kind::End, {}, start};
  if (first == ';' || ends_line(first)) return {Kind::Break, std::string(take()), start};
  if (first == '"') return quoted();
  if (first == ':') return {Kind::Mistake, "a colon must follow a label's name", start};
  return is_stray(first) ? stray() : word();
}

Token Lexer::word() {
  Token token{Kind::Word, {}, at_};
  while (!ends_word(peek())) token.text += take();
  if (is_stray(peek())) return stray();
  skip_blanks();
  if (peek() == ':') {
    take();
    token.kind = Kind::Label;
  }
  return token;
}

Token Lexer::quoted() {
  Token token{Kind::Text, {}, at_};
  take();
  while (peek() != '"') {
    if (ends_line(peek())) return {Kind::Mistake, "this text has no closing quote", token.at};
    if (is_stray(peek())) return stray();
    if (peek() == '\\') {
      const Location escape = at_;
      take();
      if (peek() != '"' && peek() != '\\') {
        return {Kind::Mistake, R"(the only escapes are \" and \\; double this backslash)", escape};
      }
    }
    token.text += take();
  }
  take();
  return token;
}

Token Lexer::stray() const {
  return {Kind::Mistake,
          peek() == invalid ? "this is not valid UTF-8" : "remove this control character", at_};
}

bool is_name(std::string_view word) {
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
  };
  return !word.empty() && !is_digit(word[0]) && std::ranges::all_of(word, is_allowed);
}

std::optional<std::int64_t> parse_number(std::string_view word) {
  if (word.starts_with("0x") || word.starts_with("0X")) {
    const auto bits = text::to_integer<std::uint64_t>(word.substr(2), 16);
    if (!bits) return std::nullopt;
    return static_cast<std::int64_t>(*bits);
  }
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  return text::to_integer<std::int64_t>(word);
}

}  // namespace plumbline::flow::internal
