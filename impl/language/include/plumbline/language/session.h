// Keeps a language server's late, repeated or oversized answers out of an editor's state.
// See spec/language.md.
#pragma once

#include <memory>
#include <string_view>

#include "plumbline/error.h"
#include "plumbline/language/types.h"

namespace plumbline::language {

/// The last revision, generation and request id.
inline constexpr std::uint32_t counter_ceiling = 2'147'483'647;
inline constexpr std::size_t max_text_bytes = std::size_t{128} << 20U;

struct Config {
  std::uint64_t max_items = 1'000'000;
  std::uint64_t max_work = 64'000'000;
  std::uint64_t max_retained = 64'000'000;
  std::uint64_t max_undo = 1'000;
  std::uint32_t first_revision = 1;
  std::uint32_t first_generation = 1;
  std::uint32_t first_request_id = 1;
};

/// Names one opening of one URI in one session. Only a session can make one.
class DocumentKey {
 public:
  [[nodiscard]] const std::string& uri() const { return uri_; }
  bool operator==(const DocumentKey&) const = default;

 private:
  friend class Session;
  DocumentKey(std::uint64_t instance, std::string uri, std::uint32_t generation)
      : instance_(instance), uri_(std::move(uri)), generation_(generation) {}

  std::uint64_t instance_;
  std::string uri_;
  std::uint32_t generation_;
};

struct RequestKey {
  DocumentKey document;
  Revision revision;
  Lane lane;
  RequestId id;
  bool operator==(const RequestKey&) const = default;
};

struct Request {
  RequestKey key;
  Question question;
};

/// What a host must tell the server. A `Request` is one too.
namespace effect {
struct Open {
  std::string uri;
  Revision revision;
  std::string text;
};
struct Change {
  std::string uri;
  Revision revision;
  std::string text;
};
struct Close {
  std::string uri;
};
struct Cancel {
  RequestId id;
};
}  // namespace effect

using Effect = std::variant<effect::Open, effect::Change, effect::Close, Request, effect::Cancel>;
using Effects = std::vector<Effect>;

template <class Key>
struct Started {
  Key key;
  Effects effects;
};

/// A lane that is not idle.
struct Answer {
  Request request;
  /// Nothing while the request is pending.
  std::optional<Items> items{};
};

namespace internal {
struct OpenDocument;
}

/// Looks at an open document. It, and what it gives, last until the session is next changed.
class DocumentView {
 public:
  explicit DocumentView(const internal::OpenDocument& document) : document_(&document) {}

  [[nodiscard]] const DocumentKey& key() const;
  [[nodiscard]] Revision revision() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] Result<ByteOffset> offset(Position position) const;
  /// The last position on a line, or nothing if there is no such line.
  [[nodiscard]] std::optional<Position> line_end(std::uint32_t line) const;
  /// Null if the lane is idle.
  [[nodiscard]] const Answer* answer(Lane lane) const;

 private:
  const internal::OpenDocument* document_;
};

/// A pure state machine: calls return effects for a host to carry out, in order.
///
///     Session session;
///     auto [key, opening] = *session.open("file:///a.cpp", "int x;");
///     auto [request, asking] = *session.request(key, Revision{1}, AskTokens{});
///     auto editing = *session.replace(key, Revision{1}, "int y;");  // Cancels the request.
///     session.reply(request, tokens);                                // Verdict::Ignored
///
/// A refused call changes nothing. Use each session from one thread at a time.
class Session {
 public:
  Session();
  /// `Limit` if a setting is 0, or a counter starts past its ceiling.
  [[nodiscard]] static Result<Session> create(const Config& config);
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  ~Session();

  /// If the URI is open, that document is closed first and its key is retired.
  [[nodiscard]] Result<Started<DocumentKey>> open(std::string uri, std::string text);
  [[nodiscard]] Result<Effects> close(const DocumentKey& key);

  /// `revision` is the one that the caller has. A change that would alter nothing has no effects.
  [[nodiscard]] Result<Effects> edit(const DocumentKey& key, Revision revision, Range range,
                                     std::string_view text);
  [[nodiscard]] Result<Effects> replace(const DocumentKey& key, Revision revision,
                                        std::string_view text);
  [[nodiscard]] Result<Effects> undo(const DocumentKey& key, Revision revision);
  [[nodiscard]] Result<Effects> redo(const DocumentKey& key, Revision revision);

  [[nodiscard]] Result<Started<RequestKey>> request(const DocumentKey& key, Revision revision,
                                                    const Question& question);

  enum class Verdict : std::uint8_t { Accepted, Ignored };

  /// Ends a pending request. Unlike a refusal, an error here has consumed it: the lane is idle.
  /// With no items, the reply is a failure.
  Result<Verdict> reply(const RequestKey& key, std::optional<Items> items);

  [[nodiscard]] Result<DocumentView> view(const DocumentKey& key) const;
  /// In order of URI.
  [[nodiscard]] std::vector<DocumentView> documents() const;
  [[nodiscard]] std::uint64_t retained_units() const;

 private:
  struct State;
  explicit Session(const Config& config);
  std::unique_ptr<State> state_;
};

}  // namespace plumbline::language
