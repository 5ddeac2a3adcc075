#include "flow/wire/cases.h"

#include <algorithm>
#include <utility>

#include "plumbline/internal/text.h"

namespace plumbline::cases {
namespace flow {
namespace {

using NamedOpcode = std::pair<std::uint8_t, std::string_view>;
// clang-format off
constexpr auto opcode_names = std::to_array<NamedOpcode>({
    {0x01, "if"}, {0x02, "if_else"}, {0x03, "repeat"}, {0x04, "repeat_until"}, {0x05, "while"},
    {0x06, "forever"}, {0x07, "for_each"}, {0x08, "for_range"}, {0x09, "wait"},
    {0x0A, "wait_until"}, {0x0B, "stop"}, {0x0C, "break"}, {0x0D, "continue"}, {0x0E, "return"},
    {0x20, "and"}, {0x21, "or"}, {0x22, "not"}, {0x23, "true"}, {0x24, "false"},
    {0x30, "eq"}, {0x31, "neq"}, {0x32, "lt"}, {0x33, "lte"}, {0x34, "gt"}, {0x35, "gte"},
    {0x40, "add"}, {0x41, "sub"}, {0x42, "mul"}, {0x43, "div"}, {0x45, "mod"}, {0x46, "number"},
    {0x47, "abs"}, {0x48, "neg"}, {0x6B, "print"}, {0x80, "var_get"}, {0x81, "var_set"},
    {0x82, "var_change"}, {0x83, "proc_def"}, {0x86, "ternlog"}, {0x90, "constant"},
    {0x91, "peel"}, {0x92, "clear"}});
// clang-format on

/// The last two names are the mask dialect's alone.
std::span<const NamedOpcode> names_in(Dialect dialect) {
  return std::span(opcode_names).first(opcode_names.size() - (dialect == Dialect::Mask ? 0 : 2));
}

/// Says what a type is by its rule alone.
void define(Codec& codec, const About& about) {
  if (codec.open_type(about)) codec.close_type();
}

void define_call(Codec& codec) {
  const std::string byte = R"({"type": "integer", "minimum": 0, "maximum": 255})";
  std::string names;
  for (const auto& [opcode, name] : opcode_names) {
    names.append(names.empty() ? "\"" : ", \"").append(name) += '"';
  }
  define(codec, {"call", "An opcode, then up to three immediate bytes, with 0 for those left out.",
                 R"({"type": "array", "minItems": 1, "maxItems": 4, "prefixItems": [{"anyOf": [)"
                 R"({"enum": [)" +
                     names + "]}, " + byte + R"(]}], "items": )" + byte + "}"});
}

/// The first item of a call.
void walk_opcode(Codec& codec, std::uint8_t& opcode, Dialect dialect) {
  const auto known = names_in(dialect);
  auto named = std::ranges::find(known, opcode, &NamedOpcode::first);
  std::string name(named == known.end() ? "" : named->second);
  codec.open_item(0);
  const bool is_named = codec.is_reading() ? codec.holds_text() : !name.empty();
  is_named ? codec.text(name) : ByType()(codec, opcode);
  codec.close();
  if (!is_named) return;
  named = std::ranges::find(known, name, &NamedOpcode::second);
  if (named == known.end()) return codec.require(false, "unknown opcode " + text::quote(name));
  update(opcode, named->first);
}

}  // namespace

void walk_call(Codec& codec, Call& call, Dialect dialect) {
  if (codec.is_describing()) return define_call(codec);
  std::size_t size = 1 + call.immediates.size();
  while (size > 1 && call.immediates[size - 2] == 0) --size;
  size = codec.open_list(size, 1, 1 + call.immediates.size());
  walk_opcode(codec, call.opcode, dialect);
  for (std::size_t index = 1; index < size; ++index) {
    codec.open_item(index);
    ByType()(codec, call.immediates[index - 1]);
    codec.close();
  }
}

void by_index(Codec& codec, Variables& variables) {
  if (codec.is_describing()) {
    return define(codec, {"variables", "Values by index, from 0 to 255.", R"({"type": "object",
        "propertyNames": {"pattern": "^([1-9]?[0-9]|1[0-9]{2}|2[0-4][0-9]|25[0-5])$"},
        "additionalProperties": {"$ref": "#/$defs/int64"}})"});
  }
  codec.open_object();
  for (const std::string& key : codec.keys()) {
    const auto index = text::to_integer<std::uint8_t>(key);
    codec.require(index && std::to_string(*index) == key,
                  "a variable's index is 0 to 255, not " + text::quote(key));
    variables[*index] = 0;
  }
  for (auto& [index, value] : variables) Fields(codec).required(std::to_string(index), value);
  codec.close_object();
}

}  // namespace flow

template struct Forms<flow::Operation, flow::Answer>;

}  // namespace plumbline::cases
