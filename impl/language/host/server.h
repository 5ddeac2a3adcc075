// Internal. A running server, and all that it has said of itself.
#pragma once

#include "language/host/capabilities.h"
#include "language/host/connection.h"
#include "language/host/readiness.h"
#include "language/host/setup.h"

namespace plumbline::lsp {

class Server {
 public:
  using OnResponse = std::function<void(const Json&)>;

  /// Returns once it has answered `initialize`.
  [[nodiscard]] static Result<Server> start(const host::LanguageClient::Options& options);

  /// Waits until the deadline for it to say anything, and handles all that it has said.
  void listen(os::Deadline deadline, const OnResponse& on_response);

  [[nodiscard]] const Quirks& quirks() const { return setup_.quirks(); }

  /// Asks it to end, and kills it if it has not by the deadline.
  void shut_down(os::Deadline deadline);

  /// `Timeout`, with any work that it has reported.
  [[nodiscard]] Error silence(const std::string& about, std::chrono::milliseconds timeout) const;

  Connection connection;
  Offers offers;
  Readiness readiness;
  /// The latest error that it reported, or warning that it asked to have shown.
  std::string complaint;
  /// The latest error, until the server has shown that it works in spite of it.
  std::string trouble;

 private:
  Server(os::Child child, Setup setup) : connection(std::move(child)), setup_(std::move(setup)) {}

  /// The response to `initialize` or `shutdown`. What follows it is left unread.
  Result<std::optional<Json>> await_lifecycle(os::Deadline deadline);
  /// For a message that has a `method`.
  void serve(const Json& message);

  Setup setup_;
};

}  // namespace plumbline::lsp
