// Programs, and the vocabulary that gives their opcodes a shape. See spec/flow.md.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::flow {

/// The named core opcodes. A dialect names its own, from `first_dialect_opcode` up: `Opcode{0x90}`.
// clang-format off
enum class Opcode : std::uint8_t {
  If = 0x01, IfElse, Repeat, RepeatUntil, While, Forever, ForEach, ForRange,
  Wait = 0x09, WaitUntil, Stop, Break, Continue, Return,
  And = 0x20, Or, Not, True, False,
  Eq = 0x30, Neq, Lt, Lte, Gt, Gte,
  Add = 0x40, Sub, Mul, Div, Mod = 0x45, Number, Abs, Neg,
  Print = 0x6B,
  VarGet = 0x80, VarSet, VarChange, ProcDef, Ternlog = 0x86,
};
// clang-format on

inline constexpr Opcode first_dialect_opcode{0x90};
inline constexpr std::size_t max_bodies = 256;
inline constexpr std::size_t max_calls = 65'535;

struct Call {
  Opcode opcode{};
  std::array<std::uint8_t, 3> immediates{};

  /// The immediates as one little-endian number.
  [[nodiscard]] constexpr std::uint32_t index() const {
    // Compilers make eight instructions of three shifted bytes, and two of this.
    const auto word = std::bit_cast<std::uint32_t>(*this);
    return (std::endian::native == std::endian::little ? word : std::byteswap(word)) >> 8U;
  }
  bool operator==(const Call&) const = default;
};

using Body = std::vector<Call>;
/// Body 0 is the entry.
using Program = std::vector<Body>;

struct Position {
  std::uint32_t body = 0;
  std::uint32_t call = 0;
  bool operator==(const Position&) const = default;
};

/// Why a program was refused, and where.
struct Fault {
  Code code;
  Position at;
  bool operator==(const Fault&) const = default;
};

/// How a listing writes the immediates that do not name bodies. The engine never reads this.
enum class Immediate : std::uint8_t {
  None,
  Byte,      ///< 0 to 255.
  Variable,  ///< A name, stored as its number in the first immediate.
  Literal,   ///< A number, stored as the index if it fits.
  Constant,  ///< A number, stored as an index into the listing's constants.
  Text,      ///< A quoted text, stored as an index into the listing's texts.
};

/// What a vocabulary says of one opcode.
struct Word {
  Opcode opcode{};
  /// Must outlive the vocabulary; a string literal does.
  std::string_view name{};
  /// Nothing if the opcode is uncovered.
  std::optional<std::uint8_t> arity{};
  bool pushes = false;
  /// How many leading immediates name bodies.
  std::uint8_t bodies = 0;
  Immediate immediate = Immediate::None;
};

/// The shared core opcodes and a dialect's own. It is built at compile time, so that the engine can
/// inline each call:
///
///     static constexpr Vocabulary vocabulary =
///         Vocabulary().with({{.opcode = Opcode{0x90}, .name = "say", .arity = 1}}).value();
class Vocabulary {
 public:
  struct Refusal {
    Code code = Code::BadVocabulary;
    Opcode opcode{};
    std::string_view reason{};
  };

  /// FLOW-2. The core opcodes alone.
  constexpr Vocabulary() {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i].opcode = static_cast<Opcode>(i);
    using enum Opcode;
    // clang-format off
    for (const Word& word : std::initializer_list<Word>{
        {If, "if", 1, false, 1}, {IfElse, "if_else", 1, false, 2}, {Repeat, "repeat", 1, false, 1},
        {RepeatUntil, "repeat_until", 1, false, 1}, {While, "while", 1, false, 1},
        {Forever, "forever", 0, false, 1}, {ForEach, "for_each", 1, false, 1},
        {ForRange, "for_range", 3, false, 1}, {ProcDef, "proc_def", 0, false, 1},
        {Wait, "wait", 1}, {WaitUntil, "wait_until", 1}, {Stop, "stop", 0}, {Break, "break", 0},
        {Continue, "continue", 0}, {Return, "return", std::nullopt},
        {And, "and", 2, true}, {Or, "or", 2, true}, {Not, "not", 1, true},
        {True, "true", 0, true}, {False, "false", 0, true},
        {Eq, "eq", 2, true}, {Neq, "neq", 2, true}, {Lt, "lt", 2, true}, {Lte, "lte", 2, true},
        {Gt, "gt", 2, true}, {Gte, "gte", 2, true},
        {Add, "add", 2, true}, {Sub, "sub", 2, true}, {Mul, "mul", 2, true}, {Div, "div", 2, true},
        {Mod, "mod", 2, true}, {Abs, "abs", 1, true}, {Neg, "neg", 1, true},
        {Number, "number", 0, true, 0, Immediate::Literal},
        {Ternlog, "ternlog", 3, true, 0, Immediate::Byte},
        {Print, "print", 1},
        {VarGet, "var_get", 0, true, 0, Immediate::Variable},
        {VarSet, "var_set", 1, false, 0, Immediate::Variable},
        {VarChange, "var_change", 1, false, 0, Immediate::Variable}}) {
      words_[static_cast<std::size_t>(word.opcode)] = word;
    }
    // clang-format on
  }

  /// This vocabulary with more words, unless one of them breaks FLOW-3.
  [[nodiscard]] constexpr std::expected<Vocabulary, Refusal> with(
      std::initializer_list<Word> words) const {
    Vocabulary extended = *this;
    for (const Word& word : words) {
      const std::string_view reason = extended.objection_to(word);
      if (!reason.empty()) return std::unexpected(Refusal{.opcode = word.opcode, .reason = reason});
      extended.words_[static_cast<std::size_t>(word.opcode)] = word;
    }
    return extended;
  }

  /// What FLOW-2 or FLOW-3 says of it. The table itself is usually made at compile time.
  [[nodiscard]] constexpr const Word& operator[](Opcode opcode) const {
    return words_[static_cast<std::size_t>(opcode)];
  }

  /// All 256, in order of opcode. Those that nothing defines have no name.
  [[nodiscard]] constexpr const std::array<Word, 256>& words() const { return words_; }

 private:
  /// FLOW-3
  [[nodiscard]] constexpr std::string_view objection_to(const Word& word) const {
    const std::string_view name = word.name;
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_allowed = [&](char c) {
      return (c >= 'a' && c <= 'z') || c == '_' || is_digit(c);
    };
    if (word.opcode < first_dialect_opcode) return "it redefines a core opcode";
    if (!(*this)[word.opcode].name.empty()) return "its opcode is already defined";
    if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_allowed)) {
      return "its name is not a lower-case listing name";
    }
    if (std::ranges::count(words_, name, &Word::name) != 0) return "its name is already taken";
    if (word.bodies > 3) return "a call can name at most three bodies";
    return {};
  }

  std::array<Word, 256> words_{};
};

}  // namespace plumbline::flow
