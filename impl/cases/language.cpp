#include "cases/language.h"

#include <array>

#include "cases/wire.h"

namespace plumbline::cases {
namespace {

using namespace language;

/// Each in the order of its variant or enumeration.
constexpr auto operation_names =
    std::to_array<std::string_view>({"configure", "open", "close", "edit", "replace", "undo",
                                     "redo", "request", "reply", "offset", "show"});
constexpr std::array<std::string_view, 3> lane_names = {"tokens", "completion", "definition"};
constexpr std::array<std::string_view, 5> effect_names = {"open", "change", "close", "request",
                                                          "cancel"};
constexpr std::array<std::string_view, 2> outcome_names = {"accepted", "ignored"};

constexpr auto settings = std::to_array<std::pair<const char*, std::uint32_t Configure::*>>(
    {{"max_items", &Configure::max_items},
     {"max_work", &Configure::max_work},
     {"max_retained", &Configure::max_retained},
     {"max_undo", &Configure::max_undo},
     {"first_revision", &Configure::first_revision},
     {"first_generation", &Configure::first_generation},
     {"first_request_id", &Configure::first_request_id}});

Json fields(Position at) { return Json::array({at.line, at.column}); }
Json fields(Range r) {
  return Json::array({r.start.line, r.start.column, r.end.line, r.end.column});
}
Json fields(const Completion& item) { return {{"id", item.id}, {"label", item.label}}; }
Json fields(const Location& item) { return {{"uri", item.uri}, {"range", fields(item.range)}}; }
Json fields(const Token& item) {
  return {{"range", fields(item.range)}, {"type", item.type}, {"modifiers", item.modifiers}};
}

Json fields(const Question& question) {
  Json json = {{"lane", lane_names[std::to_underlying(question.lane)]}};
  if (question.position) json["position"] = fields(*question.position);
  if (question.range) json["range"] = fields(*question.range);
  return json;
}

Json item_fields(const Items& items) {
  const auto each = [](const auto& item) { return fields(item); };
  if (const auto* list = std::get_if<1>(&items)) return {{"tokens", to_list(*list, each)}};
  if (const auto* list = std::get_if<2>(&items)) return {{"completions", to_list(*list, each)}};
  if (const auto* list = std::get_if<3>(&items)) return {{"locations", to_list(*list, each)}};
  return Json::object();
}

Json fields(const Configure& configure) {
  Json json = Json::object();
  for (const auto& [key, setting] : settings) {
    if (configure.*setting != Configure{}.*setting) json[key] = configure.*setting;
  }
  return json;
}

Json target(const auto& call) { return {{"document", call.document}, {"revision", call.revision}}; }

Json fields(const Open& open) { return {{"as", open.as}, {"uri", open.uri}, {"text", open.text}}; }
Json fields(const Close& close) { return {{"document", close.document}}; }
Json fields(const Edit& edit) {
  return joined(target(edit), {{"range", fields(edit.range)}, {"text", edit.text}});
}
Json fields(const Replace& replace) { return joined(target(replace), {{"text", replace.text}}); }
Json fields(const Undo& undo) { return target(undo); }
Json fields(const Redo& redo) { return target(redo); }
Json fields(const Request& request) {
  return joined(joined({{"as", request.as}}, target(request)), fields(request.question));
}
Json fields(const Reply& reply) {
  return joined({{"request", reply.request}}, item_fields(reply.items));
}
Json fields(const Offset& offset) {
  return {{"document", offset.document}, {"position", fields(offset.position)}};
}
Json fields(Show /*show*/) { return Json::object(); }

Json effect_fields(const Effect& effect) {
  using enum Effect::Kind;
  Json json = {{"kind", effect_names[std::to_underlying(effect.kind)]}};
  if (effect.kind == Request || effect.kind == Cancel) json["id"] = effect.id;
  if (effect.kind != Cancel) json["uri"] = effect.uri;
  if (effect.kind == Request) json.update(fields(effect.question));
  if (effect.kind == Open || effect.kind == Change) {
    json.update({{"revision", effect.revision}, {"text", effect.text}});
  }
  return json;
}

Json document_fields(const ShownDocument& document) {
  const auto lane_fields = [](const ShownLane& lane) {
    return joined(joined({{"id", lane.id}}, fields(lane.question)), item_fields(lane.items));
  };
  return {{"uri", document.uri},
          {"revision", document.revision},
          {"text", document.text},
          {"lanes", to_list(document.lanes, lane_fields)}};
}

Json fields(const Done& done) { return {{"effects", to_list(done.effects, effect_fields)}}; }
Json fields(const Refused& refused) { return write_refusal(refused.code); }
Json fields(Replied done) { return {{"outcome", outcome_names[std::to_underlying(done.outcome)]}}; }
Json fields(Located located) { return {{"offset", located.offset}}; }
Json fields(const Shown& shown) {
  return {{"retained", shown.retained}, {"documents", to_list(shown.documents, document_fields)}};
}

Position read_position(const Field& field) {
  const auto parts = field.items(2);
  return {number(parts[0]), number(parts[1])};
}

Range read_range(const Field& field) {
  const auto parts = field.items(4);
  return {{number(parts[0]), number(parts[1])}, {number(parts[2]), number(parts[3])}};
}

Question read_question(const Field& field) {
  Question question{field["lane"].one_of<Lane>(lane_names)};
  const bool tokens = question.lane == Lane::Tokens;
  if (const auto other = field.find(tokens ? "position" : "range")) {
    other->reject("this lane does not take it");
  }
  if (!tokens) question.position = read_position(field["position"]);
  if (const auto range = field.find_value("range")) question.range = read_range(*range);
  return question;
}

Token read_token(const Field& field) {
  field.allow_only({"range", "type", "modifiers"});
  return {read_range(field["range"]), field["type"].text(), field.list("modifiers", &Field::text)};
}

Completion read_completion(const Field& field) {
  field.allow_only({"id", "label"});
  return {field["id"].text(), field["label"].text()};
}

Location read_location(const Field& field) {
  field.allow_only({"uri", "range"});
  return {field["uri"].text(), read_range(field["range"])};
}

Items read_items(const Field& field) {
  std::vector<Items> lists;
  if (const auto list = field.find("tokens")) lists.emplace_back(list->list(read_token));
  if (const auto list = field.find("completions")) lists.emplace_back(list->list(read_completion));
  if (const auto list = field.find("locations")) lists.emplace_back(list->list(read_location));
  if (lists.size() > 1) field.reject("expected at most one list of items");
  return lists.empty() ? Items() : lists.front();
}

Configure read_configure(const Field& field) {
  Configure configure;
  for (const auto& [key, value] : field.members()) {
    const auto* known = std::ranges::find(settings, key, [](auto each) { return each.first; });
    if (known != settings.end()) configure.*known->second = number(value);
    if (known == settings.end() && key != "op") value.reject("unknown field");
  }
  return configure;
}

Language::Operation read_change(std::string_view op, const Field& field) {
  const Name document = number(field["document"]);
  const std::uint32_t revision = number(field["revision"]);
  if (op == "edit") {
    field.allow_only({"op", "document", "revision", "range", "text"});
    return Edit{document, revision, read_range(field["range"]), field["text"].text()};
  }
  if (op == "replace") {
    field.allow_only({"op", "document", "revision", "text"});
    return Replace{document, revision, field["text"].text()};
  }
  field.allow_only({"op", "document", "revision"});
  if (op == "undo") return Undo{document, revision};
  return Redo{document, revision};
}

Effect read_effect(const Field& field) {
  using enum Effect::Kind;
  const auto kind = field["kind"].one_of<Effect::Kind>(effect_names);
  if (kind == Cancel) {
    field.allow_only({"kind", "id"});
    return {.kind = kind, .id = number(field["id"])};
  }
  Effect effect{kind, field["uri"].text()};
  if (kind == Close) {
    field.allow_only({"kind", "uri"});
  } else if (kind == Request) {
    field.allow_only({"kind", "id", "uri", "lane", "position", "range"});
    effect.id = number(field["id"]);
    effect.question = read_question(field);
  } else {
    field.allow_only({"kind", "uri", "revision", "text"});
    effect.revision = number(field["revision"]);
    effect.text = field["text"].text();
  }
  return effect;
}

ShownLane read_lane(const Field& field) {
  field.allow_only({"lane", "id", "position", "range", "tokens", "completions", "locations"});
  return {number(field["id"]), read_question(field), read_items(field)};
}

ShownDocument read_document(const Field& field) {
  field.allow_only({"uri", "revision", "text", "lanes"});
  return {field["uri"].text(), number(field["revision"]), field["text"].text(),
          field.list("lanes", read_lane)};
}

}  // namespace

Json Language::write(const Operation& operation) {
  return joined({{"op", operation_names[operation.index()]}},
                std::visit([](const auto& chosen) { return fields(chosen); }, operation));
}

Json Language::write(const Answer& answer) {
  return std::visit([](const auto& chosen) { return fields(chosen); }, answer);
}

Language::Operation Language::read_operation(const Field& field) {
  const std::string_view op = read_op(field, operation_names);
  if (op == "configure") return read_configure(field);
  if (op == "open") {
    field.allow_only({"op", "as", "uri", "text"});
    return Open{number(field["as"]), field["uri"].text(), field["text"].text()};
  }
  if (op == "close") {
    field.allow_only({"op", "document"});
    return Close{number(field["document"])};
  }
  if (op == "request") {
    field.allow_only({"op", "as", "document", "revision", "lane", "position", "range"});
    return Request{number(field["as"]), number(field["document"]), number(field["revision"]),
                   read_question(field)};
  }
  if (op == "reply") {
    field.allow_only({"op", "request", "tokens", "completions", "locations"});
    return Reply{number(field["request"]), read_items(field)};
  }
  if (op == "offset") {
    field.allow_only({"op", "document", "position"});
    return Offset{number(field["document"]), read_position(field["position"])};
  }
  if (op != "show") return read_change(op, field);
  field.allow_only({"op"});
  return Show{};
}

Language::Answer Language::read_answer(const Field& field, const Operation& operation) {
  if (const auto code = read_refusal(field)) return Refused{*code};
  if (std::holds_alternative<Reply>(operation)) {
    return Replied{field.only("outcome").one_of<Replied::Outcome>(outcome_names)};
  }
  if (std::holds_alternative<Offset>(operation)) return Located{number(field.only("offset"))};
  if (std::holds_alternative<Show>(operation)) {
    field.allow_only({"retained", "documents"});
    return Shown{number(field["retained"]), field.list("documents", read_document)};
  }
  field.allow_only({"effects"});
  return Done{field.list("effects", read_effect)};
}

}  // namespace plumbline::cases
