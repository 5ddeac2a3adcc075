#include "cases/checkpoint.h"

#include <algorithm>
#include <array>

#include "cases/wire.h"

namespace plumbline::cases {
namespace {

using namespace checkpoint;

/// In the order of the variant.
constexpr auto operation_names = std::to_array<std::string_view>(
    {"create", "complete", "correct", "observe_effect", "record_evidence", "completed", "claim",
     "show", "reload", "to_record", "from_record"});
constexpr std::array<std::string_view, 2> correction_kinds = {"Override", "Refusal"};
constexpr std::array<std::string_view, 3> effect_kinds = {"NotApplied", "Applied", "Unknown"};
constexpr std::string_view hex_digits = "0123456789abcdef";

std::string to_hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    hex[2 * i] = hex_digits[byte / 16];
    hex[(2 * i) + 1] = hex_digits[byte % 16];
  }
  return hex;
}

/// 16 for a byte that is no digit. Archives are most of what `conform` sends, hence a table.
constexpr auto hex_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(16);
  for (std::uint8_t i = 0; i < 16; ++i) values[static_cast<unsigned char>(hex_digits[i])] = i;
  return values;
}();

std::uint8_t hex_value(char digit) { return hex_values[static_cast<unsigned char>(digit)]; }

std::string read_hex(const Field& field) {
  const std::string hex = field.text();
  if (hex.size() % 2 != 0 || std::ranges::find(hex, 16, hex_value) != hex.end()) {
    field.reject("expected pairs of lower-case hexadecimal digits");
  }
  std::string bytes(hex.size() / 2, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>((hex_value(hex[2 * i]) * 16) + hex_value(hex[(2 * i) + 1]));
  }
  return bytes;
}

Json fields(const Create& create) { return {{"ceiling_factor", create.ceiling_factor}}; }
Json fields(const Complete& complete) { return {{"step", complete.step}}; }
Json fields(const RecordEvidence& evidence) { return {{"reference", evidence.reference}}; }
Json fields(const Completed& query) { return {{"step", query.step}}; }
Json fields(const Claim& claim) { return {{"references", claim.references}}; }
Json fields(const FromRecord& record) { return {{"record", to_hex(record.bytes)}}; }
Json fields(const Refused& refused) { return write_refusal(refused.code); }
Json fields(const Found& found) { return {{"completed", found.completed}}; }
Json fields(const Record& record) { return {{"record", to_hex(record.bytes)}}; }

template <class T>
  requires std::is_empty_v<T>
Json fields(T /*nothing*/) {
  return Json::object();
}

Json fields(const Correct& correct) {
  return {{"kind", correction_kinds[std::to_underlying(correct.kind)]}, {"text", correct.text}};
}

Json fields(const ObserveEffect& effect) {
  return {{"reference", effect.reference}, {"kind", effect_kinds[std::to_underlying(effect.kind)]}};
}

Json fields(const Shown& shown) {
  const auto write = [](const auto& entry) { return fields(entry); };
  return {{"steps", shown.steps},
          {"corrections", to_list(shown.corrections, write)},
          {"effects", to_list(shown.effects, write)},
          {"evidence", shown.evidence},
          {"unknowns", shown.unknowns}};
}

Correct read_correction(const Field& field) {
  field.allow_only({"kind", "text"});
  return {field["kind"].one_of<Correct::Kind>(correction_kinds), field["text"].text()};
}

ObserveEffect read_effect(const Field& field) {
  field.allow_only({"reference", "kind"});
  return {field["reference"].text(), field["kind"].one_of<ObserveEffect::Kind>(effect_kinds)};
}

}  // namespace

Json Checkpoint::write(const Operation& operation) {
  return joined({{"op", operation_names[operation.index()]}},
                std::visit([](const auto& chosen) { return fields(chosen); }, operation));
}

Json Checkpoint::write(const Answer& answer) {
  return std::visit([](const auto& chosen) { return fields(chosen); }, answer);
}

Checkpoint::Operation Checkpoint::read_operation(const Field& field) {
  const std::string_view op = read_op(field, operation_names);
  Json others = field.json();
  others.erase("op");
  const Field rest(others, field.path());
  if (op == "create") return Create{rest.only("ceiling_factor").whole<std::uint8_t>()};
  if (op == "complete") return Complete{rest.only("step").text()};
  if (op == "correct") return read_correction(rest);
  if (op == "observe_effect") return read_effect(rest);
  if (op == "record_evidence") return RecordEvidence{rest.only("reference").text()};
  if (op == "completed") return Completed{rest.only("step").text()};
  if (op == "claim") return Claim{rest.only("references").list(&Field::text)};
  if (op == "from_record") return FromRecord{read_hex(rest.only("record"))};
  rest.allow_only({});
  if (op == "show") return Show{};
  if (op == "reload") return Reload{};
  return ToRecord{};
}

Checkpoint::Answer Checkpoint::read_answer(const Field& field, const Operation& operation) {
  if (const auto code = read_refusal(field)) return Refused{*code};
  if (std::holds_alternative<Completed>(operation)) return Found{field.only("completed").flag()};
  if (std::holds_alternative<ToRecord>(operation)) return Record{read_hex(field.only("record"))};
  if (!std::holds_alternative<Show>(operation)) {
    field.allow_only({});
    return Done{};
  }
  field.allow_only({"steps", "corrections", "effects", "evidence", "unknowns"});
  return Shown{field.list("steps", &Field::text), field.list("corrections", read_correction),
               field.list("effects", read_effect), field.list("evidence", &Field::text),
               number(field["unknowns"])};
}

}  // namespace plumbline::cases
