#include "durable/host/step_paths.h"

namespace plumbline::host {

/// CHECKPOINT-22
void StepPaths::follow(const flow::internal::Event& event) {
  using enum flow::internal::Event::Kind;
  switch (event.kind) {
    case Call:
      call_.at = event.at;
      break;
    case Branch:
      if (event.decision ||
          listing_.program[event.at.body][event.at.call].opcode == flow::Opcode::IfElse) {
        entered_.push_back({event.at});
      }
      break;
    case Test:
      call_.pass = 0;
      if (event.decision) entered_.push_back({event.at, event.passes + 1});
      break;
    case Leave:
      call_.pass = entered_.back().pass;
      entered_.pop_back();
      break;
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

}  // namespace plumbline::host
