// Internal. The operations and answers of the checkpoint component, as in spec/checkpoint.md,
// "Cases". They share no type with the core, so that a model can use them and stay independent.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cases/json_fwd.h"

namespace plumbline::cases {
namespace checkpoint {

struct Create {
  std::uint8_t ceiling_factor = 1;
  bool operator==(const Create&) const = default;
};

struct Complete {
  std::string step;
  bool operator==(const Complete&) const = default;
};

struct Correct {
  enum class Kind : std::uint8_t { Override, Refusal };
  Kind kind = Kind::Override;
  std::string text;
  bool operator==(const Correct&) const = default;
};

struct ObserveEffect {
  enum class Kind : std::uint8_t { NotApplied, Applied, Unknown };
  std::string reference;
  Kind kind = Kind::NotApplied;
  bool operator==(const ObserveEffect&) const = default;
};

struct RecordEvidence {
  std::string reference;
  bool operator==(const RecordEvidence&) const = default;
};

struct Completed {
  std::string step;
  bool operator==(const Completed&) const = default;
};

struct Claim {
  std::vector<std::string> references;
  bool operator==(const Claim&) const = default;
};

struct Show {
  bool operator==(const Show&) const = default;
};

struct Reload {
  bool operator==(const Reload&) const = default;
};

struct ToRecord {
  bool operator==(const ToRecord&) const = default;
};

struct FromRecord {
  std::string bytes;  ///< Hexadecimal only in JSON.
  bool operator==(const FromRecord&) const = default;
};

struct Done {
  bool operator==(const Done&) const = default;
};

struct Refused {
  std::string code;
  bool operator==(const Refused&) const = default;
};

struct Found {
  bool completed = false;
  bool operator==(const Found&) const = default;
};

struct Shown {
  std::vector<std::string> steps;
  std::vector<Correct> corrections;
  std::vector<ObserveEffect> effects;
  std::vector<std::string> evidence;
  std::uint32_t unknowns = 0;
  bool operator==(const Shown&) const = default;
};

struct Record {
  std::string bytes;
  bool operator==(const Record&) const = default;
};

}  // namespace checkpoint

struct Checkpoint {
  static constexpr std::string_view name = "checkpoint";
  using Operation = std::variant<checkpoint::Create, checkpoint::Complete, checkpoint::Correct,
                                 checkpoint::ObserveEffect, checkpoint::RecordEvidence,
                                 checkpoint::Completed, checkpoint::Claim, checkpoint::Show,
                                 checkpoint::Reload, checkpoint::ToRecord, checkpoint::FromRecord>;
  using Answer = std::variant<checkpoint::Done, checkpoint::Refused, checkpoint::Found,
                              checkpoint::Shown, checkpoint::Record>;

  static Json write(const Operation& operation);
  static Json write(const Answer& answer);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
};

}  // namespace plumbline::cases
