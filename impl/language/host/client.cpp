#include <algorithm>
#include <map>

#include "json/json.h"
#include "language/host/code_points.h"
#include "language/host/connection.h"
#include "language/host/responses.h"
#include "language/host/uri.h"
#include "os/file.h"
#include "plumbline/language_client.h"

namespace plumbline::host {
namespace {

using namespace language;
using namespace std::chrono_literals;

/// A wait of `milliseconds::max()` would overflow the clock.
os::Deadline after(std::chrono::milliseconds wait) {
  return os::Clock::now() + std::min<std::chrono::milliseconds>(wait, std::chrono::years(1));
}

Error silence(const std::string& what, std::chrono::milliseconds timeout) {
  return {Code::Timeout, "the server did not answer " + what + " within the timeout of " +
                             std::to_string(timeout.count()) + " ms"};
}

Result<lsp::Capabilities> initialize(lsp::Connection& connection,
                                     const LanguageClient::Options& options) {
  connection.send(lsp::initialize_request(options.root));
  for (const os::Deadline deadline = after(options.timeout); os::Clock::now() < deadline;) {
    const auto response = connection.receive(deadline);
    if (!response) return std::unexpected(response.error());
    if (!*response || (**response)["id"] != lsp::lifecycle_id) continue;
    const auto result = lsp::result_of(**response);
    if (!result) return std::unexpected(result.error());
    connection.send({{"method", "initialized"}, {"params", Json::object()}});
    return lsp::read_capabilities(**result);
  }
  return std::unexpected(silence("initialize", options.timeout));
}

}  // namespace

struct LanguageClient::State {
  struct Pending {
    Request request;
    os::Deadline deadline;
  };

  Options options;
  Session session;
  lsp::Connection connection;
  lsp::Capabilities capabilities;
  /// Ids only rise, so the first has the earliest deadline.
  std::map<RequestId, Pending> pending{};

  void recount(Request& request) const {
    const DocumentView view = *session.view(request.key.document);
    const auto convert = [&](Position& at) {
      at = lsp::in_code_points(view.text().substr(std::to_underlying(*view.offset({at.line, 0}))),
                               at);
    };
    if (auto* ask = std::get_if<AskCompletion>(&request.question)) convert(ask->position);
    if (auto* ask = std::get_if<AskDefinition>(&request.question)) convert(ask->position);
  }

  Result<> carry_out(Result<Effects> effects, std::string_view language_id = {}) {
    if (!effects) return std::unexpected(effects.error());
    for (Effect& each : *effects) {
      if (const auto* cancel = std::get_if<effect::Cancel>(&each)) pending.erase(cancel->id);
      if (auto* request = std::get_if<Request>(&each)) {
        pending.emplace(request->key.id, Pending{*request, after(options.timeout)});
        if (capabilities.counts_code_points) recount(*request);
      }
      connection.send(lsp::message_for(each, capabilities, language_id));
    }
    return {};
  }

  template <class Key>
  Result<Key> carry_out(Result<Started<Key>> started, std::string_view language_id = {}) {
    if (!started) return std::unexpected(started.error());
    std::ignore = carry_out(std::move(started->effects), language_id);
    return started->key;
  }

  Ended end(const RequestKey& key, Result<Items> items) {
    if (!items) {
      std::ignore = session.reply(key, std::nullopt);
      return {key, std::unexpected(items.error())};
    }
    const auto verdict = session.reply(key, std::move(*items));
    return {key, verdict ? Result<>() : std::unexpected(verdict.error())};
  }

  /// Nothing if the response is to no pending request.
  std::optional<Ended> deliver(const Json& response) {
    const Json& id = response["id"];
    if (!id.is_number_unsigned() || id > counter_ceiling) return std::nullopt;
    const auto found = pending.extract(id.get<RequestId>());
    if (!found) return std::nullopt;
    const Request& request = found.mapped().request;
    return end(request.key,
               lsp::read_items(response, request, {session, options.config, capabilities}));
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
  if (state_) state_->connection.shut_down(after(1s));
}

Result<LanguageClient> LanguageClient::start(const Options& options) {
  auto session = Session::create(options.config);
  if (!session) return std::unexpected(session.error());
  if (std::error_code error; !std::filesystem::is_directory(options.root / ".", error)) {
    return os::file_error("open the root", options.root, error.value());
  }
  auto server = os::Child::start({options.command});
  if (!server) return std::unexpected(server.error());
  lsp::Connection connection(std::move(*server));
  auto capabilities = initialize(connection, options);
  if (!capabilities) return std::unexpected(capabilities.error());
  return LanguageClient(std::make_unique<State>(options, std::move(*session), std::move(connection),
                                                std::move(*capabilities)));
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
  Result<> able = health();
  if (able) able = state_->capabilities.check(question);
  if (!able) return std::unexpected(able.error());
  return state_->carry_out(state_->session.request(key, revision, question));
}

std::vector<LanguageClient::Ended> LanguageClient::poll(std::chrono::milliseconds wait) {
  State& state = *state_;
  const os::Deadline until = after(wait);
  // If the caller was away for long, an answer may lie in the pipe. It gets time to come through.
  const os::Deadline grace = after(100ms);
  std::vector<Ended> ended;
  while (state.connection.health()) {
    const os::Deadline due =
        state.pending.empty() ? os::Deadline::max() : state.pending.begin()->second.deadline;
    const os::Deadline limit = std::max(due, grace);
    const os::Deadline stop = due <= until || due <= os::Clock::now() ? limit : until;
    for (auto response = state.connection.receive(stop); response && *response;
         response = state.connection.take_response()) {
      if (auto one = state.deliver(**response)) ended.push_back(std::move(*one));
    }
    if (!state.connection.health()) break;
    if (!ended.empty()) return ended;
    if (os::Clock::now() < stop) continue;
    if (stop != limit) return {};
    state.connection.abandon(silence("a request", state.options.timeout));
  }
  for (const auto& [id, each] : std::exchange(state.pending, {})) {
    ended.push_back(state.end(each.request.key, std::unexpected(health().error())));
  }
  return ended;
}

const Session& LanguageClient::session() const { return state_->session; }
Result<> LanguageClient::health() const { return state_->connection.health(); }
const std::string& LanguageClient::server_description() const {
  return state_->capabilities.server;
}

}  // namespace plumbline::host
