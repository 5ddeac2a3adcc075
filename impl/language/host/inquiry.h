// Internal. One request, which is put to the server until its answer can be believed (LANGUAGE-26).
//
// - A request that is declined is asked again, after a pause that doubles from 50 ms to a second.
// - The first answer with items, from a server that has been ready since the latest open, is taken.
// - Any other list, or an error, is held until the server is ready. It is then asked for again, at
//   most three times, if work or settings may have changed it.
// - One that is still empty or an error, and was asked for before the server was quiet, is asked
//   for again at growing intervals, and last once the server is quiet.
// - While the server is busy, a held answer is asked for again each second.
#pragma once

#include <optional>

#include "language/host/readiness.h"
#include "language/host/responses.h"

namespace plumbline::lsp {

/// It reads no clock and sends nothing: it says what to do next, and when.
class Inquiry {
 public:
  struct Terms {
    std::chrono::milliseconds timeout;
    bool waits_for_work;
    bool allows_busy = false;
  };
  enum class Step : std::uint8_t { Ask, AskAfterWork, AskAfterNothing, End, GiveUpOnServer };
  struct Plan {
    Step step;
    os::Deadline at;
  };

  Inquiry(language::Request request, Terms terms, os::Deadline now)
      : request_(std::move(request)), terms_(terms), deadline_(now + terms.timeout) {}

  [[nodiscard]] const language::Request& request() const { return request_; }

  /// The id of the question that is in flight, or null. The first is the session's, such as 7. A
  /// later one is such as "7.2", so that no second answer to the first can pass for its own.
  [[nodiscard]] Json id() const;

  void note_asked(Step why, const Readiness& server, os::Deadline now);
  void note_answer(Result<Reply> answer, const Readiness& server, os::Deadline now);
  /// The server said to ask again.
  void note_declined(os::Deadline now);

  [[nodiscard]] Plan plan(const Readiness& server) const;

  /// Whether it has an answer that no work of the server's has put in doubt.
  [[nodiscard]] bool is_sure(const Readiness& server) const;

  /// The latest answer. One that is still in doubt is `Timeout`.
  [[nodiscard]] Result<Reply> conclude(const Readiness& server) &&;

 private:
  [[nodiscard]] bool found_nothing() const;
  [[nodiscard]] bool is_premature() const;
  [[nodiscard]] bool is_outdated(const Readiness& server) const;

  language::Request request_;
  Terms terms_;
  os::Deadline deadline_;
  unsigned asked_ = 0;
  unsigned asked_after_work_ = 0;
  unsigned asked_after_nothing_ = 0;
  os::Deadline asked_at_{};
  bool was_asked_while_loading_ = false;
  bool is_in_flight_ = false;
  bool is_declined_ = false;
  os::Deadline answered_at_{};
  std::optional<Result<Reply>> answer_;
  /// `Readiness::begun` when it was last asked, less one if the server was then busy.
  std::uint64_t begun_before_question_ = 0;
  std::uint64_t begun_before_answer_ = 0;
  bool was_answered_in_doubt_ = false;
  bool is_final_ = false;
};

}  // namespace plumbline::lsp
