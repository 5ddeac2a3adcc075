#include "language/replies.h"

#include "language/positions.h"

namespace plumbline::oracles::language {
namespace {

/// What is wrong, as the name of a class.
using Fault = std::optional<std::string_view>;

bool suits(Lane lane, const Items& items) {
  if (lane == Lane::Tokens) return std::holds_alternative<std::vector<Token>>(items);
  if (lane == Lane::Completion) return std::holds_alternative<std::vector<Completion>>(items);
  return std::holds_alternative<std::vector<Location>>(items);
}

Fault excess(const Configure& settings, const Items& items) {
  const std::uint64_t count = count_of(items);
  const std::uint64_t work = work_of(items);
  if (count > settings.max_items) {
    return count - 1 == settings.max_items ? "one item too many" : "far too many items";
  }
  if (work > settings.max_work) {
    return work - 1 == settings.max_work ? "one unit of work too many" : "far too much work";
  }
  return std::nullopt;
}

/// LANGUAGE-13
Fault staleness(const History& history, Time asked, const Items& items) {
  for (const Location& location : list_of<Location>(items)) {
    const Event* touch = history.touch_after(location.uri, asked);
    if (!touch) continue;
    if (touch->kind == Event::Kind::Open) return "target opened meanwhile";
    if (touch->kind != Event::Kind::Close) return "target changed meanwhile";
    return history.is_open(location.uri) ? "target reopened meanwhile" : "target closed meanwhile";
  }
  return std::nullopt;
}

bool is_valid_string(std::string_view text) { return !text.empty() && is_utf8(text); }

Fault fault_in(const Token& token, std::string_view text, const std::optional<Range>& asked) {
  if (!is_valid_string(token.type)) return "token with a bad type";
  for (const std::string& modifier : token.modifiers) {
    if (!is_valid_string(modifier)) return "token with a bad modifier";
  }
  if (!is_valid_in(text, token.range)) return "token with an invalid range";
  if (token.range.start == token.range.end) return "token with an empty range";
  if (asked &&
      (is_before(token.range.start, asked->start) || is_before(asked->end, token.range.end))) {
    return "token outside the range asked";
  }
  return std::nullopt;
}

Fault fault_in(const Location& location, const History& history) {
  if (!is_valid_string(location.uri)) return "location with a bad URI";
  if (is_reversed(location.range)) return "location with a reversed range";
  if (history.is_open(location.uri) && !is_valid_in(history.text(location.uri), location.range)) {
    return "location outside its open target";
  }
  return std::nullopt;
}

/// LANGUAGE-10
Fault invalidity(const History& history, const Event& request, const Items& items) {
  for (const Token& token : list_of<Token>(items)) {
    const Fault fault = fault_in(token, history.text(request.uri), request.question.range);
    if (fault) return fault;
  }
  std::set<std::string_view> ids;
  for (const Completion& item : list_of<Completion>(items)) {
    if (!is_valid_string(item.id)) return "completion with a bad id";
    if (!is_valid_string(item.label)) return "completion with a bad label";
    if (!ids.insert(item.id).second) return "completions with one id";
  }
  for (const Location& location : list_of<Location>(items)) {
    if (const Fault fault = fault_in(location, history)) return fault;
  }
  return std::nullopt;
}

/// LANGUAGE-11
Fault overdraft(const History& history, const Event& request, const Items& items, Notes& notes) {
  const std::uint64_t budget = history.settings().max_retained;
  const std::uint64_t total = history.retained() + units_of(items);
  if (total == budget) notes.reach("budget exactly met");
  if (total <= budget) return std::nullopt;
  if (history.retained_by(request.uri) + units_of(items) <= budget) {
    notes.reach("budget shared between documents");
  }
  return total - 1 == budget ? "one unit over the budget" : "far over the budget";
}

void note_accepted(const History& history, const Event& request, const Items& items, Notes& notes) {
  const bool empty = count_of(items) == 0;
  const Lane lane = request.question.lane;
  if (lane == Lane::Tokens) notes.reach(empty ? "no tokens" : "tokens accepted");
  if (lane == Lane::Completion) notes.reach(empty ? "no completions" : "completions accepted");
  if (lane == Lane::Definition) notes.reach(empty ? "no locations" : "locations accepted");
  if (request.question.range && !empty) notes.reach("tokens accepted in a range");
  if (count_of(items) == history.settings().max_items) notes.reach("exactly max_items");
  if (work_of(items) == history.settings().max_work) notes.reach("exactly max_work");
  for (const Location& location : list_of<Location>(items)) {
    if (location.uri == request.uri) {
      notes.reach("location in its own document");
    } else {
      notes.reach(history.is_open(location.uri) ? "location in another document"
                                                : "location kept by URI");
    }
  }
}

}  // namespace

/// LANGUAGE-9
std::optional<Refused> rejection(const History& history, Time asked, const Items& items,
                                 Notes& notes) {
  const Event& request = history.at(asked);
  const auto reject = [&](const char* code, std::string_view why) {
    notes.reach(why);
    return Refused{code};
  };
  if (std::holds_alternative<std::monostate>(items)) return reject("ServerError", "failure");
  if (!suits(request.question.lane, items)) {
    return reject("InvalidResult",
                  count_of(items) == 0 ? "empty list of another kind" : "list of another kind");
  }
  notes.cite(11);
  if (const Fault why = excess(history.settings(), items)) return reject("Limit", *why);
  if (!list_of<Location>(items).empty()) notes.cite(13);
  if (const Fault why = staleness(history, asked, items)) return reject("StaleResult", *why);
  if (count_of(items) > 0) notes.cite(10);
  if (const Fault why = invalidity(history, request, items)) return reject("InvalidResult", *why);
  if (const Fault why = overdraft(history, request, items, notes)) {
    return reject("RetainedBudget", *why);
  }
  note_accepted(history, request, items, notes);
  return std::nullopt;
}

}  // namespace plumbline::oracles::language
