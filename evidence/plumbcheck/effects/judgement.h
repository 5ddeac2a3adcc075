// Whether a trial has failed, how, and what usually mends that.
#pragma once

#include "plumbcheck/effects/trial.h"

namespace plumbline::evidence {

/// The worst first.
enum class Harm : std::uint8_t { Damaged, Repeated, Lost, Diverged, Unexpected, Hung, Stopped };
inline constexpr std::array<std::string_view, 7> harm_names = {
    "damaged", "repeated", "lost", "diverged", "unexpected", "hung", "stopped"};
[[nodiscard]] inline std::string_view name(Harm harm) {
  return harm_names[std::to_underlying(harm)];
}

/// Fills in what a trial that has been played did to its effects. It may make a calm run.
[[nodiscard]] Result<> judge(Trial& trial, Calm& calm);

[[nodiscard]] std::vector<Harm> harms_of(const Trial& trial);
/// Those that the options do not excuse.
[[nodiscard]] std::vector<Harm> failures_of(const Trial& trial, const EffectsOptions& options);

[[nodiscard]] std::string_view remedy_for(Harm harm, const Trial& trial);

}  // namespace plumbline::evidence
