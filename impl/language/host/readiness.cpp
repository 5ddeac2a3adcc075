#include "language/host/readiness.h"

#include <algorithm>

#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

/// So that a server which never ends its work cannot fill the memory.
constexpr std::size_t max_tokens = 4096;
constexpr std::size_t max_token_bytes = 1024;

}  // namespace

void Readiness::catch_up(os::Deadline now) {
  if (!expects_work_ && !is_busy() && now >= ready_at_) has_settled_ = true;
  is_loading_ = is_loading(now);
}

bool Readiness::is_loading(os::Deadline now) const {
  return is_loading_ && (expects_work_ || is_busy() || now < quiet_at());
}

os::Deadline Readiness::quiet_at() const { return std::max({ready_at_, silent_at_, read_at_}); }

void Readiness::note_open(os::Deadline now, std::chrono::milliseconds allowance) {
  expect_work(now);
  is_loading_ = true;
  read_at_ = now + allowance;
  chatter_ends_at_ = os::Deadline::max();
  configured_at_.reset();
}

void Readiness::expect_work(os::Deadline now) {
  catch_up(now);
  expects_work_ = true;
  has_settled_ = false;
  ready_at_ = now + lull;
}

void Readiness::note_answer(os::Deadline now) {
  catch_up(now);
  if (std::exchange(expects_work_, false)) ready_at_ = now + lull;
  chatter_ends_at_ = std::min(chatter_ends_at_, now + longest_chatter);
}

void Readiness::begin(const std::string& token, const std::string& title, os::Deadline now) {
  if (work_.size() == max_tokens || work_.contains(token)) return;
  if (!is_busy()) busy_since_ = now;
  work_.emplace(token, text::quote(title));
  ++begun_;
}

void Readiness::end(const std::string& token, os::Deadline now) {
  if (work_.erase(token) > 0) ready_at_ = now + lull;
}

/// LANGUAGE-26
void Readiness::hear_while_loading(const Json& method, os::Deadline now) {
  // Only the first time counts, since some servers fetch their settings for each request.
  const bool configures = method == "workspace/configuration" && !configured_at_;
  const bool diagnoses = method == "textDocument/publishDiagnostics";
  silent_at_ = std::max(silent_at_, now + (configures ? time_to_load : silence));
  if (configures) configured_at_ = now;
  if (diagnoses) read_at_ = now;
  if (!configures && !diagnoses) return;
  ++begun_;
  ready_at_ = now + lull;
}

/// LANGUAGE-26
void Readiness::hear(const Json& message, os::Deadline now) {
  catch_up(now);
  const Json& method = message["method"];
  if (is_loading_ && now < chatter_ends_at_) hear_while_loading(method, now);
  if (method == "window/workDoneProgress/create") ready_at_ = now + lull;
  // A report that is malformed says nothing.
  std::ignore = read_json(message, [&](const Field& field) {
    if (method == "experimental/serverStatus") {
      field["params"]["quiescent"].flag() ? end("", now) : begin("", "loading", now);
    } else if (method == "$/progress") {
      const std::string token = to_text(field["params"]["token"].json()).substr(0, max_token_bytes);
      const Field value = field["params"]["value"];
      const auto title = value.find_value("title");
      if (value["kind"].json() == "begin") begin(token, title ? title->text() : "work", now);
      if (value["kind"].json() == "end") end(token, now);
    }
    return true;
  });
}

std::string Readiness::describe() const {
  return "the server was still busy" + (is_busy() ? " with " + work_.rbegin()->second : "");
}

}  // namespace plumbline::lsp
