#include "language/host/server.h"

#include "language/host/messages.h"
#include "language/host/responses.h"
#include "os/file.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

enum class Severity : std::uint8_t { None, Warning, Error };

/// Logs are full of warnings that are of no account, so only one that is to be shown counts.
Severity severity_of(const Field& message) {
  const Json& method = message["method"].json();
  if (method == "experimental/serverStatus") {
    const Json& health = message["params"]["health"].json();
    if (health == "error") return Severity::Error;
    return health == "ok" ? Severity::None : Severity::Warning;
  }
  const bool is_shown = method == "window/showMessage" || method == "window/showMessageRequest";
  if (!is_shown && method != "window/logMessage") return Severity::None;
  const Json& type = message["params"]["type"].json();
  if (type == 1) return Severity::Error;
  return is_shown && type == 2 ? Severity::Warning : Severity::None;
}

}  // namespace

/// LANGUAGE-17
Result<Server> Server::start(const host::LanguageClient::Options& options) {
  auto setup = Setup::of(options);
  if (!setup) return std::unexpected(setup.error());
  if (std::error_code error; !std::filesystem::is_directory("." / options.root / ".", error)) {
    return os::file_error("open the root", options.root, error.value());
  }
  auto child = os::Child::start({options.command, offline_environment()});
  if (!child) return std::unexpected(child.error());
  Server server(std::move(*child), std::move(*setup));

  server.connection.send(server.setup_.initialize_request());
  const auto response = server.await_lifecycle(os::Clock::now() + options.timeout);
  if (!response) return std::unexpected(response.error());
  if (!*response) return std::unexpected(server.silence("initialize", options.timeout));
  const auto result = result_of(**response);
  if (!result) return std::unexpected(result.error());
  auto capabilities = read_capabilities(**result);
  if (!capabilities) return std::unexpected(capabilities.error());

  server.setup_.recognise(capabilities->server);
  server.offers.announce(std::move(*capabilities));
  server.connection.send(notification("initialized", Json::object()));
  if (auto settings = server.setup_.settings_notification()) {
    server.connection.send(std::move(*settings));
  }
  server.readiness.expect_work(os::Clock::now());
  return server;
}

Result<std::optional<Json>> Server::await_lifecycle(os::Deadline deadline) {
  while (os::Clock::now() < deadline) {
    auto message = connection.receive(deadline);
    if (!message) return message;
    if (!*message) continue;
    if ((*message)->contains("method")) {
      serve(**message);
    } else if ((**message)["id"] == lifecycle_id) {
      return message;
    }
  }
  return std::optional<Json>();
}

void Server::listen(os::Deadline deadline, const OnResponse& on_response) {
  for (auto message = connection.receive(deadline); message && *message;
       message = connection.take_message()) {
    // The server numbers its requests apart from ours, so an id alone says nothing.
    (*message)->contains("method") ? serve(**message) : on_response(**message);
    message->reset();  // Before the next is parsed, since each may be large.
  }
}

/// LANGUAGE-16
void Server::serve(const Json& message) {
  offers.hear(message);
  readiness.hear(message, os::Clock::now());
  std::ignore = read_json(message, [&](const Field& field) {
    const Severity severity = severity_of(field);
    if (severity != Severity::None) complaint = text::quote(field["params"]["message"].text(), 400);
    if (severity == Severity::Error) trouble = complaint;
    return true;
  });
  if (!message.value("id", Json()).is_null()) connection.send(setup_.response_to(message));
}

/// LANGUAGE-17
void Server::shut_down(os::Deadline deadline) {
  connection.send({{"id", lifecycle_id}, {"method", "shutdown"}});
  if (await_lifecycle(deadline)) connection.finish(deadline);
}

Error Server::silence(const std::string& about, std::chrono::milliseconds timeout) const {
  return {Code::Timeout, "the server did not answer " + about + " within the timeout of " +
                             std::to_string(timeout.count()) + " ms" +
                             (readiness.is_busy() ? "; " + readiness.describe() : "")};
}

}  // namespace plumbline::lsp
