#include "language/host/readiness.h"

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
}

void Readiness::expect_work(os::Deadline now) {
  expects_work_ = true;
  has_settled_ = false;
  ready_at_ = now + lull;
}

void Readiness::note_answer(os::Deadline now) {
  catch_up(now);
  if (std::exchange(expects_work_, false)) ready_at_ = now + lull;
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
void Readiness::hear(const Json& message, os::Deadline now) {
  catch_up(now);
  const Json& method = message["method"];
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
