// Internal. The operations and answers of the checkpoint component, as in spec/checkpoint.md,
// "Cases". They share no type with the core, so that a model can use them and stay independent.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wire/component.h"

namespace plumbline::cases {
namespace checkpoint {

struct Done;
struct Found;
struct Shown;
struct Record;

/// The shape of an archive's bytes.
void in_hex(Codec& codec, std::string& bytes);
inline constexpr Note hex_note{"Bytes, in lower-case hexadecimal.",
                               R"({"pattern": "^([0-9a-f]{2})*$"})"};

struct Create {
  static constexpr About about{"create", "Replaces the run with a new, empty one."};
  using Answer = Done;
  std::uint8_t ceiling_factor = 1;
  void fields(auto f) {
    f.required("ceiling_factor", ceiling_factor, {"Outside 1 to 16, the answer is `Limit`."});
  }
  bool operator==(const Create&) const = default;
};

struct Complete {
  static constexpr About about{"complete", "Appends a finished step, unless it is there."};
  using Answer = Done;
  std::string step;
  void fields(auto f) { f.required("step", step); }
  bool operator==(const Complete&) const = default;
};

struct Correct {
  static constexpr About about{"correct", "A user's correction, which is appended."};
  using Answer = Done;
  enum class Kind : std::uint8_t { Override, Refusal };
  Kind kind = Kind::Override;
  std::string text;
  void fields(auto f) { f.required("kind", kind).required("text", text); }
  bool operator==(const Correct&) const = default;
};
constexpr auto names_of(Correct::Kind /*any*/) { return names("Override", "Refusal"); }

struct ObserveEffect {
  static constexpr About about{"observe_effect",
                               "An effect, which is appended or has its kind replaced."};
  using Answer = Done;
  enum class Kind : std::uint8_t { NotApplied, Applied, Unknown };
  std::string reference;
  Kind kind = Kind::NotApplied;
  void fields(auto f) { f.required("reference", reference).required("kind", kind); }
  bool operator==(const ObserveEffect&) const = default;
};
constexpr auto names_of(ObserveEffect::Kind /*any*/) {
  return names("NotApplied", "Applied", "Unknown");
}

struct RecordEvidence {
  static constexpr About about{"record_evidence",
                               "Appends a reference that a claim can cite, unless it is there."};
  using Answer = Done;
  std::string reference;
  void fields(auto f) { f.required("reference", reference); }
  bool operator==(const RecordEvidence&) const = default;
};

struct Completed {
  static constexpr About about{"completed", "Asks whether a step is there."};
  using Answer = Found;
  std::string step;
  void fields(auto f) { f.required("step", step); }
  bool operator==(const Completed&) const = default;
};

struct Claim {
  static constexpr About about{"claim", "Claims completion (CHECKPOINT-8)."};
  using Answer = Done;
  std::vector<std::string> references;
  void fields(auto f) { f.required("references", references); }
  bool operator==(const Claim&) const = default;
};

struct Show {
  static constexpr About about{"show", "Asks for the whole checkpoint."};
  using Answer = Shown;
  bool operator==(const Show&) const = default;
};

struct Reload {
  static constexpr About about{"reload", "Saves the run, forgets it and loads it again."};
  using Answer = Done;
  bool operator==(const Reload&) const = default;
};

struct ToRecord {
  static constexpr About about{"to_record",
                               "Asks for the run's archive. Needs the capability `archive`."};
  using Answer = Record;
  bool operator==(const ToRecord&) const = default;
};

struct FromRecord {
  static constexpr About about{
      "from_record", "Replaces the run with an archived one. Needs the capability `archive`."};
  using Answer = Done;
  std::string bytes;  ///< Hexadecimal only in JSON.
  void fields(auto f) { f.required("record", bytes, hex_note, in_hex); }
  bool operator==(const FromRecord&) const = default;
};

struct Done {
  static constexpr About about{"empty_answer",
                               "Answers any operation that succeeds and has no other answer."};
  bool operator==(const Done&) const = default;
};

struct Refused {
  static constexpr About about{"refusal", "Answers a refused operation, which changes nothing."};
  static constexpr std::string_view marker = "error";
  std::string code;
  void fields(auto f) {
    f.refusal(code, {.rule = R"({"enum": ["Limit", "EmptyText", "Encoding", "EmptyClaim",
        "EvidenceMissing", "EffectUnknown", "Archive", "NewerVersion"]})"});
  }
  bool operator==(const Refused&) const = default;
};

struct Found {
  static constexpr About about{"completed_answer", "Answers `completed`."};
  bool completed = false;
  void fields(auto f) { f.required("completed", completed); }
  bool operator==(const Found&) const = default;
};

struct Shown {
  static constexpr About about{"show_answer",
                               "Answers `show`. Lists are in order of first addition."};
  std::vector<std::string> steps;
  std::vector<Correct> corrections;
  std::vector<ObserveEffect> effects;
  std::vector<std::string> evidence;
  std::uint32_t unknowns = 0;
  void fields(auto f) {
    f.optional("steps", steps, {.rule = R"({"maxItems": 4096,
        "items": {"minLength": 1, "maxLength": 4096}})"});
    f.optional("corrections", corrections, {.rule = R"({"maxItems": 1024,
        "items": {"properties": {"text": {"minLength": 1, "maxLength": 65536}}}})"});
    f.optional("effects", effects, {.rule = R"({"maxItems": 1024,
        "items": {"properties": {"reference": {"minLength": 1, "maxLength": 4096}}}})"});
    f.optional("evidence", evidence, {.rule = R"({"maxItems": 1024,
        "items": {"minLength": 1, "maxLength": 4096}})"});
    f.required("unknowns", unknowns, {"How many effects are `Unknown`.", R"({"maximum": 1024})"});
  }
  bool operator==(const Shown&) const = default;
};

struct Record {
  static constexpr About about{"to_record_answer", "Answers `to_record`."};
  std::string bytes;
  void fields(auto f) { f.required("record", bytes, hex_note, in_hex); }
  bool operator==(const Record&) const = default;
};

using Operation = std::variant<Create, Complete, Correct, ObserveEffect, RecordEvidence, Completed,
                               Claim, Show, Reload, ToRecord, FromRecord>;
using Answer = std::variant<Done, Refused, Found, Shown, Record>;

}  // namespace checkpoint

extern template struct Forms<checkpoint::Operation, checkpoint::Answer>;

struct Checkpoint : Forms<checkpoint::Operation, checkpoint::Answer> {
  static constexpr std::string_view name = "checkpoint";
};

}  // namespace plumbline::cases
