// Everything that has happened in one session, and what follows from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/wire/cases.h"

namespace plumbline::oracles::language {

// The oracle speaks in the types of the cases, and has no others for positions, items or answers.
using namespace cases::language;

inline constexpr std::uint32_t ceiling = 2'147'483'647;
inline constexpr Lane all_lanes[] = {Lane::Tokens, Lane::Completion, Lane::Definition};

/// An event's index in its history. A document is known by the time of its `Open`, and a request
/// by that of its `Ask`.
using Time = std::size_t;

/// A call that was neither refused nor empty, or a reply that was not ignored.
struct Event {
  /// `Write` is an `edit` or a `replace`. A reopening is a `Close` and then an `Open`.
  enum class Kind : std::uint8_t { Open, Write, Undo, Redo, Close, Ask, Accept, Reject };
  Kind kind = Kind::Open;
  /// The document's. For a reply, that of its request.
  std::string uri;
  /// The whole text after an `Open` or a change.
  std::string text{};
  /// What was asked. For a reply, what its request asked.
  Question question{};
  /// What an `Accept` holds.
  Items items{};

  /// Whether this opens, changes or closes a document.
  [[nodiscard]] bool touches(std::string_view document) const;
};

/// What the latest request in a lane has come to.
struct Standing {
  enum class State : std::uint8_t { NeverAsked, Cleared, Rejected, Dropped, Pending, Result };
  State state = State::NeverAsked;
  Time asked = 0;
  /// When the result was accepted, if there is one.
  Time accepted = 0;
};

/// Where an undo and a redo would lead.
struct Neighbours {
  std::optional<std::string_view> undo;
  std::optional<std::string_view> redo;
  /// Whether a step was ever forgotten for `max_undo`.
  bool forgot_oldest = false;
  /// Whether the latest write forgot something that could have been redone.
  bool forgot_redo = false;
};

/// The settings and a list of events that only grows. Nothing else is stored: each query reads
/// the events again. Views and references last until the next `record`.
class History {
 public:
  History() = default;
  explicit History(const Configure& settings) : settings_(settings) {}

  void record(Event event) { events_.push_back(std::move(event)); }

  [[nodiscard]] const Configure& settings() const { return settings_; }
  [[nodiscard]] const Event& at(Time time) const { return events_.at(time); }
  [[nodiscard]] Time now() const { return events_.size(); }

  /// Past the ceiling once they are exhausted.
  [[nodiscard]] std::uint64_t next_generation() const;
  /// The id of a request made at this time, which may be `now()`.
  [[nodiscard]] std::uint64_t id_at(Time time) const;

  /// When the document that was open under this URI just before `time` had been opened.
  [[nodiscard]] std::optional<Time> opening(std::string_view uri, Time time) const;
  [[nodiscard]] bool is_open(std::string_view uri) const { return opening(uri, now()).has_value(); }
  [[nodiscard]] std::set<std::string_view> open_uris() const;
  /// The first event after `time` that opened, changed or closed this URI.
  [[nodiscard]] const Event* touch_after(std::string_view uri, Time time) const;

  // These three are for a URI that is open.
  [[nodiscard]] std::string_view text(std::string_view uri) const;
  [[nodiscard]] std::uint32_t revision(std::string_view uri) const;
  [[nodiscard]] Neighbours neighbours(std::string_view uri) const;

  /// The reply, request, change or close that ended a request. Nothing while it is pending.
  [[nodiscard]] std::optional<Time> ending(Time asked) const;
  [[nodiscard]] Standing standing(std::string_view uri, Lane lane) const;

  /// The units of one document's results, and of all.
  [[nodiscard]] std::uint64_t retained_by(std::string_view uri) const;
  [[nodiscard]] std::uint64_t retained() const;

 private:
  [[nodiscard]] std::uint64_t count_before(Event::Kind kind, Time time) const;
  [[nodiscard]] bool lost_a_target(Time accepted) const;

  Configure settings_;
  std::vector<Event> events_;
};

/// The items of one kind, which are none if the list is of another.
template <class Item>
[[nodiscard]] std::span<const Item> list_of(const Items& items) {
  const auto* list = std::get_if<std::vector<Item>>(&items);
  return list ? std::span<const Item>(*list) : std::span<const Item>();
}

// The measures of LANGUAGE-11.
[[nodiscard]] std::uint64_t count_of(const Items& items);
[[nodiscard]] std::uint64_t units_of(const Items& items);
[[nodiscard]] std::uint64_t work_of(const Items& items);

}  // namespace plumbline::oracles::language
