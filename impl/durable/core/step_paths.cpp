#include "durable/core/step_paths.h"

#include <algorithm>

#include "durable/core/program.h"
#include "flow/host/commands_in_listing.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

/// The call that `LABEL:CALL` names, if that is in one of these bodies.
const flow::Call* call_named(const flow::Listing& listing, std::span<const std::uint8_t> bodies,
                             std::string_view part) {
  for (const std::uint8_t body : bodies) {
    if (body >= listing.program.size() || !part.starts_with(listing.labels[body] + ':')) continue;
    const auto call = text::to_integer<std::size_t>(part.substr(part.find(':') + 1));
    if (call && *call < listing.program[body].size()) return &listing.program[body][*call];
  }
  return nullptr;
}

}  // namespace

/// CHECKPOINT-22
void StepPaths::follow(const flow::internal::Event& event) {
  using enum flow::internal::Event::Kind;
  if (event.kind == Call) {
    call_.at = event.at;
  } else if (event.kind == Leave) {
    call_ = std::move(entered_.back());
    entered_.pop_back();
  } else if (event.kind == Test) {
    call_.pass = 0;
    if (event.decision) entered_.push_back({event.at, event.passes + 1, call_.items});
  } else if (event.decision ||
             listing_.program[event.at.body][event.at.call].opcode == flow::Opcode::IfElse) {
    entered_.push_back({event.at});
  }
}

/// CHECKPOINT-22
std::string StepPaths::current() const {
  const auto spelt = [&](const Part& part) {
    return listing_.labels[part.at.body] + ":" + std::to_string(part.at.call) +
           (part.pass == 0 ? "" : "@" + std::to_string(part.pass));
  };
  std::string path;
  for (const Part& part : entered_) path += spelt(part) + "/";
  return path + spelt(call_);
}

/// CHECKPOINT-35
std::string_view StepPaths::item() const {
  const auto innermost = std::find_if(entered_.rbegin(), entered_.rend(), [&](const Part& part) {
    return host::goes_through_a_list(listing_.program, part.at);
  });
  if (innermost == entered_.rend()) return {};
  return innermost->items->at(innermost->pass - 1);
}

/// CHECKPOINT-31
std::optional<std::string_view> command_at(const flow::Listing& listing, std::string_view path) {
  using enum flow::Opcode;
  constexpr std::array<std::uint8_t, 1> entry = {0};
  for (std::span<const std::uint8_t> bodies = entry;;) {
    const std::string_view part = path.substr(0, path.find('/'));
    const flow::Call* call = call_named(listing, bodies, part.substr(0, part.find('@')));
    if (call == nullptr) return std::nullopt;
    if (part.size() == path.size()) {
      if (!has_an_effect(call->opcode)) return std::nullopt;
      return host::command_of(listing, *call);
    }
    if (part.contains('@') == (call->opcode == If || call->opcode == IfElse)) return std::nullopt;
    bodies = host::bodies_named_by(*call);
    path.remove_prefix(part.size() + 1);
  }
}

}  // namespace plumbline::durable
