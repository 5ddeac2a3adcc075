#include "plumbline/language/session.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "lanes.h"
#include "plumbline/internal/text.h"

namespace plumbline::language {
namespace {

using internal::BusyLane;
using internal::Document;
using internal::OpenDocument;

/// LANGUAGE-3. Not a name from the caller, which two sessions could share.
std::uint64_t next_instance() {
  static std::atomic<std::uint64_t> count = 0;
  return ++count;
}

/// LANGUAGE-7
Result<> check_question(const Document& document, const AskTokens& ask) {
  return ask.range ? document.check(*ask.range) : Result<>();
}

Result<> check_question(const Document& document, const auto& ask) {
  return document.check({ask.position, ask.position});
}

}  // namespace

struct Session::State {
  Config config;
  std::uint64_t instance = next_instance();
  std::uint32_t next_generation = config.first_generation;
  std::uint32_t next_id = config.first_request_id;
  std::uint64_t retained = 0;
  internal::Documents documents{};

  /// LANGUAGE-3
  Result<OpenDocument*> find(const DocumentKey& key) {
    const auto found = documents.find(key.uri());
    if (found != documents.end() && found->second.key == key) return &found->second;
    return refuse(Code::UnknownDocument, "this key to " + text::quote_path(key.uri()) +
                                             " was closed or reopened, or is another session's");
  }

  /// LANGUAGE-5
  Result<OpenDocument*> find(const DocumentKey& key, Revision revision) {
    auto open = find(key);
    if (!open || (*open)->document.revision() == revision) return open;
    return refuse(Code::StaleRevision,
                  "the document is at revision " +
                      std::to_string(std::to_underlying((*open)->document.revision())));
  }

  /// LANGUAGE-8 and LANGUAGE-11
  void clear(std::optional<BusyLane>& lane, Effects& effects) {
    if (!lane) return;
    if (!lane->answer.items) effects.emplace_back(effect::Cancel{lane->answer.request.key.id});
    retained -= lane->units;
    lane.reset();
  }

  /// LANGUAGE-8 and LANGUAGE-12. Forgets all that rests on the text that a document had, and gives
  /// the cancels.
  Effects invalidate(OpenDocument& changed) {
    Effects effects;
    for (auto& lane : changed.lanes) clear(lane, effects);
    for (auto& [uri, other] : documents) {
      auto& definition = other.lanes[std::to_underlying(Lane::Definition)];
      if (!definition) continue;
      if (!definition->answer.items) {
        definition->uris.insert(changed.key.uri());  // LANGUAGE-13
      } else if (definition->uris.contains(changed.key.uri())) {
        clear(definition, effects);
      }
    }
    return effects;
  }

  /// LANGUAGE-8
  Effects close(OpenDocument& open) {
    const std::string uri = open.key.uri();
    Effects effects = invalidate(open);
    effects.emplace_back(effect::Close{uri});
    documents.erase(uri);
    return effects;
  }

  /// LANGUAGE-1 and LANGUAGE-5
  template <class Change>
  Result<Effects> change(const DocumentKey& key, Revision revision, Change apply) {
    const auto open = find(key, revision);
    if (!open) return std::unexpected(open.error());
    Document& document = (*open)->document;
    const Result<bool> changed = apply(document);
    if (!changed) return std::unexpected(changed.error());
    if (!*changed) return {};
    // `key` may lie in a lane that this clears.
    Effects effects = invalidate(**open);
    effects.emplace_back(effect::Change{(*open)->key.uri(), document.revision(), document.text()});
    return effects;
  }
};

Session::Session() : Session(Config{}) {}
Session::Session(const Config& config) : state_(std::make_unique<State>(config)) {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

/// LANGUAGE-2
Result<Session> Session::create(const Config& config) {
  const auto [least, most] = std::ranges::minmax(
      {config.first_revision, config.first_generation, config.first_request_id});
  if (least == 0 || most > counter_ceiling) {
    return refuse(Code::Limit, "a counter starts between 1 and 2147483647");
  }
  if (std::min({config.max_items, config.max_work, config.max_retained, config.max_undo}) == 0) {
    return refuse(Code::Limit, "a limit must be positive");
  }
  return Session(config);
}

/// LANGUAGE-3
Result<Started<DocumentKey>> Session::open(std::string uri, std::string text) {
  State& state = *state_;
  if (uri.empty()) return refuse(Code::EmptyText, "a document needs a URI");
  if (!text::is_valid(uri)) return refuse(Code::Encoding, "the URI is not valid UTF-8");
  if (auto valid = internal::check_text(text); !valid) return std::unexpected(valid.error());
  if (state.next_generation > counter_ceiling) {
    return refuse(Code::GenerationsExhausted, "no generations are left; start a new session");
  }
  Effects effects;
  if (const auto old = state.documents.find(uri); old != state.documents.end()) {
    effects = state.close(old->second);
  }
  effects.emplace_back(effect::Open{uri, Revision{state.config.first_revision}, text});
  const DocumentKey key(state.instance, std::move(uri), state.next_generation++);
  OpenDocument opened{key, Document(std::move(text), state.config)};
  state.invalidate(opened);  // A pending definition may be answered from the file on disk.
  state.documents.emplace(key.uri(), std::move(opened));
  return Started{key, std::move(effects)};
}

Result<Effects> Session::close(const DocumentKey& key) {
  const auto open = state_->find(key);
  if (!open) return std::unexpected(open.error());
  return state_->close(**open);
}

Result<Effects> Session::edit(const DocumentKey& key, Revision revision, Range range,
                              std::string_view text) {
  return state_->change(key, revision, [&](Document& d) { return d.edit(range, text); });
}

Result<Effects> Session::replace(const DocumentKey& key, Revision revision, std::string_view text) {
  return state_->change(key, revision, [&](Document& d) { return d.replace(text); });
}

Result<Effects> Session::undo(const DocumentKey& key, Revision revision) {
  return state_->change(key, revision, [](Document& d) { return d.undo(); });
}

Result<Effects> Session::redo(const DocumentKey& key, Revision revision) {
  return state_->change(key, revision, [](Document& d) { return d.redo(); });
}

/// LANGUAGE-7
Result<Started<RequestKey>> Session::request(const DocumentKey& key, Revision revision,
                                             const Question& question) {
  const auto open = state_->find(key, revision);
  if (!open) return std::unexpected(open.error());
  const auto valid =
      std::visit([&](const auto& ask) { return check_question((*open)->document, ask); }, question);
  if (!valid) return std::unexpected(valid.error());
  if (state_->next_id > counter_ceiling) {
    return refuse(Code::IdsExhausted, "no request ids are left; start a new session");
  }
  const Request request{{key, revision, lane_of(question), RequestId{state_->next_id++}}, question};
  auto& lane = (*open)->lanes[question.index()];
  Effects effects;
  state_->clear(lane, effects);
  effects.emplace_back(request);
  lane = BusyLane{{request}};
  return Started{request.key, std::move(effects)};
}

/// LANGUAGE-9, LANGUAGE-11 and LANGUAGE-24
Result<Session::Verdict> Session::reply(const RequestKey& key, std::optional<Items> items) {
  State& state = *state_;
  const auto open = state.find(key.document);
  if (!open) return Verdict::Ignored;
  auto& lane = (*open)->lanes.at(std::to_underlying(key.lane));
  if (!lane || lane->answer.items || lane->answer.request.key != key) return Verdict::Ignored;

  const BusyLane pending = *std::exchange(lane, std::nullopt);
  if (!items) return refuse(Code::ServerError, "the request failed");
  auto accepted = internal::judge(pending, std::move(*items), state.documents, state.config);
  if (!accepted) return std::unexpected(accepted.error());
  if (!internal::fits(accepted->units, state.retained, state.config.max_retained)) {
    return refuse(Code::RetainedBudget, "keeping the reply would pass max_retained");
  }
  state.retained += accepted->units;
  lane = std::move(*accepted);
  return Verdict::Accepted;
}

/// LANGUAGE-14
Result<DocumentView> Session::view(const DocumentKey& key) const {
  const auto open = state_->find(key);
  if (!open) return std::unexpected(open.error());
  return DocumentView(**open);
}

std::vector<DocumentView> Session::documents() const {
  std::vector<DocumentView> views;
  views.reserve(state_->documents.size());
  for (const auto& [uri, open] : state_->documents) views.emplace_back(open);
  return views;
}

std::uint64_t Session::retained_units() const { return state_->retained; }

const DocumentKey& DocumentView::key() const { return document_->key; }
Revision DocumentView::revision() const { return document_->document.revision(); }
std::string_view DocumentView::text() const { return document_->document.text(); }

/// LANGUAGE-4
Result<ByteOffset> DocumentView::offset(Position position) const {
  if (const auto found = document_->document.index().offset(position)) return *found;
  return std::unexpected(document_->document.check({position, position}).error());
}

std::optional<Position> DocumentView::line_end(std::uint32_t line) const {
  return document_->document.index().line_end(line);
}

const Answer* DocumentView::answer(Lane lane) const {
  const auto& busy = document_->lanes.at(std::to_underlying(lane));
  return busy ? &busy->answer : nullptr;
}

}  // namespace plumbline::language
