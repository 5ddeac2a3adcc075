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

/// LANGUAGE-28
void Connection::send(Json message) {
  if (!server_) return;
  std::string uri;
  if (message.value("method", "") == "textDocument/didChange") {
    uri = message["params"]["textDocument"]["uri"];
    std::erase_if(outbox_, [&](const Waiting& older) { return older.changed_uri == uri; });
  }
  // Its members are moved, and its header is written apart, since a text may be large.
  Json whole = {{"jsonrpc", "2.0"}};
  whole.get_ref<Json::object_t&>().reserve(message.size() + 1);
  for (const auto& [key, value] : message.items()) whole[key] = std::move(value);
  outbox_.push_back({std::move(uri), to_text(whole)});
  flush();
}

void Connection::flush() {
  for (; !outbox_.empty() && !server_->is_writing(); outbox_.pop_front()) {
    server_->write(header_for(outbox_.front().body));
    server_->write(std::move(outbox_.front().body));
  }
}

std::unexpected<Error> Connection::abandon(Error why) {
  server_.reset();
  outbox_.clear();
  health_ = std::unexpected(why);
  return std::unexpected(std::move(why));
}

/// LANGUAGE-16
Result<std::optional<Json>> Connection::take_message() {
  while (health_) {
    const auto body = frames_.next();
    if (!body) return abandon(body.error());
    if (!*body) return std::optional<Json>();
    auto message = parse_message(**body);
    if (!message) return abandon(message.error());
    const auto id = message->find("id");
    if (id != message->end() && id->is_structured()) {
      return abandon({Code::Protocol, "the server sent a list or an object as an id"});
    }
    if (message->contains("method") || (id != message->end() && !id->is_null())) {
      return std::optional<Json>(std::in_place, std::move(*message));
    }
    abandon({Code::Protocol, "the server answered no request, with " + text::quote(**body, 400)});
  }
  return std::unexpected(health_.error());
}

/// LANGUAGE-18
Result<std::optional<Json>> Connection::receive(os::Deadline deadline) {
  // It reads once even if it is late, but a server that never stops talking cannot keep it here.
  for (bool is_late = false;; is_late = os::Clock::now() >= deadline) {
    auto message = take_message();
    if (!message || *message || is_late) return message;
    const auto bytes = server_->read_some(deadline);
    if (!bytes) {
      return abandon(obituary(server_->finish(os::Clock::now() + std::chrono::milliseconds(200))));
    }
    frames_.add(*bytes);
    flush();
  }
}

void Connection::finish(os::Deadline deadline) {
  send({{"method", "exit"}});
  if (server_) server_->finish(deadline);
}

}  // namespace plumbline::lsp
