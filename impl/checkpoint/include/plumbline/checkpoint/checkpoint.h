// What a run finished, was told and attempted. See spec/checkpoint.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

namespace plumbline::checkpoint {

inline constexpr unsigned max_ceiling_factor = 16;
/// Of a step's path or a reference.
inline constexpr std::size_t max_name_bytes = 4'096;
inline constexpr std::size_t max_correction_bytes = 65'536;

struct Correction {
  enum class Kind : std::uint8_t { Override, Refusal };
  Kind kind = Kind::Override;
  std::string text;
  bool operator==(const Correction&) const = default;
};

struct Effect {
  enum class Kind : std::uint8_t { NotApplied, Applied, Unknown };
  std::string reference;
  Kind kind = Kind::Unknown;
  bool operator==(const Effect&) const = default;
};

/// The kinds as spec/ spells them.
[[nodiscard]] std::string_view name(Correction::Kind kind);
[[nodiscard]] std::string_view name(Effect::Kind kind);

/// Four ordered lists that only grow, each up to a ceiling.
///
///     Checkpoint memory;
///     if (auto noted = memory.observe_effect("invoice-17", Effect::Kind::Unknown); !noted) ...
///
/// An operation that is refused changes nothing. A view lasts until the next change. It is a plain
/// value: any number of threads may read one, or one thread may change it.
class Checkpoint {
 public:
  Checkpoint() = default;
  /// `Limit` unless the factor is from 1 to 16.
  [[nodiscard]] static Result<Checkpoint> with_ceiling_factor(unsigned factor);

  /// Each refuses with `EmptyText`, `Limit` or `Encoding`.
  [[nodiscard]] Result<> complete(std::string_view step);
  [[nodiscard]] Result<> correct(Correction::Kind kind, std::string_view text);
  [[nodiscard]] Result<> observe_effect(std::string_view reference, Effect::Kind kind);
  [[nodiscard]] Result<> record_evidence(std::string_view reference);

  [[nodiscard]] std::span<const std::string> steps() const { return steps_; }
  [[nodiscard]] std::span<const Correction> corrections() const { return corrections_; }
  [[nodiscard]] std::span<const Effect> effects() const { return effects_; }
  [[nodiscard]] std::span<const std::string> evidence() const { return evidence_; }
  [[nodiscard]] unsigned ceiling_factor() const { return factor_; }

  [[nodiscard]] bool completed(std::string_view step) const;
  [[nodiscard]] std::size_t unknowns() const;

  /// Whether a claim of completion that cites these holds. If not, `EmptyClaim`, `EvidenceMissing`
  /// or `EffectUnknown`.
  [[nodiscard]] Result<> claim(std::span<const std::string> references) const;

  bool operator==(const Checkpoint&) const = default;

 private:
  template <class Archive>
  friend void serialize(Archive& archive, Checkpoint& checkpoint, unsigned version);

  std::uint8_t factor_ = 1;
  std::vector<std::string> steps_;
  std::vector<Correction> corrections_;
  std::vector<Effect> effects_;
  std::vector<std::string> evidence_;
};

}  // namespace plumbline::checkpoint
