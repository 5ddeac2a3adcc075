#include "language/wire/reference.h"

#include <utility>

#include "wire/convert.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::language;
using namespace language;
using Kind = wire::Effect::Kind;

Position to_core(wire::Position at) { return {at.line, at.column}; }
Range to_core(wire::Range range) { return {to_core(range.start), to_core(range.end)}; }
Token to_core(const wire::Token& item) { return {to_core(item.range), item.type, item.modifiers}; }
Completion to_core(const wire::Completion& item) { return {item.id, item.label}; }
Location to_core(const wire::Location& item) { return {item.uri, to_core(item.range)}; }

Question to_core(const wire::Question& question) {
  if (question.lane == wire::Lane::Completion) return AskCompletion{to_core(*question.position)};
  if (question.lane == wire::Lane::Definition) return AskDefinition{to_core(*question.position)};
  return question.range ? AskTokens{to_core(*question.range)} : AskTokens{};
}

std::optional<Items> to_core(std::monostate /*failure*/) { return std::nullopt; }

template <class Item>
std::optional<Items> to_core(const std::vector<Item>& items) {
  return convert(items, [](const Item& item) { return to_core(item); });
}

wire::Position to_wire(Position at) { return {at.line, at.column}; }
wire::Range to_wire(Range range) { return {to_wire(range.start), to_wire(range.end)}; }
wire::Token to_wire(const Token& item) { return {to_wire(item.range), item.type, item.modifiers}; }
wire::Completion to_wire(const Completion& item) { return {item.id, item.label}; }
wire::Location to_wire(const Location& item) { return {item.uri, to_wire(item.range)}; }

template <class Item>
wire::Items to_wire(const std::vector<Item>& items) {
  return convert(items, [](const Item& item) { return to_wire(item); });
}

wire::Question to_wire(const Question& question) {
  wire::Question asked{static_cast<wire::Lane>(question.index())};
  if (const auto* ask = std::get_if<AskCompletion>(&question)) {
    asked.position = to_wire(ask->position);
  }
  if (const auto* ask = std::get_if<AskDefinition>(&question)) {
    asked.position = to_wire(ask->position);
  }
  if (const auto* ask = std::get_if<AskTokens>(&question); ask && ask->range) {
    asked.range = to_wire(*ask->range);
  }
  return asked;
}

wire::Effect to_wire(const effect::Open& open) {
  return {Kind::Open, open.uri, std::to_underlying(open.revision), open.text};
}
wire::Effect to_wire(const effect::Change& change) {
  return {Kind::Change, change.uri, std::to_underlying(change.revision), change.text};
}
wire::Effect to_wire(const effect::Close& close) { return {Kind::Close, close.uri}; }
wire::Effect to_wire(const effect::Cancel& cancel) {
  return {.kind = Kind::Cancel, .id = std::to_underlying(cancel.id)};
}
wire::Effect to_wire(const Request& request) {
  return {.kind = Kind::Request,
          .uri = request.key.document.uri(),
          .id = std::to_underlying(request.key.id),
          .question = to_wire(request.question)};
}

wire::ShownDocument to_wire(const DocumentView& view) {
  wire::ShownDocument shown{
      view.key().uri(), std::to_underlying(view.revision()), std::string(view.text()), {}};
  for (const Lane lane : {Lane::Tokens, Lane::Completion, Lane::Definition}) {
    const Answer* answer = view.answer(lane);
    if (answer == nullptr) continue;
    const auto each = [](const auto& items) { return to_wire(items); };
    shown.lanes.push_back({std::to_underlying(answer->request.key.id),
                           to_wire(answer->request.question),
                           answer->items ? std::visit(each, *answer->items) : wire::Items()});
  }
  return shown;
}

wire::Refused refused(const Error& error) { return {code_of(error)}; }

cases::Language::Answer done(const Result<Effects>& effects) {
  if (!effects) return refused(effects.error());
  return wire::Done{convert(*effects, [](const Effect& effect) {
    return std::visit([](const auto& chosen) { return to_wire(chosen); }, effect);
  })};
}

template <class Key>
cases::Language::Answer named(std::map<wire::Name, Key>& keys, wire::Name as,
                              const Result<Started<Key>>& started) {
  if (!started) return refused(started.error());
  keys.insert_or_assign(as, started->key);
  return done(started->effects);
}

}  // namespace

template <class Call>
Language::Answer Language::answer(const Call& call) {
  const auto key = documents_.find(call.document);
  return key == documents_.end() ? refused({Code::UnknownDocument, {}}) : on(key->second, call);
}

Language::Answer Language::apply(const Component::Operation& operation) {
  return std::visit([this](const auto& call) { return this->answer(call); }, operation);
}

Language::Answer Language::answer(const wire::Configure& call) {
  auto created =
      Session::create({call.max_items, call.max_work, call.max_retained, call.max_undo,
                       call.first_revision, call.first_generation, call.first_request_id});
  if (!created) return refused(created.error());
  session_ = std::move(*created);
  return wire::Done{};
}

Language::Answer Language::answer(const wire::Open& call) {
  return named(documents_, call.as, session_.open(call.uri, call.text));
}

Language::Answer Language::answer(const wire::Reply& call) {
  const auto key = requests_.find(call.request);
  if (key == requests_.end()) return wire::Replied{wire::Replied::Outcome::Ignored};
  const auto verdict = session_.reply(
      key->second, std::visit([](const auto& items) { return to_core(items); }, call.items));
  if (!verdict) return refused(verdict.error());
  return wire::Replied{static_cast<wire::Replied::Outcome>(*verdict)};
}

Language::Answer Language::answer(const wire::Show& /*call*/) {
  return wire::Shown{
      static_cast<std::uint32_t>(session_.retained_units()),
      convert(session_.documents(), [](DocumentView view) { return to_wire(view); })};
}

Language::Answer Language::on(const DocumentKey& key, const wire::Close& /*call*/) {
  return done(session_.close(key));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Edit& call) {
  return done(session_.edit(key, Revision{call.revision}, to_core(call.range), call.text));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Replace& call) {
  return done(session_.replace(key, Revision{call.revision}, call.text));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Undo& call) {
  return done(session_.undo(key, Revision{call.revision}));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Redo& call) {
  return done(session_.redo(key, Revision{call.revision}));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Request& call) {
  return named(requests_, call.as,
               session_.request(key, Revision{call.revision}, to_core(call.question)));
}

Language::Answer Language::on(const DocumentKey& key, const wire::Offset& call) {
  const auto view = session_.view(key);
  const auto offset = view ? view->offset(to_core(call.position)) : std::unexpected(view.error());
  if (!offset) return refused(offset.error());
  return wire::Located{std::to_underlying(*offset)};
}

}  // namespace plumbline::protocol
