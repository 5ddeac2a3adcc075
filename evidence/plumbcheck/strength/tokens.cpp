#include "plumbcheck/strength/tokens.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace plumbline::evidence {
namespace {

bool is_of_a_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::size_t length_up_to(std::string_view rest, std::string_view end, std::size_t from = 0) {
  const std::size_t found = rest.find(end, from);
  return found == std::string_view::npos ? rest.size() : found + end.size();
}

/// Of the white space, comment or preprocessor's line at the start.
std::size_t ignored_length(std::string_view rest) {
  if (rest.starts_with("/*")) return length_up_to(rest, "*/");
  if (rest.starts_with("//") || rest.starts_with('#')) return length_up_to(rest, "\n");
  return rest[0] == ' ' || rest[0] == '\n' ? 1 : 0;
}

std::size_t token_length(std::string_view rest, bool has_space_before) {
  std::size_t length = 1;
  if (rest.starts_with("R\"")) {
    return length_up_to(rest, ")" + std::string(rest.substr(2, rest.find('(') - 2)) + '"');
  }
  if (rest[0] == '"' || rest[0] == '\'') {
    while (length < rest.size() && rest[length] != rest[0]) {
      length += rest[length] == '\\' ? 2U : 1U;
    }
    return std::min(length + 1, rest.size());
  }
  if (is_of_a_word(rest[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    while (length < rest.size() && (is_of_a_word(rest[length]) ||
                                    (is_number && (rest[length] == '\'' || rest[length] == '.')))) {
      ++length;
    }
    return length;
  }
  // With no space before it, ">>" closes two templates.
  if (rest[0] == '>' && !has_space_before) return 1;
  for (const std::string_view longer :
       {"<=>", "<<=", ">>=", "...", "->*", "::", "->", "++", "--", "<<", ">>", "<=", ">=",
        "==",  "!=",  "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
    if (rest.starts_with(longer)) return longer.size();
  }
  return 1;
}

bool opens_block(const std::vector<Token>& tokens, std::size_t brace) {
  const Token& before = tokens[brace - 1];
  if (!tokens[brace].has_space_before || before.is({"=", ",", "(", "return", "?", "<<"})) {
    return false;
  }
  if (before.is({":"}) && before.has_space_before) return false;
  if (before.is({"{"})) return before.opens_block;
  const Token& around = tokens[tokens[brace].parent];
  if (around.is({"{"}) && tokens[tokens[brace].parent - 1].is({")"}) && !around.opens_block) {
    return false;
  }
  for (std::size_t at = brace - 1; !tokens[at].is({";", "{", "}"});
       at = std::min(at, tokens[at].partner) - 1) {
    if (tokens[at].is({"namespace", "struct", "class", "enum", "union", "requires"})) return false;
  }
  return true;
}

void match_brackets(std::vector<Token>& tokens) {
  std::vector<std::size_t> open = {0};
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    Token& token = tokens[at];
    const bool is_a_name = tokens[at - 1].is({"operator"});
    // A "<" that was not a template's after all.
    while (token.is({")", "]", "}", ";"}) && tokens[open.back()].is({"<"})) open.pop_back();
    const bool closes_template =
        token.is({">"}) && !token.has_space_before && tokens[open.back()].is({"<"});
    if ((token.is({")", "]", "}"}) || closes_template) && open.size() > 1) {
      token.partner = open.back();
      tokens[open.back()].partner = at;
      open.pop_back();
    }
    token.parent = open.back();
    token.opens_block = token.is({"{"}) && opens_block(tokens, at);
    const bool opens_template = token.is({"<"}) && !is_a_name &&
                                (!token.has_space_before || !tokens[at + 1].has_space_before);
    if (token.is({"(", "[", "{"}) || opens_template) open.push_back(at);
  }
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> any) const {
  return std::ranges::find(any, text) != any.end();
}

bool Token::is_word() const { return is_of_a_word(text[0]); }

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens = {{";"}};
  std::size_t line = 1;
  for (std::size_t at = 0; at < source.size();) {
    std::size_t length = ignored_length(source.substr(at));
    if (length == 0) {
      const bool has_space_before = at == 0 || source[at - 1] == ' ' || source[at - 1] == '\n';
      length = token_length(source.substr(at), has_space_before);
      tokens.push_back({source.substr(at, length), at, line, has_space_before, tokens.size()});
    }
    line += static_cast<std::size_t>(std::ranges::count(source.substr(at, length), '\n'));
    at += length;
  }
  tokens.push_back({";", source.size(), line, true, tokens.size()});
  match_brackets(tokens);
  return tokens;
}

}  // namespace plumbline::evidence
