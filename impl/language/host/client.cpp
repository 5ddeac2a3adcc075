#include <algorithm>
#include <map>

#include "language/host/code_points.h"
#include "language/host/inquiry.h"
#include "language/host/messages.h"
#include "language/host/server.h"
#include "language/host/uri.h"
#include "plumbline/internal/text.h"
#include "plumbline/language_client.h"

namespace plumbline::host {
namespace {

using namespace language;
using namespace std::chrono_literals;
using lsp::Inquiry;

/// How long a server that announces its features may take to register one more, however busy. A
/// long timeout extends it, so that a slower one is no dead end.
std::chrono::milliseconds time_to_register(std::chrono::milliseconds timeout) {
  return std::min(timeout, std::max(3'500ms, timeout / 10));
}

/// A wait of `milliseconds::max()` would overflow the clock.
std::chrono::milliseconds bounded(std::chrono::milliseconds wait) {
  return std::min<std::chrono::milliseconds>(wait, std::chrono::years(1));
}

os::Deadline after(std::chrono::milliseconds wait) { return os::Clock::now() + bounded(wait); }

/// The session's id in one that `Inquiry::id` may have given, or else 0.
RequestId request_of(const Json& id) {
  const std::string digits = id.is_string() ? id.get<std::string>() : to_text(id);
  return RequestId{text::to_integer<std::uint32_t>(digits.substr(0, digits.find('.'))).value_or(0)};
}

}  // namespace

struct LanguageClient::State {
  Options options;
  Session session;
  lsp::Server server;
  std::map<RequestId, Inquiry> pending{};
  struct Opened {
    lsp::DocumentKind kind;
    /// Of the latest result in each lane.
    std::map<Lane, std::pair<RequestId, Remarks>> remarks{};
  };
  /// By URI.
  std::map<std::string, Opened> opened{};
  std::map<std::string, std::string> links{};
  std::uint64_t probes = 0;
  os::Deadline started_at = os::Clock::now();
  bool may_await_offer = options.waits_for_work;

  [[nodiscard]] lsp::Capabilities offered_for(const DocumentKey& key) const {
    return server.offers.now(opened.at(key.uri()).kind);
  }

  /// LANGUAGE-25
  void recount(Request& request) const {
    const DocumentView view = *session.view(request.key.document);
    const auto convert = [&](Position& at) {
      at = lsp::in_code_points(view.text().substr(std::to_underlying(*view.offset({at.line, 0}))),
                               at);
    };
    if (auto* ask = std::get_if<AskCompletion>(&request.question)) convert(ask->position);
    if (auto* ask = std::get_if<AskDefinition>(&request.question)) convert(ask->position);
  }

  void ask(Inquiry& inquiry, Inquiry::Step why) {
    if (why == Inquiry::Step::AskAfterWork) server.readiness.expect_work(os::Clock::now());
    inquiry.note_asked(why, server.readiness, os::Clock::now());
    Request request = inquiry.request();
    const lsp::Capabilities offered = offered_for(request.key.document);
    if (offered.counts_code_points) recount(request);
    server.connection.send(lsp::request_message(inquiry.id(), request, offered));
  }

  Inquiry withdraw(RequestId id) {
    Inquiry inquiry = std::move(pending.extract(id).mapped());
    if (!inquiry.id().is_null()) server.connection.send(lsp::cancel_message(inquiry.id()));
    return inquiry;
  }

  void announce(effect::Open open, std::string_view language_id) {
    const std::string uri = open.uri;
    opened[uri] = {{lsp::path_of(uri).value_or(""), std::string(language_id)}};
    if (std::string real = lsp::canonical_uri(uri); real != uri) links[uri] = std::move(real);
    server.connection.send(lsp::open_message(std::move(open), language_id));
    // With no sign of work, waiting on a guess must not use up a short timeout.
    server.readiness.note_open(os::Clock::now(),
                               std::min(lsp::Readiness::time_to_load, options.timeout / 2));
    if (!server.quirks().completes_once_parsed || !options.waits_for_work) return;
    const std::string id = "probe " + std::to_string(++probes);
    server.connection.send(lsp::probe_message(id, uri));
    server.readiness.begin(id, "parsing", os::Clock::now());
  }

  void carry_out_one(Effect effect, std::string_view language_id) {
    if (auto* open = std::get_if<effect::Open>(&effect)) {
      announce(std::move(*open), language_id);
    } else if (auto* change = std::get_if<effect::Change>(&effect)) {
      server.connection.send(lsp::change_message(std::move(*change)));
    } else if (const auto* close = std::get_if<effect::Close>(&effect)) {
      server.connection.send(lsp::close_message(*close));
      opened.erase(close->uri);
    } else if (const auto* request = std::get_if<Request>(&effect)) {
      const Inquiry inquiry(*request,
                            {options.timeout, options.waits_for_work, options.allows_busy},
                            os::Clock::now());
      ask(pending.emplace(request->key.id, inquiry).first->second, Inquiry::Step::Ask);
    } else {
      withdraw(std::get<effect::Cancel>(effect).id);
    }
  }

  Result<> carry_out(Result<Effects> effects, std::string_view language_id = {}) {
    if (!effects) return std::unexpected(effects.error());
    for (Effect& each : *effects) carry_out_one(std::move(each), language_id);
    return {};
  }

  template <class Key>
  Result<Key> carry_out(Result<Started<Key>> started, std::string_view language_id = {}) {
    if (!started) return std::unexpected(started.error());
    std::ignore = carry_out(std::move(started->effects), language_id);
    return started->key;
  }

  void listen(os::Deadline deadline) {
    server.listen(deadline, [&](const Json& response) {
      if (const Json& id = response["id"]; probes > 0 && id.is_string()) {
        server.readiness.end(id.get<std::string>(), os::Clock::now());
      }
      const auto found = pending.find(request_of(response["id"]));
      if (found == pending.end() || found->second.id() != response["id"]) return;
      Inquiry& inquiry = found->second;
      if (lsp::is_declined(response)) return inquiry.note_declined(os::Clock::now());
      const lsp::Capabilities offered = offered_for(inquiry.request().key.document);
      auto reply = lsp::read_reply(
          response, inquiry.request(),
          {session, options.config, offered, options.lists_all_completions, &links});
      if (reply && !reply->is_empty()) server.trouble.clear();
      server.readiness.note_answer(os::Clock::now());
      inquiry.note_answer(std::move(reply), server.readiness, os::Clock::now());
    });
  }

  /// LANGUAGE-17. Only the first question about a feature that is lacking waits for it.
  Result<> await_offer(const DocumentKey& key, const Question& question) {
    const lsp::Readiness& readiness = server.readiness;
    // One that lacks both can only mean to register them, and may well load a project first.
    const bool registers =
        !server.offers.announced().completion && !server.offers.announced().definition;
    const os::Deadline latest =
        started_at + (registers ? options.timeout : time_to_register(options.timeout));
    const os::Deadline earliest = std::min(latest, started_at + lsp::Readiness::time_to_load);
    const bool waits = may_await_offer;
    while (server.connection.health()) {
      Result<> offered = offered_for(key).check(question);
      if (offered) return offered;
      if (!may_await_offer) {
        std::string& message = offered.error().message;
        if (waits && registers && readiness.is_busy()) {
          return refuse(Code::Timeout, message + " yet; " + readiness.describe());
        }
        message += " for " + text::quote_path(opened.at(key.uri()).kind.path) + ", as " +
                   text::quote(opened.at(key.uri()).kind.language_id) +
                   "; use another server, or --language-id if that is not its language";
        if (readiness.is_busy()) message += "; it was busy, so a far longer timeout may help";
        return offered;
      }
      const os::Deadline until =
          readiness.is_busy() ? latest : std::clamp(readiness.quiet_at(), earliest, latest);
      may_await_offer = os::Clock::now() < until;
      listen(until);
    }
    return server.connection.health();
  }

  /// LANGUAGE-31
  Ended end(const RequestKey& key, Result<lsp::Reply> reply) {
    if (reply && reply->is_empty() && !server.trouble.empty()) {
      reply =
          refuse(Code::ServerError, "the server found nothing in " +
                                        text::quote_path(opened.at(key.document.uri()).kind.path) +
                                        ", but had reported the error " + server.trouble +
                                        "; mend that, and ask again");
    }
    if (!reply) {
      std::ignore = session.reply(key, std::nullopt);
      return {key, std::unexpected(reply.error())};
    }
    opened.at(key.document.uri()).remarks[key.lane] = {key.id, reply->remarks};
    const auto verdict = session.reply(key, std::move(reply->items));
    return {key, verdict ? Result<>() : std::unexpected(verdict.error())};
  }

  /// Takes each step that is due, and gives the time of the next. A request is not held to be
  /// unanswered before `grace` (LANGUAGE-18 and LANGUAGE-26).
  os::Deadline advance(os::Deadline grace, std::vector<Ended>& ended) {
    os::Deadline next = os::Deadline::max();
    for (auto each = pending.begin(); each != pending.end() && server.connection.health();) {
      auto& [id, inquiry] = *each++;
      auto [step, at] = inquiry.plan(server.readiness);
      if (step == Inquiry::Step::GiveUpOnServer) at = std::max(at, grace);
      if (at > os::Clock::now()) {
        next = std::min(next, at);
      } else if (step == Inquiry::Step::GiveUpOnServer) {
        server.connection.abandon(server.silence("a request", options.timeout));
      } else if (step == Inquiry::Step::End) {
        const RequestKey key = inquiry.request().key;
        ended.push_back(end(key, withdraw(id).conclude(server.readiness)));
      } else {
        ask(inquiry, step);
        next = std::min(next, inquiry.plan(server.readiness).at);
      }
    }
    return next;
  }

  /// Whether a request is past its time, and has had no word at all.
  [[nodiscard]] bool is_overdue() const {
    return std::ranges::any_of(pending, [&](const auto& each) {
      const auto [step, at] = each.second.plan(server.readiness);
      return step == Inquiry::Step::GiveUpOnServer && at <= os::Clock::now();
    });
  }
};

LanguageClient::LanguageClient(std::unique_ptr<State> state) : state_(std::move(state)) {}
LanguageClient::LanguageClient(LanguageClient&& other) noexcept = default;

LanguageClient& LanguageClient::operator=(LanguageClient&& other) noexcept {
  std::swap(state_, other.state_);  // So that this one's server is shut down too.
  return *this;
}

// NOLINTNEXTLINE(bugprone-exception-escape): JSON's list constructor guards the index that throws.
LanguageClient::~LanguageClient() {
  if (state_) state_->server.shut_down(after(1s));
}

Result<LanguageClient> LanguageClient::start(const Options& options) {
  auto session = Session::create(options.config);
  if (!session) return std::unexpected(session.error());
  Options kept = options;
  kept.timeout = bounded(options.timeout);
  auto server = lsp::Server::start(kept);
  if (!server) return std::unexpected(server.error());
  return LanguageClient(
      std::make_unique<State>(std::move(kept), std::move(*session), std::move(*server)));
}

Result<DocumentKey> LanguageClient::open(const std::filesystem::path& path,
                                         std::string_view language_id, std::string text) {
  return state_->carry_out(state_->session.open(lsp::uri_of(path), std::move(text)), language_id);
}

Result<> LanguageClient::close(const DocumentKey& key) {
  return state_->carry_out(state_->session.close(key));
}

Result<> LanguageClient::edit(const DocumentKey& key, Revision revision, Range range,
                              std::string_view text) {
  return state_->carry_out(state_->session.edit(key, revision, range, text));
}

Result<> LanguageClient::replace(const DocumentKey& key, Revision revision, std::string_view text) {
  return state_->carry_out(state_->session.replace(key, revision, text));
}

Result<> LanguageClient::undo(const DocumentKey& key, Revision revision) {
  return state_->carry_out(state_->session.undo(key, revision));
}

Result<> LanguageClient::redo(const DocumentKey& key, Revision revision) {
  return state_->carry_out(state_->session.redo(key, revision));
}

Result<RequestKey> LanguageClient::request(const DocumentKey& key, Revision revision,
                                           const Question& question) {
  if (const auto open = state_->session.view(key); !open) return std::unexpected(open.error());
  if (auto able = state_->await_offer(key, question); !able) return std::unexpected(able.error());
  return state_->carry_out(state_->session.request(key, revision, question));
}

/// LANGUAGE-18
std::vector<LanguageClient::Ended> LanguageClient::poll(std::chrono::milliseconds wait) {
  State& state = *state_;
  const os::Deadline until = after(wait);
  // If the caller was away for long, an answer may lie in the pipe. It gets time to come through.
  const os::Deadline grace = after(100ms);
  std::vector<Ended> ended;
  for (os::Deadline next = os::Clock::now(); health();) {
    state.listen(next);
    next = state.advance(grace, ended);
    if (!health()) break;
    if (!ended.empty()) return ended;
    if (state.is_overdue()) continue;
    if (os::Clock::now() >= until) return {};
    next = std::min(next, until);
  }
  for (auto& [id, inquiry] : std::exchange(state.pending, {})) {
    const RequestKey key = inquiry.request().key;
    const lsp::Readiness& readiness = state.server.readiness;
    ended.push_back(state.end(key, inquiry.is_sure(readiness)
                                       ? std::move(inquiry).conclude(readiness)
                                       : std::unexpected(health().error())));
  }
  return ended;
}

LanguageClient::Remarks LanguageClient::remarks(const RequestKey& request) const {
  const auto found = state_->opened.find(request.document.uri());
  if (found == state_->opened.end() || !found->second.remarks.contains(request.lane)) return {};
  const auto& [id, remarks] = found->second.remarks.at(request.lane);
  return id == request.id ? remarks : Remarks{};
}

const Session& LanguageClient::session() const { return state_->session; }
Result<> LanguageClient::health() const { return state_->server.connection.health(); }
const std::string& LanguageClient::server_description() const {
  return state_->server.offers.announced().server;
}
const std::string& LanguageClient::server_complaint() const { return state_->server.complaint; }

}  // namespace plumbline::host
