// Internal. Whether a server is still loading or indexing, from what it reports (LANGUAGE-26).
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "json/json_fwd.h"
#include "os/process.h"

namespace plumbline::lsp {

/// It reads no clock: each call is told the time.
class Readiness {
 public:
  /// LSP has no message for "ready". A server that has reported no work for this long is taken to
  /// be.
  static constexpr std::chrono::milliseconds lull{250};

  /// The server has been given cause to start work, which it may report only after its next answer.
  void expect_work(os::Deadline now);
  void note_answer(os::Deadline now);
  /// Takes note of a message about work, and passes over any other.
  void hear(const Json& message, os::Deadline now);

  [[nodiscard]] bool is_busy() const { return !work_.empty(); }
  /// When the lull ends, unless it is busy.
  [[nodiscard]] os::Deadline ready_at() const { return ready_at_; }
  [[nodiscard]] os::Deadline busy_since() const { return busy_since_; }
  /// Whether it has been ready at all since work was last expected.
  [[nodiscard]] bool has_settled() const { return has_settled_; }
  /// How many pieces of work have begun.
  [[nodiscard]] std::uint64_t begun() const { return begun_; }
  /// "the server was still busy", and with what.
  [[nodiscard]] std::string describe() const;

 private:
  void catch_up(os::Deadline now);
  void begin(const std::string& token, const std::string& title, os::Deadline now);
  void end(const std::string& token, os::Deadline now);

  /// Titles, by token.
  std::map<std::string, std::string> work_;
  os::Deadline ready_at_{};
  os::Deadline busy_since_{};
  std::uint64_t begun_ = 0;
  bool expects_work_ = false;
  bool has_settled_ = false;
};

}  // namespace plumbline::lsp
