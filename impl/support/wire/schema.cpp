// Gives the JSON Schema of a component's wire types (PROTOCOL-4).
#include <algorithm>

#include "json/json.h"
#include "wire/codec.h"

namespace plumbline::cases {
namespace {

/// Matches the decimals from 0 to `most`, which has 19 or 20 digits, with no leading zero.
std::string decimals_up_to(const std::string& most) {
  std::string pattern = "[1-9][0-9]{0," + std::to_string(most.size() - 2) + "}";
  for (std::size_t at = 0; at < most.size(); ++at) {
    const char least = at == 0 ? '1' : '0';
    if (most[at] <= least) continue;
    pattern += "|" + most.substr(0, at) + '[' + least + '-' + static_cast<char>(most[at] - 1) +
               "][0-9]{" + std::to_string(most.size() - at - 1) + "}";
  }
  return pattern + "|" + most;
}

void annotate(Json& schema, std::string_view summary, std::string_view rule) {
  Json whole = summary.empty() ? Json::object() : Json{{"description", summary}};
  whole.update(schema);
  if (!rule.empty()) whole.update(Json::parse(rule), /*merge_objects=*/true);
  schema = std::move(whole);
}

/// Adds one form of an object, joining it to an earlier one that differs only in a tag's value.
void add_form(Json& forms, const Json& form, const std::string& tag) {
  for (Json& earlier : forms) {
    if (!earlier["properties"].contains(tag)) continue;
    Json alike = form;
    alike["properties"][tag] = earlier["properties"][tag];
    if (alike != earlier) continue;
    earlier["properties"][tag]["enum"].push_back(form["properties"][tag]["enum"][0]);
    return;
  }
  forms.push_back(form);
}

class Describer final : public Codec {
 public:
  Json definitions = Json::object();

  /// A reference to the type's definition.
  Json describe(Walk walk) {
    open_ = {{}};
    walk(*this);
    return current();
  }

  void text(std::string& /*value*/) override { current() = {{"type", "string"}}; }
  void flag(bool& value) override { leaf({{"type", "boolean"}}, value); }

  void decimal(std::int64_t& value) override {
    const std::string most = std::to_string(INT64_MAX);
    decimal("int64", "0|-?(" + decimals_up_to(most) + ")|" + std::to_string(INT64_MIN),
            std::to_string(INT64_MIN) + " to " + most, std::to_string(value));
  }

  void decimal(std::uint64_t& value) override {
    const std::string most = std::to_string(UINT64_MAX);
    decimal("uint64", "0|" + decimals_up_to(most), "0 to " + most, std::to_string(value));
  }

  std::uint64_t whole(std::uint64_t value, std::uint64_t most) override {
    leaf({{"type", "integer"}, {"minimum", 0}, {"maximum", most}}, value);
    return value;
  }

  std::size_t choice(std::size_t index, std::span<const std::string_view> names) override {
    leaf({{"enum", to_list(names, std::identity())}}, names[index]);
    return index;
  }

  std::size_t tag(std::size_t /*index*/, std::span<const std::string_view> names) override {
    Open& object = open_.end()[-2];
    if (object.tags_met == object.tags.size()) {
      object.tags.push_back({open_.back().key, names.size()});
    }
    const std::size_t index = object.tags[object.tags_met++].index;
    current() = {{"enum", Json::array({names[index]})}};
    return index;
  }

  std::size_t open_list(std::size_t /*size*/, std::size_t least, std::size_t most) override {
    current() = {{"type", "array"}};
    if (least == most) current().update({{"minItems", least}, {"maxItems", most}});
    return 1;
  }

  void open_item(std::size_t /*index*/) override { open_.emplace_back(); }

  void open_object() override {
    open_.back().tags_met = 0;
    current() = {{"type", "object"},
                 {"required", Json::array()},
                 {"additionalProperties", false},
                 {"properties", Json::object()}};
  }

  bool open_field(std::string_view key, Presence presence, bool /*is_usual*/,
                  const Note& note) override {
    if (presence == Presence::Required) current()["required"].push_back(key);
    open_.push_back({.key = std::string(key), .presence = presence, .note = note});
    return true;
  }

  void close() override {
    Open done = take();
    if (done.presence >= Presence::Nullable) {
      done.schema = {{"anyOf", Json::array({done.schema, {{"type", "null"}}})}};
    }
    annotate(done.schema, done.note.summary, done.note.rule);
    (done.key.empty() ? current()["items"] : current()["properties"][done.key]) = done.schema;
  }

  /// Counts through the values of the object's tags, the last fastest.
  bool close_object() override {
    Open& object = open_.back();
    if (current()["required"].empty()) current().erase("required");
    add_form(object.forms, current(), object.tags.empty() ? "" : object.tags.back().key);
    while (!object.tags.empty()) {
      if (++object.tags.back().index < object.tags.back().count) return true;
      object.tags.pop_back();
    }
    current() = object.forms.size() == 1 ? object.forms[0] : Json{{"oneOf", object.forms}};
    return false;
  }

  [[nodiscard]] bool is_describing() const override { return true; }

  bool open_type(const About& about) override {
    const std::string name(about.name);
    current() = {{"$ref", "#/$defs/" + name}};
    if (definitions.contains(name)) return false;
    definitions[name] = nullptr;  // So that a type comes before its parts.
    open_.push_back({.key = name, .note = {about.summary, about.rule}});
    return true;
  }

  void close_type() override {
    Open done = take();
    annotate(done.schema, done.note.summary, done.note.rule);
    definitions[done.key] = done.schema;
  }

 private:
  struct Tag {
    std::string key;
    std::size_t count;
    std::size_t index = 0;
  };

  /// A type, a field, or a list's item, which has no key.
  struct Open {
    std::string key{};
    Presence presence = Presence::Required;
    Note note{};
    Json schema = Json::object();
    Json forms = Json::array();
    std::vector<Tag> tags{};
    std::size_t tags_met = 0;
  };

  Json& current() { return open_.back().schema; }

  Open take() {
    Open last = std::move(open_.back());
    open_.pop_back();
    return last;
  }

  void leaf(Json schema, const Json& usual) {
    current() = std::move(schema);
    if (open_.back().presence != Presence::Required) current()["default"] = usual;
  }

  void decimal(const std::string& name, const std::string& pattern, const std::string& range,
               const std::string& usual) {
    definitions[name] = {
        {"description", "A decimal from " + range + ", with no leading zero or plus sign."},
        {"type", "string"},
        {"pattern", "^(" + pattern + ")$"}};
    leaf({{"$ref", "#/$defs/" + name}}, usual);
  }

  std::vector<Open> open_;
};

/// Each value is on one line if that fits, so that the file reads as if it had been typed.
std::string laid_out(const Json& json, std::size_t indent, std::size_t room) {
  if (!json.is_structured() || json.empty()) return to_text(json);
  const auto joined = [&](const std::string& gap, bool is_flat) {
    std::string parts;
    for (const auto& [key, value] : json.items()) {
      const std::string label = json.is_object() ? to_text(key) + ": " : "";
      const std::size_t left = 118 - std::min<std::size_t>(118, indent + label.size());
      parts.append(parts.empty() ? "" : "," + gap).append(label);
      parts += laid_out(value, indent + 2, is_flat ? SIZE_MAX : left);
    }
    return parts;
  };
  std::string inside = joined(" ", true);
  if (inside.size() + 3 > room) {
    const std::string line = "\n" + std::string(indent, ' ');
    inside = line + "  " + joined(line + "  ", false) + line;
  }
  return json.is_object() ? "{" + inside + "}" : "[" + inside + "]";
}

}  // namespace

/// PROTOCOL-4
std::string schema_of(std::string_view component, std::span<const std::string_view> names,
                      std::span<const Walk> operations, std::span<const Walk> answers) {
  Describer describer;
  Json by_op = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i) {
    by_op.push_back({{"if", {{"properties", {{"op", {{"const", names[i]}}}}}}},
                     {"then", describer.describe(operations[i])}});
  }
  Json definitions = {
      {"operation",
       {{"type", "object"},
        {"required", Json::array({"op"})},
        {"properties", {{"op", {{"enum", to_list(names, std::identity())}}}}},
        {"allOf", by_op}}},
      {"answer",
       {{"description", "The answer to any operation. Each form says which operations it answers."},
        {"anyOf", to_list(answers, [&](Walk answer) { return describer.describe(answer); })}}}};
  definitions.update(describer.definitions);
  const std::string name(component);
  const Json schema = {
      {"$schema", "https://json-schema.org/draft/2020-12/schema"},
      {"$comment", "Written by `plumbcheck schema " + name + "`."},
      {"title", "Plumbline " + name},
      {"description",
       "The cases of " + name + ".md. Validate against `#/$defs/operation` or `#/$defs/answer`."},
      {"$defs", definitions}};
  return laid_out(schema, 0, 0);
}

}  // namespace plumbline::cases
