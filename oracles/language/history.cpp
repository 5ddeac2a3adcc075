#include "language/history.h"

namespace plumbline::oracles::language {

using Kind = Event::Kind;
using State = Standing::State;

bool Event::touches(std::string_view document) const {
  return kind != Kind::Ask && kind != Kind::Accept && kind != Kind::Reject && uri == document;
}

std::uint64_t History::count_before(Kind kind, Time time) const {
  std::uint64_t count = 0;
  for (Time earlier = 0; earlier < time; ++earlier) {
    if (at(earlier).kind == kind) ++count;
  }
  return count;
}

std::uint64_t History::next_generation() const {
  return settings_.first_generation + count_before(Kind::Open, now());
}

std::uint64_t History::id_at(Time time) const {
  return settings_.first_request_id + count_before(Kind::Ask, time);
}

std::optional<Time> History::opening(std::string_view uri, Time time) const {
  while (time-- > 0) {
    const Event& event = at(time);
    if (event.kind == Kind::Open && event.uri == uri) return time;
    if (event.kind == Kind::Close && event.uri == uri) break;
  }
  return std::nullopt;
}

std::set<std::string_view> History::open_uris() const {
  std::set<std::string_view> uris;
  for (const Event& event : events_) {
    if (event.kind == Kind::Open && is_open(event.uri)) uris.insert(event.uri);
  }
  return uris;
}

const Event* History::touch_after(std::string_view uri, Time time) const {
  for (Time later = time + 1; later < now(); ++later) {
    if (at(later).touches(uri)) return &at(later);
  }
  return nullptr;
}

std::string_view History::text(std::string_view uri) const {
  Time latest = now() - 1;
  while (!at(latest).touches(uri)) --latest;
  return at(latest).text;
}

std::uint32_t History::revision(std::string_view uri) const {
  std::uint32_t revision = settings_.first_revision;
  for (Time time = opening(uri, now()).value() + 1; time < now(); ++time) {
    if (at(time).touches(uri)) ++revision;
  }
  return revision;
}

/// LANGUAGE-6
Neighbours History::neighbours(std::string_view uri) const {
  const Time opened = opening(uri, now()).value();
  // Every text that undo and redo can reach, the oldest first.
  std::vector<std::string_view> texts{at(opened).text};
  std::size_t current = 0;
  Neighbours found;
  for (Time time = opened + 1; time < now(); ++time) {
    const Event& event = at(time);
    if (event.uri != uri) continue;
    if (event.kind == Kind::Undo) --current;
    if (event.kind == Kind::Redo) ++current;
    if (event.kind != Kind::Write) continue;
    found.forgot_redo = texts.size() > current + 1;
    texts.resize(current + 1);
    texts.emplace_back(event.text);
    if (texts.size() - 1 > settings_.max_undo) {
      texts.erase(texts.begin());
      found.forgot_oldest = true;
    }
    current = texts.size() - 1;
  }
  if (current > 0) found.undo = texts[current - 1];
  if (current + 1 < texts.size()) found.redo = texts[current + 1];
  return found;
}

std::optional<Time> History::ending(Time asked) const {
  const Event& request = at(asked);
  for (Time time = asked + 1; time < now(); ++time) {
    const Event& event = at(time);
    if (event.touches(request.uri)) return time;
    // What does not touch a document is a request or a reply.
    if (event.question.lane == request.question.lane && event.uri == request.uri) return time;
  }
  return std::nullopt;
}

/// LANGUAGE-12
bool History::lost_a_target(Time accepted) const {
  for (const Location& location : list_of<Location>(at(accepted).items)) {
    if (opening(location.uri, accepted) && touch_after(location.uri, accepted) != nullptr) {
      return true;
    }
  }
  return false;
}

/// LANGUAGE-8 and LANGUAGE-12
Standing History::standing(std::string_view uri, Lane lane) const {
  for (Time time = now(); time-- > 0;) {
    const Event& event = at(time);
    if (event.kind != Kind::Ask || event.question.lane != lane || event.uri != uri) continue;
    if (touch_after(uri, time)) return {.state = State::Cleared, .asked = time};
    const auto ended = ending(time);
    if (!ended) return {.state = State::Pending, .asked = time};
    if (at(*ended).kind == Kind::Reject) return {.state = State::Rejected, .asked = time};
    if (lost_a_target(*ended)) return {.state = State::Dropped, .asked = time};
    return {.state = State::Result, .asked = time, .accepted = *ended};
  }
  return {};
}

std::uint64_t History::retained_by(std::string_view uri) const {
  std::uint64_t units = 0;
  for (const Lane lane : all_lanes) {
    const Standing found = standing(uri, lane);
    if (found.state == State::Result) units += units_of(at(found.accepted).items);
  }
  return units;
}

std::uint64_t History::retained() const {
  std::uint64_t units = 0;
  for (const std::string_view uri : open_uris()) units += retained_by(uri);
  return units;
}

std::uint64_t count_of(const Items& items) {
  return list_of<Token>(items).size() + list_of<Completion>(items).size() +
         list_of<Location>(items).size();
}

/// LANGUAGE-11
std::uint64_t units_of(const Items& items) {
  std::uint64_t units = count_of(items);
  for (const Token& token : list_of<Token>(items)) {
    units += token.type.size();
    for (const std::string& modifier : token.modifiers) units += modifier.size();
  }
  for (const Completion& item : list_of<Completion>(items)) {
    units += item.id.size() + item.label.size();
  }
  for (const Location& location : list_of<Location>(items)) units += location.uri.size();
  return units;
}

std::uint64_t work_of(const Items& items) {
  return units_of(items) + (2 * (list_of<Token>(items).size() + list_of<Location>(items).size()));
}

}  // namespace plumbline::oracles::language
