#include "cases/playground.h"

#include <array>

#include "cases/wire.h"

namespace plumbline::cases {
namespace {

using namespace playground;

/// Each in the order of its variant or enumeration.
constexpr std::array<std::string_view, 5> operation_names = {"match", "preview", "event", "restart",
                                                             "show"};
constexpr std::array<std::string_view, 3> pass_names = {"content", "distance", "both"};
constexpr std::array<std::string_view, 3> match_reasons = {"content", "distance", "new"};
constexpr std::array<std::string_view, 2> selection_reasons = {"pinned", "cursor"};

Json fields(const Reference& reference) {
  return {{"fileId", reference.file_id}, {"promptId", reference.prompt_id}};
}

Json fields(const FileInfo& file) {
  return {{"id", file.id}, {"path", file.path}, {"updatedAt", file.updated_at}};
}

Json fields(const Found& found) {
  return {{"content", found.content}, {"start", found.start}, {"end", found.end}};
}

Json fields(const Pairing& pairing) {
  Json json = {{"reason", match_reasons[std::to_underlying(pairing.reason)]}};
  if (pairing.reason != Pairing::Reason::New) json["old"] = pairing.old_index;
  if (pairing.reason == Pairing::Reason::Distance) {
    json.update({{"distance", pairing.distance}, {"length", pairing.length}});
  }
  return json;
}

Json fields(const Selected& selected) {
  Json json = fields(selected.reference);
  json.update({{"content", selected.content},
               {"reason", selection_reasons[std::to_underlying(selected.reason)]}});
  return json;
}

Json fields(const Listed& listed) {
  Json json = fields(listed.reference);
  json["preview"] = listed.preview;
  return json;
}

Json fields(const ShownPrompt& prompt) {
  return {{"id", prompt.id}, {"content", prompt.content}, {"updatedAt", prompt.updated_at}};
}

Json fields(const ShownFile& file);
Json fields(const State& state);

template <class T>
Json list_of(const std::vector<T>& values) {
  return to_list(values, [](const T& value) { return fields(value); });
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? fields(*value) : Json();
}

Json fields(const ShownFile& file) {
  Json json = fields(file.info);
  json["prompts"] = list_of(file.prompts);
  return json;
}

Json fields(const State& state) {
  return {{"file", or_null(state.file)},
          {"prompt", or_null(state.prompt)},
          {"prompts", list_of(state.prompts)},
          {"pin", or_null(state.pin)}};
}

Json fields(const Match& match) {
  return {{"by", pass_names[std::to_underlying(match.by)]},
          {"old", match.old_texts},
          {"new", match.new_texts}};
}

Json fields(const Event& event) {
  Json json = {{"type", Playground::event_types[std::to_underlying(event.type)]},
               {"now", event.now},
               {"gone", event.gone}};
  if (event.reference) json["reference"] = fields(*event.reference);
  if (const auto& source = event.source) {
    json["source"] = {
        {"path", source->path}, {"prompts", list_of(source->prompts)}, {"cursor", source->cursor}};
    if (source->broken) json["source"]["broken"] = true;
  }
  return json;
}

Json fields(const Preview& preview) { return {{"content", preview.content}}; }
Json fields(const Previewed& previewed) { return {{"preview", previewed.preview}}; }

Json fields(const Matched& matched) {
  return {{"matches", list_of(matched.matches)},
          {"score", Json::array({matched.matched, matched.out_of})}};
}

Json fields(const Reacted& reacted) {
  return {{"state", or_null(reacted.state)},
          {"stored_map", reacted.stored_map},
          {"stored_pin", reacted.stored_pin}};
}

Json fields(const Shown& shown) {
  return {{"updatedAt", shown.updated_at},
          {"files", list_of(shown.files)},
          {"pin", or_null(shown.pin)}};
}

template <class T>
  requires std::is_empty_v<T>
Json fields(T /*nothing*/) {
  return Json::object();
}

bool flag(const Field& field, const std::string& key) {
  const auto found = field.find(key);
  return found && found->flag();
}

template <class T>
std::optional<T> maybe(const Field& field, const std::string& key, T (*read)(const Field&)) {
  const auto found = field.find_value(key);
  return found ? std::optional(read(*found)) : std::nullopt;
}

Reference reference_in(const Field& field) {
  return {field["fileId"].text(), field["promptId"].text()};
}

Reference read_reference(const Field& field) {
  field.allow_only({"fileId", "promptId"});
  return reference_in(field);
}

FileInfo info_in(const Field& field) {
  return {field["id"].text(), field["path"].text(), number(field["updatedAt"])};
}

Found read_found(const Field& field) {
  field.allow_only({"content", "start", "end"});
  return {field["content"].text(), number(field["start"]), number(field["end"])};
}

Source read_source(const Field& field) {
  field.allow_only({"path", "prompts", "cursor", "broken"});
  Source source{field["path"].text(), field.list("prompts", read_found), number(field["cursor"]),
                flag(field, "broken")};
  if (source.broken && !source.prompts.empty()) field.reject("a broken source has no prompts");
  return source;
}

Event read_event(const Field& field) {
  using enum Event::Type;
  Event event{field["type"].one_of<Event::Type>(Playground::event_types), number(field["now"]),
              field.list("gone", &Field::text)};
  if (event.type <= FileSave) {
    field.allow_only({"op", "type", "now", "gone", "source"});
    event.source = event.type == ActiveChange ? maybe(field, "source", read_source)
                                              : read_source(field["source"]);
  } else if (event.type == Pin || event.type == PromptChange) {
    field.allow_only({"op", "type", "now", "gone", "reference"});
    event.reference = read_reference(field["reference"]);
  } else {
    field.allow_only({"op", "type", "now", "gone"});
  }
  return event;
}

Pairing read_pairing(const Field& field) {
  const auto reason = field["reason"].one_of<Pairing::Reason>(match_reasons);
  if (reason == Pairing::Reason::New) {
    field.allow_only({"reason"});
    return {};
  }
  if (reason == Pairing::Reason::Content) {
    field.allow_only({"reason", "old"});
    return {reason, number(field["old"])};
  }
  field.allow_only({"reason", "old", "distance", "length"});
  return {reason, number(field["old"]), number(field["distance"]), number(field["length"])};
}

FileInfo read_info(const Field& field) {
  field.allow_only({"id", "path", "updatedAt"});
  return info_in(field);
}

Selected read_selected(const Field& field) {
  field.allow_only({"fileId", "promptId", "content", "reason"});
  return {reference_in(field), field["content"].text(),
          field["reason"].one_of<Selected::Reason>(selection_reasons)};
}

Listed read_listed(const Field& field) {
  field.allow_only({"fileId", "promptId", "preview"});
  return {reference_in(field), field["preview"].text()};
}

State read_state(const Field& field) {
  field.allow_only({"file", "prompt", "prompts", "pin"});
  return {maybe(field, "file", read_info), maybe(field, "prompt", read_selected),
          field.list("prompts", read_listed), maybe(field, "pin", read_reference)};
}

ShownPrompt read_prompt(const Field& field) {
  field.allow_only({"id", "content", "updatedAt"});
  return {field["id"].text(), field["content"].text(), number(field["updatedAt"])};
}

ShownFile read_file(const Field& field) {
  field.allow_only({"id", "path", "updatedAt", "prompts"});
  return {info_in(field), field.list("prompts", read_prompt)};
}

}  // namespace

Json Playground::write(const Operation& operation) {
  return joined({{"op", operation_names[operation.index()]}},
                std::visit([](const auto& chosen) { return fields(chosen); }, operation));
}

Json Playground::write(const Answer& answer) {
  return std::visit([](const auto& chosen) { return fields(chosen); }, answer);
}

Json Playground::write_state(const State& state) { return fields(state); }

Playground::Operation Playground::read_operation(const Field& field) {
  const std::string_view op = read_op(field, operation_names);
  if (op == "event") return read_event(field);
  if (op == "match") {
    field.allow_only({"op", "by", "old", "new"});
    return Match{field["by"].one_of<Match::By>(pass_names), field.list("old", &Field::text),
                 field.list("new", &Field::text)};
  }
  if (op == "preview") {
    field.allow_only({"op", "content"});
    return Preview{field["content"].text()};
  }
  field.allow_only({"op"});
  if (op == "restart") return Restart{};
  return Show{};
}

Playground::Answer Playground::read_answer(const Field& field, const Operation& operation) {
  if (std::holds_alternative<Preview>(operation)) return Previewed{field.only("preview").text()};
  if (std::holds_alternative<Match>(operation)) {
    field.allow_only({"matches", "score"});
    const auto score = field["score"].items(2);
    return Matched{field.list("matches", read_pairing), number(score[0]), number(score[1])};
  }
  if (std::holds_alternative<Event>(operation)) {
    field.allow_only({"state", "stored_map", "stored_pin"});
    return Reacted{maybe(field, "state", read_state), flag(field, "stored_map"),
                   flag(field, "stored_pin")};
  }
  if (std::holds_alternative<Show>(operation)) {
    field.allow_only({"updatedAt", "files", "pin"});
    return Shown{number(field["updatedAt"]), field.list("files", read_file),
                 maybe(field, "pin", read_reference)};
  }
  field.allow_only({});
  return Done{};
}

}  // namespace plumbline::cases
