// Internal. The operations and answers of the language component, as in spec/language.md, "Cases".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cases/json_fwd.h"

namespace plumbline::cases {
namespace language {

/// What a case calls a key.
using Name = std::uint32_t;

struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  bool operator==(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;
  bool operator==(const Range&) const = default;
};

enum class Lane : std::uint8_t { Tokens, Completion, Definition };

/// Tokens have a range or neither. The other lanes have a position, and no range.
struct Question {
  Lane lane = Lane::Tokens;
  std::optional<Position> position{};
  std::optional<Range> range{};
  bool operator==(const Question&) const = default;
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

/// Nothing stands for a failure in a reply, and for a pending request in a lane.
using Items = std::variant<std::monostate, std::vector<Token>, std::vector<Completion>,
                           std::vector<Location>>;

struct Configure {
  std::uint32_t max_items = 1'000'000;
  std::uint32_t max_work = 64'000'000;
  std::uint32_t max_retained = 64'000'000;
  std::uint32_t max_undo = 1'000;
  std::uint32_t first_revision = 1;
  std::uint32_t first_generation = 1;
  std::uint32_t first_request_id = 1;
  bool operator==(const Configure&) const = default;
};

struct Open {
  Name as = 0;
  std::string uri;
  std::string text;
  bool operator==(const Open&) const = default;
};

struct Close {
  Name document = 0;
  bool operator==(const Close&) const = default;
};

struct Edit {
  Name document = 0;
  std::uint32_t revision = 0;
  Range range;
  std::string text;
  bool operator==(const Edit&) const = default;
};

struct Replace {
  Name document = 0;
  std::uint32_t revision = 0;
  std::string text;
  bool operator==(const Replace&) const = default;
};

struct Undo {
  Name document = 0;
  std::uint32_t revision = 0;
  bool operator==(const Undo&) const = default;
};

struct Redo {
  Name document = 0;
  std::uint32_t revision = 0;
  bool operator==(const Redo&) const = default;
};

struct Request {
  Name as = 0;
  Name document = 0;
  std::uint32_t revision = 0;
  Question question;
  bool operator==(const Request&) const = default;
};

struct Reply {
  Name request = 0;
  Items items;
  bool operator==(const Reply&) const = default;
};

struct Offset {
  Name document = 0;
  Position position;
  bool operator==(const Offset&) const = default;
};

struct Show {
  bool operator==(const Show&) const = default;
};

/// The fields that its kind does not have keep their defaults.
struct Effect {
  enum class Kind : std::uint8_t { Open, Change, Close, Request, Cancel };
  Kind kind = Kind::Open;
  std::string uri{};
  std::uint32_t revision = 0;
  std::string text{};
  std::uint32_t id = 0;
  Question question{};
  bool operator==(const Effect&) const = default;
};

/// Also the answer to `configure`, with no effects.
struct Done {
  std::vector<Effect> effects;
  bool operator==(const Done&) const = default;
};

/// A refused call, or a rejected reply.
struct Refused {
  std::string code;
  bool operator==(const Refused&) const = default;
};

struct Replied {
  enum class Outcome : std::uint8_t { Accepted, Ignored };
  Outcome outcome = Outcome::Accepted;
  bool operator==(const Replied&) const = default;
};

struct Located {
  std::uint32_t offset = 0;
  bool operator==(const Located&) const = default;
};

struct ShownLane {
  std::uint32_t id = 0;
  Question question;
  Items items;
  bool operator==(const ShownLane&) const = default;
};

struct ShownDocument {
  std::string uri;
  std::uint32_t revision = 0;
  std::string text;
  std::vector<ShownLane> lanes;
  bool operator==(const ShownDocument&) const = default;
};

struct Shown {
  std::uint32_t retained = 0;
  std::vector<ShownDocument> documents;
  bool operator==(const Shown&) const = default;
};

}  // namespace language

struct Language {
  static constexpr std::string_view name = "language";
  using Operation =
      std::variant<language::Configure, language::Open, language::Close, language::Edit,
                   language::Replace, language::Undo, language::Redo, language::Request,
                   language::Reply, language::Offset, language::Show>;
  using Answer = std::variant<language::Done, language::Refused, language::Replied,
                              language::Located, language::Shown>;

  static Json write(const Operation& operation);
  static Json write(const Answer& answer);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
};

}  // namespace plumbline::cases
