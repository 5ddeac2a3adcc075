#include "plumbline/flow/listing.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "lexer.h"
#include "plumbline/internal/text.h"

namespace plumbline::flow {
namespace {

using internal::is_name;
using internal::Token;
using Kind = Token::Kind;
using text::quote;

constexpr std::size_t max_variables = 256;
constexpr std::int64_t max_index = 0xFF'FFFF;
static_assert(max_bodies * max_calls <= max_index, "every call can have its own constant or text");

template <class T = void>
using Parsed = std::expected<T, ListingError>;

std::unexpected<ListingError> mistake(Location at, std::string message, Code code = Code::Syntax) {
  return std::unexpected(ListingError{{code, std::move(message)}, at});
}

std::array<std::uint8_t, 3> as_immediates(std::size_t index) {
  return {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index >> 8U),
          static_cast<std::uint8_t>(index >> 16U)};
}

std::size_t index_in(const std::vector<std::string>& names, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

/// A hint for a label that is missing. Names in ASCII cannot look alike.
std::string unseen_difference(const std::string& name, const std::vector<std::string>& labels) {
  const auto is_wide = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
  const auto has_wide = [&](const std::string& text) { return std::ranges::any_of(text, is_wide); };
  if (!has_wide(name) && std::ranges::none_of(labels, has_wide)) return "";
  return "; if one looks the same, they differ by an invisible character or in how an accent is "
         "encoded, so copy it from there";
}

class Parser {
 public:
  Parser(std::string_view text, const Vocabulary& vocabulary)
      : vocabulary_(vocabulary), lexer_(text), token_(lexer_.next()) {}

  /// FLOW-23 and FLOW-24
  Parsed<Listing> parse() && {
    while (token_.kind != Kind::End) {
      Parsed<> step;
      if (token_.kind == Kind::Break) {
        take();
      } else {
        step = token_.kind == Kind::Label ? start_body() : add_call();
      }
      if (!step) return std::unexpected(step.error());
    }
    for (const Reference& reference : references_) {
      const std::size_t body = index_in(listing_.labels, reference.label.text);
      if (body == listing_.labels.size()) {
        return mistake(reference.label.at,
                       "no body has the label " + quote(reference.label.text) +
                           unseen_difference(reference.label.text, listing_.labels));
      }
      listing_.program[reference.from.body][reference.from.call].immediates[reference.slot] =
          static_cast<std::uint8_t>(body);
    }
    return std::move(listing_);
  }

 private:
  /// A label may be used before it is defined, so uses are resolved at the end.
  struct Reference {
    Token label;
    Position from;
    std::size_t slot;
  };

  Token take() { return std::exchange(token_, lexer_.next()); }

  [[nodiscard]] bool at_end_of_call() const {
    return token_.kind == Kind::Break || token_.kind == Kind::End;
  }

  [[nodiscard]] std::unexpected<ListingError> expected(const std::string& what) const {
    if (token_.kind == Kind::Mistake) return mistake(token_.at, token_.text);
    const std::string found = token_.kind == Kind::Label ? token_.text + ":" : token_.text;
    return mistake(token_.at, "expected " + what + ", but " +
                                  (at_end_of_call() ? "the call ends" : "found " + quote(found)));
  }

  [[nodiscard]] bool at_name() const { return token_.kind == Kind::Word && is_name(token_.text); }

  [[nodiscard]] std::optional<std::int64_t> peek_number() const {
    return token_.kind == Kind::Word ? internal::parse_number(token_.text) : std::nullopt;
  }

  Parsed<> read_byte(std::uint8_t& into, const std::string& what) {
    const auto number = peek_number();
    if (!number || *number < 0 || *number > 255) return expected(what + " from 0 to 255");
    take();
    into = static_cast<std::uint8_t>(*number);
    return {};
  }

  /// FLOW-24
  Parsed<> start_body() {
    if (!is_name(token_.text)) return expected("a label of letters, digits and _");
    const Token label = take();
    if (index_in(listing_.labels, label.text) < listing_.labels.size()) {
      return mistake(label.at, "the label " + quote(label.text) + " is defined twice");
    }
    if (listing_.labels.size() == max_bodies) {
      return mistake(label.at, "a program has at most 256 bodies", Code::Limit);
    }
    listing_.labels.push_back(label.text);
    listing_.program.emplace_back();
    listing_.locations.emplace_back();
    return {};
  }

  /// FLOW-23 and FLOW-24
  Parsed<> add_call() {
    if (listing_.program.empty()) return expected("a label, such as 'main:'");
    if (token_.kind != Kind::Word) return expected("an opcode");
    if (listing_.program.back().size() == max_calls) {
      return mistake(token_.at, "a body has at most 65535 calls", Code::Limit);
    }
    const Location start = token_.at;
    Call call;
    if (auto read = at_name() ? read_named(call) : read_numbered(call); !read) return read;
    if (!at_end_of_call()) return expected("';' or the end of the line");
    listing_.program.back().push_back(call);
    listing_.locations.back().push_back(start);
    return {};
  }

  Parsed<> read_numbered(Call& call) {
    std::uint8_t opcode = 0;
    if (auto read = read_byte(opcode, "an opcode's name, or its number"); !read) return read;
    call.opcode = static_cast<Opcode>(opcode);
    for (std::uint8_t& immediate : call.immediates) {
      if (at_end_of_call()) break;
      if (auto read = read_byte(immediate, "an immediate"); !read) return read;
    }
    return {};
  }

  Parsed<> read_named(Call& call) {
    const Token name = take();
    const std::string lower = text::ascii_lower(name.text);
    const auto* word = std::ranges::find(vocabulary_.words(), lower, &Word::name);
    if (word == vocabulary_.words().end()) {
      return mistake(name.at, "this dialect has no opcode " + quote(name.text));
    }
    call.opcode = word->opcode;
    // A call that names bodies has no other operand.
    if (word->bodies == 0) return read_operand(call, word->immediate);
    for (std::size_t slot = 0; slot < word->bodies; ++slot) {
      if (at_name()) {
        const Position from{static_cast<std::uint32_t>(listing_.program.size() - 1),
                            static_cast<std::uint32_t>(listing_.program.back().size())};
        references_.push_back({take(), from, slot});
      } else if (auto read = read_byte(call.immediates[slot], "a label, or an index"); !read) {
        return read;
      }
    }
    return {};
  }

  Parsed<> read_operand(Call& call, Immediate kind) {
    if (kind == Immediate::None) return {};
    if (kind == Immediate::Byte) return read_byte(call.immediates[0], "a number");
    if (kind == Immediate::Variable) return read_variable(call);
    if (kind != Immediate::Text) return read_number(call, kind);
    if (token_.kind != Kind::Text) return expected("a text in double quotes");
    call.immediates = as_immediates(listing_.texts.size());
    listing_.texts.push_back(take().text);
    return {};
  }

  Parsed<> read_variable(Call& call) {
    if (!at_name()) return expected("a variable's name");
    const Token name = take();
    const std::size_t index = index_in(listing_.variables, name.text);
    if (index == max_variables) {
      return mistake(name.at, "a program has at most 256 variables", Code::Limit);
    }
    if (index == listing_.variables.size()) listing_.variables.push_back(name.text);
    call.immediates = as_immediates(index);
    return {};
  }

  Parsed<> read_number(Call& call, Immediate kind) {
    const auto number = peek_number();
    if (!number) return expected("a whole number that fits in 64 bits");
    if (kind == Immediate::Literal && *number >= 0 && *number <= max_index) {
      call.immediates = as_immediates(static_cast<std::size_t>(*number));
    } else {
      if (kind == Immediate::Literal) {
        const auto& words = vocabulary_.words();
        const auto* constant = std::ranges::find(words, Immediate::Constant, &Word::immediate);
        if (call.opcode != Opcode::Number || constant == words.end()) {
          return expected("a number from 0 to 16777215");
        }
        call.opcode = constant->opcode;
      }
      call.immediates = as_immediates(listing_.constants.size());
      listing_.constants.push_back(*number);
    }
    take();
    return {};
  }

  const Vocabulary& vocabulary_;
  internal::Lexer lexer_;
  Token token_;
  Listing listing_;
  std::vector<Reference> references_;
};

}  // namespace

/// FLOW-23 and FLOW-24
std::expected<Listing, ListingError> parse_listing(std::string_view text,
                                                   const Vocabulary& vocabulary) {
  return Parser(text, vocabulary).parse();
}

}  // namespace plumbline::flow
