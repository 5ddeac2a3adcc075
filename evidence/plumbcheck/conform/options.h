// What a user asks of `conform`.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace plumbline::evidence {

/// What an implementation is held to, if not all of one of our components.
struct Terms {
  std::vector<std::string> without;
  std::optional<std::string> model;
  std::optional<std::string> contract;
};

struct ConformOptions {
  std::string component;
  std::vector<std::string> command;
  std::optional<std::uint64_t> seed;
  std::uint64_t cases = 500;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  std::chrono::milliseconds shrink = std::chrono::seconds(5);
  std::string ledger_folder;
  std::optional<std::string> expected_failures;
  std::vector<std::string> only;
  Terms terms;
};

}  // namespace plumbline::evidence
