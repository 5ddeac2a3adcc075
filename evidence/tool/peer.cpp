#include "tool/peer.h"

#include <fmt/core.h>

#include "common/shrink.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

Verdict::Kind kind_of(Code code) {
  if (code == Code::Timeout) return Verdict::Kind::Hung;
  return code == Code::CommandFailed ? Verdict::Kind::Crashed : Verdict::Kind::Broken;
}

std::unexpected<Error> broken(const Error& why, std::string_view line) {
  return refuse(Code::Protocol, fmt::format("it sent {}: {}", text::quote(line, 200), why.message));
}

}  // namespace

std::string_view Verdict::name() const {
  constexpr std::array<std::string_view, 5> names = {"agreed", "wrong", "crashed", "hung",
                                                     "broken"};
  return names[std::to_underlying(kind)];
}

std::string Verdict::describe() const {
  return fmt::format("  operation {}\n  expected  {}\n  actual    {}", to_text(operation),
                     to_text(expected), actual);
}

Result<Verdict> Peer::judge(const cases::StoredCase& stored) {
  const auto expected = expectations(stored);
  if (!expected) return std::unexpected(expected.error());
  if (auto started = child_ ? Result<>() : start(); !started) {
    return std::unexpected(started.error());
  }

  Result<Json> answer = ask({{"op", "reset"}});
  for (std::size_t i = 0; i < stored.operations.size(); ++i) {
    const Json& operation = stored.operations[i];
    if (answer) answer = ask(operation);
    if (answer) answer = oracle_.canonical(operation, *answer);
    const auto& [right, requirements] = (*expected)[i];
    if (!answer) {
      child_.reset();  // Its next line might be a late reply.
      return Verdict{kind_of(answer.error().code), operation, right, answer.error().message,
                     requirements};
    }
    if (*answer != right) {
      return Verdict{Verdict::Kind::Wrong, operation, right, to_text(*answer), requirements};
    }
  }
  return Verdict{};
}

std::vector<Json> Peer::shrink(std::vector<Json> operations) {
  return oracles::shrink(std::move(operations), oracle_.simplify, [&](const auto& candidate) {
    const auto verdict = judge({{}, {}, {}, candidate, std::nullopt});
    return verdict && !verdict->agreed();
  });
}

Result<std::vector<oracles::Expectation>> Peer::expectations(
    const cases::StoredCase& stored) const {
  if (!stored.expected) return oracle_.expect(stored.operations);
  std::vector<oracles::Expectation> expected;
  for (std::size_t i = 0; i < stored.operations.size(); ++i) {
    const auto answer = oracle_.canonical(stored.operations[i], (*stored.expected)[i]);
    if (!answer) return std::unexpected(answer.error());
    expected.push_back({*answer, stored.requirements});
  }
  return expected;
}

Result<> Peer::start() {
  auto state = os::TemporaryFolder::create();
  if (!state) return std::unexpected(state.error());
  state_.emplace(std::move(*state));
  auto child = os::Child::start({command_});
  if (!child) return std::unexpected(child.error());
  child_ = std::move(*child);

  const Json terms = {{"protocol", "plumbline"},
                      {"version", cases::protocol_version},
                      {"component", oracle_.component}};
  Json greeting = terms;
  greeting["state_dir"] = state_->path().native();
  auto line = exchange(greeting);
  if (line) {
    const auto name = read_json_text(*line, [&](const Field& reply) {
      for (const auto& [key, ours] : terms.items()) {
        if (reply[key].json() != ours) reply[key].reject("expected " + to_text(ours));
      }
      return reply["name"].text();
    });
    if (name) return {};
    line = broken(name.error(), *line);
  }
  child_.reset();
  return refuse(Code::Protocol,
                fmt::format("{} did not greet: {}", command_[0], line.error().message));
}

Result<std::string> Peer::exchange(const Json& message) {
  child_->write(to_text(message) + '\n');
  auto line = child_->read_line(os::Clock::now() + timeout_);
  if (line || line.error().code != Code::CommandFailed) return line;
  const os::Finished finished = child_->finish(os::Clock::now() + std::chrono::seconds(1));
  const std::string& said = finished.errors.empty() ? finished.output : finished.errors;
  return refuse(Code::CommandFailed,
                "it " + finished.exit.describe() +
                    (said.empty() ? "" : ", saying " + text::quote(said, 200)));
}

Result<Json> Peer::ask(const Json& operation) {
  Json request = {{"id", ++last_id_}};
  request.update(operation);
  const auto line = exchange(request);
  if (!line) return std::unexpected(line.error());
  auto answer = read_json_text(*line, [&](const Field& reply) {
    if (reply["id"].json() != last_id_) reply["id"].reject(fmt::format("expected {}", last_id_));
    return reply["answer"].json();
  });
  if (!answer) return broken(answer.error(), *line);
  return answer;
}

}  // namespace plumbline::evidence
