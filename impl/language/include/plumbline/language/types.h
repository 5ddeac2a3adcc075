// What an editor asks a language server, and what it gets back. See spec/language.md.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace plumbline::language {

enum class Revision : std::uint32_t {};
enum class RequestId : std::uint32_t {};
enum class ByteOffset : std::uint32_t {};

/// Both count from 0, and the column is in UTF-16 code units.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;
  bool operator==(const Range&) const = default;
};

struct Token {
  Range range;
  std::string type;
  std::vector<std::string> modifiers{};
  bool operator==(const Token&) const = default;
};

struct Completion {
  std::string id;
  std::string label;
  bool operator==(const Completion&) const = default;
};

struct Location {
  std::string uri;
  Range range;
  bool operator==(const Location&) const = default;
};

struct AskTokens {
  std::optional<Range> range{};
};
struct AskCompletion {
  Position position;
};
struct AskDefinition {
  Position position;
};

/// The alternatives of `Question` and of `Items` are in this order.
enum class Lane : std::uint8_t { Tokens, Completion, Definition };
using Question = std::variant<AskTokens, AskCompletion, AskDefinition>;
using Items = std::variant<std::vector<Token>, std::vector<Completion>, std::vector<Location>>;

[[nodiscard]] inline Lane lane_of(const Question& question) {
  return static_cast<Lane>(question.index());
}

}  // namespace plumbline::language
