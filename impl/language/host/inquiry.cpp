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

void Inquiry::note_asked(Step why, const Readiness& server) {
  ++asked_;
  if (why == Step::AskAfterWork) ++asked_after_work_;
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
  answer_ = std::move(answer);
  begun_before_answer_ = server.begun();
  // It may have looked before its work ended, though it answered after.
  const bool met_work = begun_before_question_ != server.begun() && asked_after_work_ == 0;
  was_answered_in_doubt_ = server.is_busy() || (met_work && found_nothing());
  // A server that has loaded keeps working as its user types, which should not hold answers up.
  is_final_ = !terms_.waits_for_work || (!found_nothing() && (server.has_settled() || !*answer_));
}

/// A server that has not loaded may give an error just as well as an empty list.
bool Inquiry::found_nothing() const {
  if (!*answer_) return answer_->error().code == Code::ServerError;
  return std::visit([](const auto& list) { return list.empty(); }, (*answer_)->items);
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
  const bool asks = is_outdated(server) && asked_after_work_ < most_after_work;
  return before(deadline_, {asks ? Step::AskAfterWork : Step::End, server.ready_at()});
}

bool Inquiry::is_sure(const Readiness& server) const {
  if (!answer_ || is_declined_ || is_in_flight_ || server.is_busy()) return false;
  return !is_outdated(server) || asked_after_work_ == most_after_work;
}

/// LANGUAGE-26
Result<Reply> Inquiry::conclude(const Readiness& server) && {
  const bool is_doubtful = !is_sure(server);
  if (!answer_ || (is_doubtful && terms_.waits_for_work && found_nothing())) {
    return refuse(Code::Timeout, server.describe() + " after the timeout of " +
                                     std::to_string(terms_.timeout.count()) +
                                     " ms, and had no answer yet; give it longer");
  }
  if (*answer_) (*answer_)->remarks.was_busy = is_doubtful;
  return std::move(*answer_);
}

}  // namespace plumbline::lsp
