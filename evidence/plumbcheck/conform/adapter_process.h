// The runner's side of the protocol in spec/protocol.md: one adapter, an operation at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "json/json.h"
#include "os/file.h"
#include "os/process.h"

namespace plumbline::evidence {

struct Greeting {
  std::string name;
  std::string release;
  std::vector<std::string> capabilities;
  std::vector<std::string> lacks;

  [[nodiscard]] std::string description() const {
    return release.empty() ? name : name + " " + release;
  }
};

struct Reply {
  Json answer;
  // Only a model gives these.
  std::vector<std::string> requirements{};
  std::vector<Json> also{};
};

/// Its errors say how the adapter failed: `Timeout` if it hung, `CommandFailed` if it crashed,
/// `Unsupported` if it skipped, and any other code if it broke the protocol. After any but a skip
/// it has been killed, since its next line might be a late reply.
class AdapterProcess {
 public:
  /// `role` names it in messages, in place of its program.
  AdapterProcess(std::string component, std::vector<std::string> command,
                 os::Clock::duration timeout, const std::string& role = {})
      : component_(std::move(component)),
        role_(role.empty() ? command.at(0) : role),
        command_(std::move(command)),
        timeout_(timeout),
        patience_(timeout) {}

  /// Starts it on an empty directory, unless it is running and as durable as is asked.
  /// `CommandFailed` if it is missing, and `Protocol` if it does not greet.
  Result<Greeting> start(bool durable);

  /// Starts it again on the directory that it had.
  Result<Greeting> restart();

  Result<Reply> ask(const Json& operation);

  /// Sends an operation, and kills the adapter after `delay`. True if its reply got out.
  bool interrupt(const Json& operation, std::chrono::microseconds delay);

  void stop() { child_.reset(); }

  /// Waits less for each reply, though as long as ever for a greeting.
  void hurry(os::Clock::duration patience) { patience_ = std::min(patience, timeout_); }

 private:
  Result<> launch();
  Result<Greeting> greet();
  void send(const Json& operation);
  Result<std::string> receive(os::Clock::duration patience);

  std::string component_;
  std::string role_;
  std::vector<std::string> command_;
  os::Clock::duration timeout_;
  os::Clock::duration patience_;
  bool durable_ = false;
  Greeting greeting_;
  std::optional<os::TemporaryFolder> state_;
  std::optional<os::Child> child_;
  std::uint64_t last_id_ = 0;
};

}  // namespace plumbline::evidence
