// Internal. JSON-RPC with a child process (LANGUAGE-15 to 18).
#pragma once

#include <optional>

#include "cases/json_fwd.h"
#include "host/lsp/frames.h"
#include "os/process.h"

namespace plumbline::lsp {

class Connection {
 public:
  explicit Connection(os::Child server) : server_(std::move(server)) {}

  /// Does nothing once the server is gone.
  void send(const Json& message);

  /// The next response, or nothing by the deadline. The server's own requests are answered on the
  /// way. An error means that the server is gone.
  [[nodiscard]] Result<std::optional<Json>> receive(os::Deadline deadline);

  /// Kills the server, and makes `why` the answer to whatever is asked later.
  std::unexpected<Error> abandon(Error why);
  [[nodiscard]] const Result<>& health() const { return health_; }

  /// Asks the server to end, and kills it if it has not by the deadline.
  void shut_down(os::Deadline deadline);

 private:
  Result<std::optional<Json>> take_response();

  std::optional<os::Child> server_;
  FrameReader frames_;
  Result<> health_;
};

}  // namespace plumbline::lsp
