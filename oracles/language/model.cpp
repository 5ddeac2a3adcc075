#include "language/model.h"

#include "language/positions.h"
#include "language/replies.h"

namespace plumbline::oracles::language {
namespace {

using Kind = Event::Kind;
using State = Standing::State;

constexpr std::size_t max_text = std::size_t{128} * 1024 * 1024;

Refused refuse(const char* code, std::string_view why, Notes& notes) {
  notes.cite(1);
  notes.reach(why);
  return {code};
}

std::string_view why_invalid(std::string_view text, Position position) {
  if (!offset_of(text, {.line = position.line, .column = 0})) return "position past the last line";
  const bool line_goes_on = position.column < UINT32_MAX &&
                            offset_of(text, {.line = position.line, .column = position.column + 1});
  return line_goes_on ? "position inside a surrogate pair" : "position past its line's end";
}

/// LANGUAGE-4
std::optional<Refused> check_position(std::string_view text, Position position, Notes& notes) {
  notes.cite(4);
  const auto offset = offset_of(text, position);
  if (!offset) return refuse("InvalidPosition", why_invalid(text, position), notes);
  const std::string_view before = text.substr(0, *offset);
  if (before.ends_with("\r\n")) notes.reach("position after CRLF");
  if (before.ends_with('\r')) notes.reach("position after a lone CR");
  if (text.substr(*offset).starts_with("\r\n")) notes.reach("position before CRLF");
  if (before.size() >= 4 && static_cast<unsigned char>(before[before.size() - 4]) >= 0xF0) {
    notes.reach("position after a surrogate pair");
  }
  return std::nullopt;
}

std::optional<Refused> check_range(std::string_view text, const Range& range, Notes& notes) {
  if (auto refused = check_position(text, range.start, notes)) return refused;
  if (auto refused = check_position(text, range.end, notes)) return refused;
  if (is_reversed(range)) return refuse("InvalidPosition", "reversed range", notes);
  return std::nullopt;
}

std::optional<Refused> check_question(std::string_view text, const Question& question,
                                      Notes& notes) {
  if (question.position) return check_position(text, *question.position, notes);
  if (question.range) return check_range(text, *question.range, notes);
  return std::nullopt;
}

std::uint32_t id_of(const History& history, Time asked) {
  return static_cast<std::uint32_t>(history.id_at(asked));
}

Effect cancel(const History& history, Time asked) {
  return {.kind = Effect::Kind::Cancel, .id = id_of(history, asked)};
}

std::string_view means_of_dropping(Kind kind) {
  if (kind == Kind::Write) return "definition dropped by a write";
  if (kind == Kind::Undo) return "definition dropped by an undo";
  if (kind == Kind::Redo) return "definition dropped by a redo";
  return kind == Kind::Close ? "definition dropped by a close"
                             : "definition dropped by a reopening";
}

/// Notes what an event of this kind is about to do to other documents' definitions.
void note_definitions(const History& history, std::string_view target, Kind kind, Notes& notes) {
  for (const std::string_view uri : history.open_uris()) {
    const Standing standing = history.standing(uri, Lane::Definition);
    if (uri == target || standing.state != State::Result) continue;
    for (const Location& location : list_of<Location>(history.at(standing.accepted).items)) {
      if (location.uri != target) continue;
      notes.cite(12);
      notes.reach(history.opening(target, standing.accepted) ? means_of_dropping(kind)
                                                             : "target opened too late to follow");
    }
  }
}

/// LANGUAGE-7 to 9
std::optional<ShownLane> shown_lane(const History& history, std::string_view uri, Lane lane,
                                    Notes& notes) {
  const Standing standing = history.standing(uri, lane);
  if (standing.state == State::Cleared) notes.cite(8);
  if (standing.state == State::Rejected) notes.cite(9);
  if (standing.state == State::Dropped) notes.cite(12);
  if (standing.state != State::Pending && standing.state != State::Result) return std::nullopt;
  notes.cite(7);
  ShownLane shown{.id = id_of(history, standing.asked),
                  .question = history.at(standing.asked).question};
  if (standing.state == State::Result) {
    notes.cite(9);
    shown.items = history.at(standing.accepted).items;
  }
  return shown;
}

}  // namespace

Model::Answer Model::apply(const Operation& operation, Notes& notes) {
  return std::visit([&](const auto& call) { return this->answer(call, notes); }, operation);
}

std::optional<std::string> Model::uri_of(Name document) const {
  const auto bound = documents_.find(document);
  if (bound == documents_.end() || bound->second.session != session_) return std::nullopt;
  const std::string& uri = history_.at(bound->second.time).uri;
  if (history_.opening(uri, history_.now()) != bound->second.time) return std::nullopt;
  return uri;
}

std::optional<Time> Model::pending(Name request) const {
  const auto bound = requests_.find(request);
  if (bound == requests_.end() || bound->second.session != session_) return std::nullopt;
  if (history_.ending(bound->second.time)) return std::nullopt;
  return bound->second.time;
}

/// LANGUAGE-3
std::optional<Refused> Model::check_key(Name document, Notes& notes) const {
  if (uri_of(document)) return std::nullopt;
  notes.cite(3);
  if (!documents_.contains(document)) return refuse("UnknownDocument", "key never bound", notes);
  const Key key = documents_.at(document);
  if (key.session != session_) return refuse("UnknownDocument", "key of another session", notes);
  const bool reopened = history_.is_open(history_.at(key.time).uri);
  return refuse("UnknownDocument", reopened ? "retired key" : "closed key", notes);
}

std::optional<Refused> Model::check_key_and_revision(Name document, std::uint32_t revision,
                                                     Notes& notes) const {
  if (auto refused = check_key(document, notes)) return refused;
  const std::uint32_t actual = history_.revision(*uri_of(document));
  if (revision == actual) return std::nullopt;
  return refuse("StaleRevision", revision < actual ? "earlier revision" : "later revision", notes);
}

std::string_view Model::why_ignored(Name request) const {
  if (!requests_.contains(request)) return "reply to a request never bound";
  const Key key = requests_.at(request);
  if (key.session != session_) return "reply to another session";
  const Kind ending = history_.at(history_.ending(key.time).value()).kind;
  if (ending == Kind::Accept) return "reply after an accepted one";
  if (ending == Kind::Reject) return "reply after a rejected one";
  if (ending == Kind::Ask) return "reply after a newer request";
  return ending == Kind::Close ? "reply after a close" : "reply after a change";
}

/// LANGUAGE-1 and LANGUAGE-8
std::vector<Effect> Model::touch(const Event& event, Notes& notes) {
  notes.cite(1);
  notes.cite(8);
  const bool closes = event.kind == Kind::Close;
  std::vector<Effect> effects;
  for (const Lane lane : all_lanes) {
    const Standing standing = history_.standing(event.uri, lane);
    if (standing.state == State::Pending) effects.push_back(cancel(history_, standing.asked));
  }
  if (!effects.empty()) notes.reach(closes ? "cancel by a close" : "cancel by a change");
  if (effects.size() > 1) notes.reach("several cancels at once");
  if (history_.retained_by(event.uri) > 0) {
    notes.reach(closes ? "units released by a close" : "units released by a change");
  }
  history_.record(event);
  if (closes) {
    effects.push_back({.kind = Effect::Kind::Close, .uri = event.uri});
  } else {
    effects.push_back({.kind = Effect::Kind::Change,
                       .uri = event.uri,
                       .revision = history_.revision(event.uri),
                       .text = event.text});
  }
  return effects;
}

/// LANGUAGE-5
Model::Answer Model::change(Kind kind, const std::string& uri, std::optional<std::string_view> text,
                            Notes& notes) {
  const std::uint32_t revision = history_.revision(uri);
  if (!text) {
    if (revision == ceiling) notes.reach("empty change at the ceiling");
    return Done{};
  }
  if (revision == ceiling) return refuse("RevisionsExhausted", "revisions exhausted", notes);
  if (revision == ceiling - 1) notes.reach("last revision");
  note_definitions(history_, uri, kind, notes);
  return Done{touch({.kind = kind, .uri = uri, .text = std::string(*text)}, notes)};
}

Model::Answer Model::write(const std::string& uri, const std::string& text, Notes& notes) {
  if (text.size() > max_text) return refuse("Limit", "text too long", notes);
  if (text != history_.text(uri)) return change(Kind::Write, uri, text, notes);
  notes.reach("write of the same text");
  return change(Kind::Write, uri, std::nullopt, notes);
}

/// LANGUAGE-2
Model::Answer Model::answer(const Configure& call, Notes& notes) {
  notes.cite(2);
  for (const auto limit : {call.max_items, call.max_work, call.max_retained, call.max_undo}) {
    if (limit == 0) return refuse("Limit", "limit of zero", notes);
  }
  for (const auto first : {call.first_revision, call.first_generation, call.first_request_id}) {
    if (first == 0 || first > ceiling) return refuse("Limit", "counter out of range", notes);
  }
  history_ = History(call);
  ++session_;
  return Done{};
}

/// LANGUAGE-1 and LANGUAGE-3
Model::Answer Model::answer(const Open& call, Notes& notes) {
  notes.cite(1);
  notes.cite(3);
  if (call.uri.empty()) return refuse("EmptyText", "empty URI", notes);
  if (!is_utf8(call.uri) || !is_utf8(call.text)) return refuse("Encoding", "not UTF-8", notes);
  if (call.text.size() > max_text) return refuse("Limit", "text too long", notes);
  const std::uint64_t generation = history_.next_generation();
  if (generation > ceiling) return refuse("GenerationsExhausted", "generations exhausted", notes);
  if (generation == ceiling) notes.reach("last generation");

  Done done;
  if (history_.is_open(call.uri)) {
    notes.reach("reopening");
    note_definitions(history_, call.uri, Kind::Open, notes);
    done.effects = touch({.kind = Kind::Close, .uri = call.uri}, notes);
  }
  documents_[call.as] = {.session = session_, .time = history_.now()};
  history_.record({.kind = Kind::Open, .uri = call.uri, .text = call.text});
  done.effects.push_back({.kind = Effect::Kind::Open,
                          .uri = call.uri,
                          .revision = history_.revision(call.uri),
                          .text = call.text});
  return done;
}

Model::Answer Model::answer(const Close& call, Notes& notes) {
  if (auto refused = check_key(call.document, notes)) return *refused;
  const std::string uri = *uri_of(call.document);
  note_definitions(history_, uri, Kind::Close, notes);
  return Done{touch({.kind = Kind::Close, .uri = uri}, notes)};
}

/// LANGUAGE-5
Model::Answer Model::answer(const Edit& call, Notes& notes) {
  notes.cite(5);
  if (auto refused = check_key_and_revision(call.document, call.revision, notes)) return *refused;
  const std::string uri = *uri_of(call.document);
  const std::string text(history_.text(uri));
  if (auto refused = check_range(text, call.range, notes)) return *refused;
  if (!is_utf8(call.text)) return refuse("Encoding", "not UTF-8", notes);
  const std::string before = text.substr(0, *offset_of(text, call.range.start));
  const std::string after = text.substr(*offset_of(text, call.range.end));
  return write(uri, before + call.text + after, notes);
}

Model::Answer Model::answer(const Replace& call, Notes& notes) {
  notes.cite(5);
  if (auto refused = check_key_and_revision(call.document, call.revision, notes)) return *refused;
  if (!is_utf8(call.text)) return refuse("Encoding", "not UTF-8", notes);
  return write(*uri_of(call.document), call.text, notes);
}

Model::Answer Model::answer(const Undo& call, Notes& notes) {
  notes.cite(5);
  if (auto refused = check_key_and_revision(call.document, call.revision, notes)) return *refused;
  notes.cite(6);
  const std::string uri = *uri_of(call.document);
  const Neighbours neighbours = history_.neighbours(uri);
  if (!neighbours.undo) {
    notes.reach(neighbours.forgot_oldest ? "undo past max_undo" : "nothing to undo");
  }
  return change(Kind::Undo, uri, neighbours.undo, notes);
}

Model::Answer Model::answer(const Redo& call, Notes& notes) {
  notes.cite(5);
  if (auto refused = check_key_and_revision(call.document, call.revision, notes)) return *refused;
  notes.cite(6);
  const std::string uri = *uri_of(call.document);
  const Neighbours neighbours = history_.neighbours(uri);
  if (!neighbours.redo) {
    notes.reach(neighbours.forgot_redo ? "redo forgotten by a write" : "nothing to redo");
  }
  return change(Kind::Redo, uri, neighbours.redo, notes);
}

/// LANGUAGE-1 and LANGUAGE-7
Model::Answer Model::answer(const Request& call, Notes& notes) {
  notes.cite(1);
  notes.cite(7);
  if (auto refused = check_key_and_revision(call.document, call.revision, notes)) return *refused;
  const std::string uri = *uri_of(call.document);
  if (auto refused = check_question(history_.text(uri), call.question, notes)) return *refused;
  const Time now = history_.now();
  if (history_.id_at(now) > ceiling) return refuse("IdsExhausted", "ids exhausted", notes);
  if (history_.id_at(now) == ceiling) notes.reach("last id");

  Done done;
  const Standing standing = history_.standing(uri, call.question.lane);
  if (standing.state == State::Pending) {
    notes.reach("cancel by a request");
    done.effects.push_back(cancel(history_, standing.asked));
  }
  if (standing.state == State::Result && units_of(history_.at(standing.accepted).items) > 0) {
    notes.reach("units released by a request");
  }
  requests_[call.as] = {.session = session_, .time = now};
  history_.record({.kind = Kind::Ask, .uri = uri, .question = call.question});
  done.effects.push_back({.kind = Effect::Kind::Request,
                          .uri = uri,
                          .id = id_of(history_, now),
                          .question = call.question});
  return done;
}

/// LANGUAGE-9
Model::Answer Model::answer(const Reply& call, Notes& notes) {
  notes.cite(9);
  const auto asked = pending(call.request);
  if (!asked) {
    notes.reach(why_ignored(call.request));
    return Replied{Replied::Outcome::Ignored};
  }
  const auto rejected = rejection(history_, *asked, call.items, notes);
  history_.record({.kind = rejected ? Kind::Reject : Kind::Accept,
                   .uri = history_.at(*asked).uri,
                   .question = history_.at(*asked).question,
                   .items = rejected ? Items{} : call.items});
  if (rejected) return *rejected;
  return Replied{Replied::Outcome::Accepted};
}

Model::Answer Model::answer(const Offset& call, Notes& notes) const {
  if (auto refused = check_key(call.document, notes)) return *refused;
  const std::string_view text = history_.text(*uri_of(call.document));
  if (auto refused = check_position(text, call.position, notes)) return *refused;
  return Located{*offset_of(text, call.position)};
}

Model::Answer Model::answer(const Show& /*call*/, Notes& notes) const {
  notes.cite(11);
  Shown shown{.retained = static_cast<std::uint32_t>(history_.retained())};
  for (const std::string_view uri : history_.open_uris()) {
    ShownDocument document{.uri = std::string(uri),
                           .revision = history_.revision(uri),
                           .text = std::string(history_.text(uri))};
    for (const Lane lane : all_lanes) {
      if (auto found = shown_lane(history_, uri, lane, notes)) {
        document.lanes.push_back(std::move(*found));
      }
    }
    shown.documents.push_back(std::move(document));
  }
  return shown;
}

}  // namespace plumbline::oracles::language
