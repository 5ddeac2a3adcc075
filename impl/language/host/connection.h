// Internal. JSON-RPC with a child process (LANGUAGE-15 to 18).
#pragma once

#include <deque>
#include <optional>

#include "json/json_fwd.h"
#include "language/host/frames.h"
#include "os/process.h"

namespace plumbline::lsp {

class Connection {
 public:
  explicit Connection(os::Child server) : server_(std::move(server)) {}

  /// Does nothing once the server is gone. A document's new text takes the place of an older one
  /// that is still waiting, so a slow reader cannot make the queue grow by a text a keystroke.
  void send(const Json& message);

  /// The next response, or nothing by the deadline. The server's own requests are answered on the
  /// way. An error means that the server is gone.
  [[nodiscard]] Result<std::optional<Json>> receive(os::Deadline deadline);

  /// The same, but only from what has been read already.
  [[nodiscard]] Result<std::optional<Json>> take_response();

  /// Kills the server, and makes `why` the answer to whatever is asked later.
  std::unexpected<Error> abandon(Error why);
  [[nodiscard]] const Result<>& health() const { return health_; }

  /// Asks the server to end, and kills it if it has not by the deadline.
  void shut_down(os::Deadline deadline);

 private:
  struct Waiting {
    std::string changed_uri;  ///< Empty unless it is a change.
    std::string bytes;
  };

  void flush();

  std::optional<os::Child> server_;
  std::deque<Waiting> outbox_;
  FrameReader frames_;
  Result<> health_;
};

}  // namespace plumbline::lsp
