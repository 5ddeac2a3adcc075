#include "plumbcheck/effects/history.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

using Events = std::vector<Event>;

/// Cuts each row of events up to `kind` to its `first`, and to its `last` if a fault follows it.
Events shortened(const Events& events, Event::Kind kind, std::ptrdiff_t first, std::ptrdiff_t last,
                 std::string_view what) {
  Events kept;
  for (auto start = events.begin(); start != events.end();) {
    const auto end = std::find_if(start, events.end(), [&](auto& one) { return one.kind > kind; });
    const std::ptrdiff_t tail = end != events.end() && end->kind == Event::Kind::Fault ? last : 0;
    if (const std::ptrdiff_t cut = end - start - first - tail; cut > 2) {
      kept.insert(kept.end(), start, start + first);
      kept.push_back({kind, fmt::format("({} {})", cut, what)});
      start = end - tail;
    }
    const auto next = end == events.end() ? end : end + 1;
    kept.insert(kept.end(), start, next);
    start = next;
  }
  return kept;
}

}  // namespace

Names surplus(Names a, Names b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  Names more;
  std::ranges::set_difference(a, b, std::back_inserter(more));
  return more;
}

std::string listed(std::span<const std::string> names) {
  if (names.size() > 12) {
    return fmt::format("{} ... {}", listed(names.first(4)), listed(names.last(6)));
  }
  return names.empty() ? "no effect" : text::one_line(fmt::format("{}", fmt::join(names, " ")));
}

/// PROTOCOL-16
void History::let_happen(std::size_t call) {
  EffectCall& it = calls.at(call);
  const auto first = std::ranges::find_if(calls, [&](const EffectCall& other) {
    return other.has_happened && !it.key.empty() && other.key == it.key;
  });
  std::string text = text::one_line(it.name);
  if (!it.key.empty()) text += " with the key " + text::quote(it.key);
  if (first == calls.end()) {
    it.has_happened = true;
    text.insert(0, "made ");
  } else if (first->name == it.name && first->payload == it.payload) {
    text = "asked again for " + text + ", which does nothing";
  } else {
    it.has_diverged = true;
    text = fmt::format("asked for {} and the payload {}; that key was first for {} and {}", text,
                       text::quote(it.payload), text::one_line(first->name),
                       text::quote(first->payload));
  }
  events.push_back({Event::Kind::Effect, text});
}

Names History::happened() const {
  Names names;
  for (const EffectCall& call : calls) {
    if (call.has_happened) names.push_back(call.name);
  }
  return names;
}

std::vector<std::string> History::timeline() const {
  const Events few = shortened(events, Event::Kind::State, 0, 4, "calls on the state");
  std::vector<std::string> lines;
  for (const Event& event : shortened(few, Event::Kind::Effect, 8, 8, "more events")) {
    lines.push_back(event.text);
  }
  return lines;
}

}  // namespace plumbline::evidence
