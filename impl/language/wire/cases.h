// Internal. The operations and answers of the language component, as in spec/language.md, "Cases".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace language {

struct Done;
struct Replied;
struct Located;
struct Shown;

/// What a case calls a key.
using Name = std::uint32_t;
inline constexpr Note key{"The case's own number for a key."};
/// Of a revision or a request's id.
inline constexpr Note counter{.rule = R"({"minimum": 1, "maximum": 2147483647})"};

struct Position {
  static constexpr About about{"position",
                               "A line, and a column in UTF-16 code units, both from 0."};
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  void items(auto& codec) { tuple(codec, {&line, &column}); }
  bool operator==(const Position&) const = default;
};

struct Range {
  static constexpr About about{"range", "The start's line and column, then the end's."};
  Position start;
  Position end;
  void items(auto& codec) { tuple(codec, {&start.line, &start.column, &end.line, &end.column}); }
  bool operator==(const Range&) const = default;
};

enum class Lane : std::uint8_t { Tokens, Completion, Definition };
constexpr auto names_of(Lane /*any*/) { return names("tokens", "completion", "definition"); }

/// Tokens have a range or neither. The other lanes have a position, and no range.
struct Question {
  Lane lane = Lane::Tokens;
  std::optional<Position> position{};
  std::optional<Range> range{};
  void fields(auto f) {
    f.tag("lane", lane);
    if (lane == Lane::Tokens) {
      f.brief_or_null("range", range, {"With none, it is about the whole document."});
    }
    if (lane != Lane::Tokens) f.required("position", position);
  }
  bool operator==(const Question&) const = default;
};

struct Token {
  static constexpr About about{"token"};
  Range range;
  std::string type;
  std::vector<std::string> modifiers{};
  void fields(auto f) {
    f.required("range", range).required("type", type).optional("modifiers", modifiers);
  }
  bool operator==(const Token&) const = default;
};

struct Completion {
  static constexpr About about{"completion"};
  std::string id;
  std::string label;
  void fields(auto f) { f.required("id", id).required("label", label); }
  bool operator==(const Completion&) const = default;
};

struct Location {
  static constexpr About about{"location"};
  std::string uri;
  Range range;
  void fields(auto f) { f.required("uri", uri).required("range", range); }
  bool operator==(const Location&) const = default;
};

/// Nothing stands for a failure in a reply, and for a pending request in a lane.
using Items = std::variant<std::monostate, std::vector<Token>, std::vector<Completion>,
                           std::vector<Location>>;

void item_fields(auto f, Items& items) {
  f.template alternative<1>("tokens", items);
  f.template alternative<2>("completions", items);
  f.template alternative<3>("locations", items);
}

struct Configure {
  static constexpr About about{
      "configure",
      "Replaces the session with a new one. A setting that LANGUAGE-2 does not allow is `Limit`."};
  using Answer = Done;
  std::uint32_t max_items = 1'000'000;
  std::uint32_t max_work = 64'000'000;
  std::uint32_t max_retained = 64'000'000;
  std::uint32_t max_undo = 1'000;
  std::uint32_t first_revision = 1;
  std::uint32_t first_generation = 1;
  std::uint32_t first_request_id = 1;
  void fields(auto f) {
    f.setting("max_items", *this, &Configure::max_items);
    f.setting("max_work", *this, &Configure::max_work);
    f.setting("max_retained", *this, &Configure::max_retained);
    f.setting("max_undo", *this, &Configure::max_undo);
    f.setting("first_revision", *this, &Configure::first_revision);
    f.setting("first_generation", *this, &Configure::first_generation);
    f.setting("first_request_id", *this, &Configure::first_request_id);
  }
  bool operator==(const Configure&) const = default;
};

struct Open {
  static constexpr About about{"open", "Opens a document, and binds `as` to its key."};
  using Answer = Done;
  Name as = 0;
  std::string uri;
  std::string text;
  void fields(auto f) { f.required("as", as, key).required("uri", uri).required("text", text); }
  bool operator==(const Open&) const = default;
};

struct Close {
  static constexpr About about{"close", "Closes a document."};
  using Answer = Done;
  Name document = 0;
  void fields(auto f) { f.required("document", document, key); }
  bool operator==(const Close&) const = default;
};

struct Edit {
  static constexpr About about{"edit", "Replaces a range."};
  using Answer = Done;
  Name document = 0;
  std::uint32_t revision = 0;
  Range range;
  std::string text;
  void fields(auto f) {
    f.required("document", document, key).required("revision", revision);
    f.required("range", range).required("text", text);
  }
  bool operator==(const Edit&) const = default;
};

struct Replace {
  static constexpr About about{"replace", "Replaces the whole text."};
  using Answer = Done;
  Name document = 0;
  std::uint32_t revision = 0;
  std::string text;
  void fields(auto f) {
    f.required("document", document, key).required("revision", revision).required("text", text);
  }
  bool operator==(const Replace&) const = default;
};

struct Undo {
  static constexpr About about{"undo", "Takes back the latest change."};
  using Answer = Done;
  Name document = 0;
  std::uint32_t revision = 0;
  void fields(auto f) { f.required("document", document, key).required("revision", revision); }
  bool operator==(const Undo&) const = default;
};

struct Redo {
  static constexpr About about{"redo", "Makes an undone change again."};
  using Answer = Done;
  Name document = 0;
  std::uint32_t revision = 0;
  void fields(auto f) { f.required("document", document, key).required("revision", revision); }
  bool operator==(const Redo&) const = default;
};

struct Request {
  static constexpr About about{"request", "Starts a request, and binds `as` to its key."};
  using Answer = Done;
  Name as = 0;
  Name document = 0;
  std::uint32_t revision = 0;
  Question question;
  void fields(auto f) {
    f.required("as", as, key);
    f.required("document", document, key).required("revision", revision);
    question.fields(f);
  }
  bool operator==(const Request&) const = default;
};

struct Reply {
  static constexpr About about{"reply",
                               "The server's reply, with at most one list. With none it is a "
                               "failure, so an empty list is given.",
                               R"({"maxProperties": 3})"};
  using Answer = Replied;
  Name request = 0;
  Items items;
  void fields(auto f) {
    f.required("request", request, key);
    item_fields(f, items);
  }
  bool operator==(const Reply&) const = default;
};

struct Offset {
  static constexpr About about{"offset", "Asks for a position's UTF-8 byte."};
  using Answer = Located;
  Name document = 0;
  Position position;
  void fields(auto f) { f.required("document", document, key).required("position", position); }
  bool operator==(const Offset&) const = default;
};

struct Show {
  static constexpr About about{"show", "Asks for the whole session."};
  using Answer = Shown;
  bool operator==(const Show&) const = default;
};

/// The fields that its kind does not have keep their defaults.
struct Effect {
  static constexpr About about{"effect", "What a host must carry out (LANGUAGE-1)."};
  enum class Kind : std::uint8_t { Open, Change, Close, Request, Cancel };
  Kind kind = Kind::Open;
  std::string uri{};
  std::uint32_t revision = 0;
  std::string text{};
  std::uint32_t id = 0;
  Question question{};
  void fields(auto f) {
    f.tag("kind", kind);
    if (kind == Kind::Request || kind == Kind::Cancel) f.required("id", id, counter);
    if (kind != Kind::Cancel) f.required("uri", uri);
    if (kind == Kind::Request) question.fields(f);
    if (kind == Kind::Open || kind == Kind::Change) {
      f.required("revision", revision, counter).required("text", text, {"The whole text."});
    }
  }
  bool operator==(const Effect&) const = default;
};
constexpr auto names_of(Effect::Kind /*any*/) {
  return names("open", "change", "close", "request", "cancel");
}

/// Also the answer to `configure`, with no effects.
struct Done {
  static constexpr About about{"effects_answer",
                               "Answers any call that succeeds and has no other answer."};
  std::vector<Effect> effects;
  void fields(auto f) { f.optional("effects", effects, {"In order. `configure` has none."}); }
  bool operator==(const Done&) const = default;
};

/// A refused call, or a rejected reply.
struct Refused {
  static constexpr About about{"refusal", "Answers a refused call, or a rejected reply."};
  static constexpr std::string_view marker = "error";
  std::string code;
  void fields(auto f) {
    f.refusal(code, {.rule = R"({"enum": [
        "Limit", "EmptyText", "Encoding", "UnknownDocument", "StaleRevision", "InvalidPosition",
        "GenerationsExhausted", "RevisionsExhausted", "IdsExhausted", "ServerError",
        "InvalidResult", "StaleResult", "RetainedBudget"]})"});
  }
  bool operator==(const Refused&) const = default;
};

struct Replied {
  static constexpr About about{"reply_answer", "Answers a `reply` that is not rejected."};
  enum class Outcome : std::uint8_t { Accepted, Ignored };
  Outcome outcome = Outcome::Accepted;
  void fields(auto f) { f.required("outcome", outcome); }
  bool operator==(const Replied&) const = default;
};
constexpr auto names_of(Replied::Outcome /*any*/) { return names("accepted", "ignored"); }

struct Located {
  static constexpr About about{"offset_answer", "Answers `offset`."};
  std::uint32_t offset = 0;
  void fields(auto f) { f.required("offset", offset); }
  bool operator==(const Located&) const = default;
};

struct ShownLane {
  static constexpr About about{
      "lane", "A pending request has no list. A result has its list, even if empty.",
      R"({"dependentSchemas": {
      "tokens": {"properties": {"lane": {"const": "tokens"}}},
      "completions": {"properties": {"lane": {"const": "completion"}}},
      "locations": {"properties": {"lane": {"const": "definition"}}}}})"};
  std::uint32_t id = 0;
  Question question;
  Items items;
  void fields(auto f) {
    f.required("id", id, counter);
    question.fields(f);
    item_fields(f, items);
  }
  bool operator==(const ShownLane&) const = default;
};

struct ShownDocument {
  static constexpr About about{"document"};
  std::string uri;
  std::uint32_t revision = 0;
  std::string text;
  std::vector<ShownLane> lanes;
  void fields(auto f) {
    f.required("uri", uri).required("revision", revision, counter).required("text", text);
    f.optional("lanes", lanes,
               {"Those that are not idle, in the order tokens, completion, definition.",
                R"({"maxItems": 3})"});
  }
  bool operator==(const ShownDocument&) const = default;
};

struct Shown {
  static constexpr About about{"show_answer", "Answers `show`."};
  std::uint32_t retained = 0;
  std::vector<ShownDocument> documents;
  void fields(auto f) {
    f.required("retained", retained, {"The units of all results (LANGUAGE-11)."});
    f.optional("documents", documents, {"In order of the URIs' bytes."});
  }
  bool operator==(const Shown&) const = default;
};

using Operation =
    std::variant<Configure, Open, Close, Edit, Replace, Undo, Redo, Request, Reply, Offset, Show>;
using Answer = std::variant<Done, Refused, Replied, Located, Shown>;

}  // namespace language

extern template struct Forms<language::Operation, language::Answer>;

struct Language : Forms<language::Operation, language::Answer> {
  static constexpr std::string_view name = "language";
};

}  // namespace plumbline::cases
