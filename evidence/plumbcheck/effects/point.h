// Where a fault strikes a program (PROTOCOL-17).
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::evidence {

enum class Fault : std::uint8_t { Effect, Write, Recovery, Power, Reply, Freeze };
inline constexpr std::array<std::string_view, 6> fault_names = {"effect", "write", "recovery",
                                                                "power",  "reply", "freeze"};
[[nodiscard]] inline std::string_view name(Fault fault) {
  return fault_names[std::to_underlying(fault)];
}

enum class Moment : std::uint8_t { Before, After, Returned, Exit };
inline constexpr std::array<std::string_view, 4> moment_names = {"before", "after", "returned",
                                                                 "exit"};

/// A call of an effect or, with no name, a call on the state. Those of one name are numbered from
/// 1, and again after each crash.
struct Step {
  std::string effect;
  std::size_t number = 0;

  auto operator<=>(const Step&) const = default;
};

struct Point {
  /// Not `Recovery`, which is two points.
  Fault fault = Fault::Effect;
  Moment moment = Moment::Before;
  Step step{};
  /// For `Power`.
  std::size_t disk = 0;

  /// As `--at` takes it.
  [[nodiscard]] std::string spelling() const;
  [[nodiscard]] static Result<Point> read(std::string_view spelling);
};

/// The faults of one trial, in order.
using FaultPlan = std::vector<Point>;

[[nodiscard]] inline Fault fault_of(const FaultPlan& plan) {
  return plan.size() > 1 ? Fault::Recovery : plan.at(0).fault;
}

}  // namespace plumbline::evidence
