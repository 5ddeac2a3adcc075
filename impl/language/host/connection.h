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
  void send(Json message);

  /// The next message, or nothing by the deadline. It has a `method`, an `id` that is not null, or
  /// both. An error means that the server is gone.
  [[nodiscard]] Result<std::optional<Json>> receive(os::Deadline deadline);

  /// The same, but only from what has been read already.
  [[nodiscard]] Result<std::optional<Json>> take_message();

  /// Kills the server, and makes `why` the answer to whatever is asked later.
  std::unexpected<Error> abandon(Error why);
  [[nodiscard]] const Result<>& health() const { return health_; }

  /// Sends `exit`, and kills the server if it has not ended by the deadline.
  void finish(os::Deadline deadline);

 private:
  struct Waiting {
    std::string changed_uri;  ///< Empty unless it is a change.
    std::string body;
  };

  void flush();

  std::optional<os::Child> server_;
  std::deque<Waiting> outbox_;
  FrameReader frames_;
  Result<> health_;
};

}  // namespace plumbline::lsp
