#include "language/host/inquiry.h"

#include <algorithm>

#include "json/json.h"

namespace plumbline::lsp {
namespace {

using namespace std::chrono_literals;

/// A server may report each answer as work, so asking again on account of work must end.
constexpr unsigned most_after_work = 3;
constexpr std::chrono::milliseconds longest_pause = 1s;

}  // namespace

Json Inquiry::id() const {
  if (!is_in_flight_) return nullptr;
  const auto number = std::to_underlying(request_.key.id);
  return asked_ == 1 ? Json(number) : Json(std::to_string(number) + "." + std::to_string(asked_));
}

void Inquiry::note_asked(Step why, const Readiness& server, os::Deadline now) {
  ++asked_;
  if (why == Step::AskAfterWork) ++asked_after_work_;
  if (why == Step::AskAfterNothing) ++asked_after_nothing_;
  asked_at_ = now;
  was_asked_while_loading_ = server.is_loading(now);
  is_in_flight_ = true;
  begun_before_question_ = server.begun() - (server.is_busy() ? 1 : 0);
}

void Inquiry::note_declined(os::Deadline now) {
  is_in_flight_ = false;
  is_declined_ = true;
  answered_at_ = now;
}

void Inquiry::note_answer(Result<Reply> answer, const Readiness& server, os::Deadline now) {
  is_in_flight_ = is_declined_ = false;
  answered_at_ = now;
  const bool is_first = !answer_;
  answer_ = std::move(answer);
  begun_before_answer_ = server.begun();
  // It may have looked before its work ended or its settings came, though it answered after.
  const bool met_work = (begun_before_question_ != server.begun() && found_nothing()) ||
                        server.configured_at() >= asked_at_;
  was_answered_in_doubt_ = server.is_busy() || (met_work && asked_after_work_ == 0);
  // A server that has loaded keeps working as its user types, which should not hold answers up.
  is_final_ = !terms_.waits_for_work ||
              (!found_nothing() && ((is_first && server.has_settled()) || !*answer_));
}

/// A server that has not loaded may give an error just as well as an empty list.
bool Inquiry::found_nothing() const {
  if (!*answer_) return answer_->error().code == Code::ServerError;
  return (*answer_)->is_empty();
}

bool Inquiry::is_premature() const {
  return was_asked_while_loading_ && !is_final_ && found_nothing();
}

bool Inquiry::is_outdated(const Readiness& server) const {
  return was_answered_in_doubt_ || server.begun() != begun_before_answer_;
}

/// LANGUAGE-26 and LANGUAGE-28
Inquiry::Plan Inquiry::plan(const Readiness& server) const {
  const auto before = [](os::Deadline limit, Plan plan) {
    return plan.at < limit ? plan : Plan{Step::End, limit};
  };
  if (is_in_flight_) return {asked_ == 1 ? Step::GiveUpOnServer : Step::End, deadline_};
  if (is_declined_) {
    const auto pause = std::min(25ms * (1 << std::min(asked_, 6U)), longest_pause);
    return before(deadline_, {Step::Ask, answered_at_ + pause});
  }
  if (is_final_) return {Step::End, answered_at_};
  if (server.is_busy()) {
    // Its work may never end, so the answer is kept fresh. Nor does each request wait for it anew.
    return before(std::min(deadline_, server.busy_since() + terms_.timeout),
                  {Step::Ask, answered_at_ + longest_pause});
  }
  if (is_outdated(server) && asked_after_work_ < most_after_work) {
    return before(deadline_, {Step::AskAfterWork, server.ready_at()});
  }
  if (!is_premature()) return before(deadline_, {Step::End, server.ready_at()});
  // The pause grows past `Readiness::silence`, so a server that logs each request gets quiet too.
  const auto pause =
      Readiness::lull * (1 << std::min(asked_after_work_ + asked_after_nothing_, 5U));
  return before(deadline_,
                {Step::AskAfterNothing, std::min(answered_at_ + pause, server.quiet_at())});
}

bool Inquiry::is_sure(const Readiness& server) const {
  if (!answer_ || is_declined_ || is_in_flight_ || server.is_busy() || is_premature()) return false;
  return !is_outdated(server) || asked_after_work_ == most_after_work;
}

/// LANGUAGE-26
Result<Reply> Inquiry::conclude(const Readiness& server) && {
  const bool is_doubtful = !is_sure(server);
  const bool has_items = answer_ && !found_nothing();
  const bool may_be_doubtful = is_final_ || (has_items && terms_.allows_busy);
  if (is_doubtful && !may_be_doubtful) {
    return refuse(Code::Timeout,
                  server.describe() + " after the timeout of " +
                      std::to_string(terms_.timeout.count()) + " ms, " +
                      (has_items ? "so its answer may be partial; give it longer, or take that "
                                   "answer with --allow-busy"
                                 : "and had no answer yet; give it longer"));
  }
  if (*answer_) (*answer_)->remarks.was_busy = is_doubtful;
  return std::move(*answer_);
}

}  // namespace plumbline::lsp
