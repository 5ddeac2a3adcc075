// Internal. Whether a server is still loading or indexing, from what it reports (LANGUAGE-26).
//
// - It is busy while work that it has begun has not ended.
// - It is ready once it has answered since the open, and then had a `lull`: a time in which it was
//   not busy and gave no other sign of work, which is diagnostics or its first request for
//   settings.
// - It is quiet once it is ready, and has sent no message of its own for `silence`. Also,
//   `time_to_load` has passed since it first asked for settings, and since the open unless it has
//   sent diagnostics. That wait takes at most half of the timeout.
//
// Once it has been quiet, or `longest_chatter` after its first answer, only the work that it begins
// counts. At most 4,096 pieces of work are kept, told apart by the start of their tokens.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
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

  /// Many servers load without reporting it, so "nothing" needs more: this long with no message.
  static constexpr std::chrono::milliseconds silence{1'000};
  /// What a server is allowed for acting, unheard, on a new document or on its settings.
  static constexpr std::chrono::milliseconds time_to_load{2'250};
  /// Some never stop logging, so after this long only reports of work count.
  static constexpr std::chrono::milliseconds longest_chatter{5'000};

  /// The server is loading until it has been quiet.
  void note_open(os::Deadline now, std::chrono::milliseconds allowance = time_to_load);
  /// The server has been given cause to start work, which it may report only after its next answer.
  void expect_work(os::Deadline now);
  void note_answer(os::Deadline now);
  /// For any message that has a `method`.
  void hear(const Json& message, os::Deadline now);
  void begin(const std::string& token, const std::string& title, os::Deadline now);
  void end(const std::string& token, os::Deadline now);

  [[nodiscard]] bool is_busy() const { return !work_.empty(); }
  /// When the lull ends, unless it is busy.
  [[nodiscard]] os::Deadline ready_at() const { return ready_at_; }
  [[nodiscard]] os::Deadline busy_since() const { return busy_since_; }
  /// Whether it has been ready at all since work was last expected.
  [[nodiscard]] bool has_settled() const { return has_settled_; }
  /// Whether it has yet to be quiet since the latest open.
  [[nodiscard]] bool is_loading(os::Deadline now) const;
  /// When it will have been, unless it is busy or says more.
  [[nodiscard]] os::Deadline quiet_at() const;
  /// When it first asked for its settings while it was loading, if it has.
  [[nodiscard]] std::optional<os::Deadline> configured_at() const { return configured_at_; }
  /// How many pieces of work have begun, or been shown by their results.
  [[nodiscard]] std::uint64_t begun() const { return begun_; }
  /// "the server was still busy", and with what.
  [[nodiscard]] std::string describe() const;

 private:
  void catch_up(os::Deadline now);
  void hear_while_loading(const Json& method, os::Deadline now);

  /// Titles, by token.
  std::map<std::string, std::string> work_;
  os::Deadline ready_at_{};
  os::Deadline busy_since_{};
  os::Deadline silent_at_{};
  /// The end of the allowance for a new document.
  os::Deadline read_at_{};
  os::Deadline chatter_ends_at_{};
  std::optional<os::Deadline> configured_at_;
  std::uint64_t begun_ = 0;
  bool is_loading_ = false;
  bool expects_work_ = false;
  bool has_settled_ = false;
};

}  // namespace plumbline::lsp
