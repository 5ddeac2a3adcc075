// Internal. The operations and answers of the flow component, as in spec/flow.md, "Cases".
//
// These repeat nothing of the core's logic and share none of its types, so that a model can use
// them and stay independent. Codes and causes are the spec's own words.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cases/json_fwd.h"

namespace plumbline::cases {
namespace flow {

enum class Dialect : std::uint8_t { Integer, Mask };

struct Call {
  std::uint8_t opcode = 0;
  std::array<std::uint8_t, 3> immediates{};
  bool operator==(const Call&) const = default;
};
using Body = std::vector<Call>;

/// By index. In an answer, only those that are not 0.
using Variables = std::map<std::uint8_t, std::int64_t>;

struct Limits {
  std::uint64_t iteration_cap = 100'000;
  std::uint64_t max_depth = 64;
  std::uint64_t max_steps = 100'000'000;
  std::uint64_t max_stack = 65'536;
  bool operator==(const Limits&) const = default;
};

struct Run {
  Dialect dialect = Dialect::Integer;
  std::vector<Body> bodies;
  std::vector<std::int64_t> constants;
  Variables variables;
  Limits limits;
  bool trace = false;
  bool operator==(const Run&) const = default;
};

struct Check {
  Dialect dialect = Dialect::Integer;
  std::vector<Body> bodies;
  bool operator==(const Check&) const = default;
};

struct Fault {
  std::string code;
  std::uint32_t body = 0;
  std::uint32_t call = 0;
  std::string cause;  ///< Empty unless the code is "Dialect".
  bool operator==(const Fault&) const = default;
};

struct Event {
  enum class Kind : std::uint8_t { Call, Branch, Test, Leave };
  Kind kind = Kind::Call;
  std::uint32_t body = 0;
  std::uint32_t call = 0;
  std::uint64_t passes = 0;  ///< 0 unless it is a test.
  bool decision = false;     ///< False unless it is a branch or a test.
  bool operator==(const Event&) const = default;
};

struct Ran {
  Variables variables;
  std::vector<std::int64_t> stack;
  std::vector<std::int64_t> output;
  std::uint64_t steps = 0;
  std::optional<Fault> error;
  std::vector<Event> events;
  bool operator==(const Ran&) const = default;
};

struct Checked {
  std::vector<Fault> problems;
  bool operator==(const Checked&) const = default;
};

}  // namespace flow

struct Flow {
  static constexpr std::string_view name = "flow";
  using Operation = std::variant<flow::Run, flow::Check>;
  using Answer = std::variant<flow::Ran, flow::Checked>;

  static Json write(const Operation& operation);
  static Json write(const Answer& answer);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
};

}  // namespace plumbline::cases
