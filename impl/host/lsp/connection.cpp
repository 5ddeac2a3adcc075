#include "host/lsp/connection.h"

#include "cases/json.h"
#include "host/lsp/responses.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

Error obituary(const os::Finished& end) {
  constexpr std::size_t shown = 600;
  std::string message =
      "the server " + (end.exit.timed_out ? "closed its output" : end.exit.describe());
  std::string_view last = end.errors;
  last.remove_prefix(last.size() - std::min(last.size(), shown));
  last = last.substr(0, last.find_last_not_of("\r\n") + 1);
  if (!last.empty()) message += "; the last that it said was:\n" + text::printable(last);
  return {Code::CommandFailed, message};
}

}  // namespace

void Connection::send(const Json& message) {
  Json whole = {{"jsonrpc", "2.0"}};
  whole.update(message);
  if (server_) server_->write(frame(to_text(whole)));
}

std::unexpected<Error> Connection::abandon(Error why) {
  server_.reset();
  health_ = std::unexpected(why);
  return std::unexpected(std::move(why));
}

Result<std::optional<Json>> Connection::take_response() {
  while (true) {
    const auto body = frames_.next();
    if (!body) return std::unexpected(body.error());
    if (!*body) return std::optional<Json>();
    auto message = parse_message(**body);
    if (!message) return std::unexpected(message.error());
    // The server numbers its requests apart from ours, so an id alone says nothing.
    const bool has_id = !message->value("id", Json()).is_null();
    if (message->contains("method")) {
      if (has_id) send(response_to(*message));
      continue;
    }
    if (has_id) return std::optional<Json>(std::in_place, std::move(*message));
    return refuse(Code::Protocol,
                  "the server answered no request, with " + text::quote(**body, 400));
  }
}

Result<std::optional<Json>> Connection::receive(os::Deadline deadline) {
  if (!health_) return std::unexpected(health_.error());
  // It reads once even if it is late, but a server that never stops talking cannot keep it here.
  for (bool is_late = false;; is_late = os::Clock::now() >= deadline) {
    auto response = take_response();
    if (!response) return abandon(response.error());
    if (*response || is_late) return response;
    const auto bytes = server_->read_some(deadline);
    if (!bytes) {
      return abandon(obituary(server_->finish(os::Clock::now() + std::chrono::milliseconds(200))));
    }
    frames_.add(*bytes);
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
