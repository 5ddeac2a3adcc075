#include "language/host/connection.h"

#include "json/json.h"
#include "language/host/responses.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

Error obituary(const os::Finished& end) {
  const std::string how = end.exit.timed_out ? "closed its output" : end.exit.describe();
  return {Code::CommandFailed, "the server " + how + end.last_words()};
}

}  // namespace

void Connection::send(const Json& message) {
  if (!server_) return;
  Json whole = {{"jsonrpc", "2.0"}};
  whole.update(message);
  std::string uri;
  if (whole.value("method", "") == "textDocument/didChange") {
    uri = whole["params"]["textDocument"]["uri"];
    std::erase_if(outbox_, [&](const Waiting& older) { return older.changed_uri == uri; });
  }
  outbox_.push_back({std::move(uri), frame(to_text(whole))});
  flush();
}

void Connection::flush() {
  for (; !outbox_.empty() && !server_->is_writing(); outbox_.pop_front()) {
    server_->write(std::move(outbox_.front().bytes));
  }
}

std::unexpected<Error> Connection::abandon(Error why) {
  server_.reset();
  outbox_.clear();
  health_ = std::unexpected(why);
  return std::unexpected(std::move(why));
}

Result<std::optional<Json>> Connection::take_response() {
  while (health_) {
    const auto body = frames_.next();
    if (!body) return abandon(body.error());
    if (!*body) return std::optional<Json>();
    auto message = parse_message(**body);
    if (!message) return abandon(message.error());
    // The server numbers its requests apart from ours, so an id alone says nothing.
    const bool has_id = !message->value("id", Json()).is_null();
    if (message->contains("method")) {
      if (has_id) send(response_to(*message));
      continue;
    }
    if (has_id) return std::optional<Json>(std::in_place, std::move(*message));
    abandon({Code::Protocol, "the server answered no request, with " + text::quote(**body, 400)});
  }
  return std::unexpected(health_.error());
}

Result<std::optional<Json>> Connection::receive(os::Deadline deadline) {
  // It reads once even if it is late, but a server that never stops talking cannot keep it here.
  for (bool is_late = false;; is_late = os::Clock::now() >= deadline) {
    auto response = take_response();
    if (!response || *response || is_late) return response;
    const auto bytes = server_->read_some(deadline);
    if (!bytes) {
      return abandon(obituary(server_->finish(os::Clock::now() + std::chrono::milliseconds(200))));
    }
    frames_.add(*bytes);
    flush();
  }
}

void Connection::shut_down(os::Deadline deadline) {
  send({{"id", lifecycle_id}, {"method", "shutdown"}});
  while (os::Clock::now() < deadline) {
    const auto response = receive(deadline);
    if (!response) return;
    if (*response && (**response)["id"] == lifecycle_id) break;
  }
  send({{"method", "exit"}});
  if (server_) server_->finish(deadline);
}

}  // namespace plumbline::lsp
