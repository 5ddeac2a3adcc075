// Simpler forms of an operation, and the classes that a sample of cases must reach.
#include "language/oracle.h"

#include <array>
#include <string>
#include <utility>

namespace plumbline::oracles {
namespace language {
namespace {

// Each `simpler` gives values that are smaller in one part, and the same in the others. Names and
// URIs tie operations together, so they stay.

std::vector<std::uint32_t> simpler(std::uint32_t number) {
  if (number == 0) return {};
  if (number <= 2) return {number - 1};
  return {1, number / 2, number - 1};
}

/// Empty, and then without each of its characters.
std::vector<std::string> simpler(const std::string& text) {
  if (text.empty()) return {};
  std::vector<std::string> forms{""};
  for (std::size_t start = 0, end = 1; end <= text.size(); ++end) {
    if (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) continue;
    if (end - start < text.size()) forms.push_back(text.substr(0, start) + text.substr(end));
    start = end;
  }
  return forms;
}

std::vector<Position> simpler(const Position& position);
std::vector<Range> simpler(const Range& range);
std::vector<Question> simpler(const Question& question);
std::vector<Token> simpler(const Token& token);
std::vector<Completion> simpler(const Completion& completion);
std::vector<Location> simpler(const Location& location);
std::vector<Items> simpler(const Items& items);

/// Without each of its items, and then with each made simpler.
template <class Item>
std::vector<std::vector<Item>> simpler(const std::vector<Item>& list) {
  std::vector<std::vector<Item>> forms;
  for (std::size_t i = 0; i < list.size(); ++i) {
    auto& shorter = forms.emplace_back(list);
    shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(i));
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    for (const Item& item : simpler(list[i])) forms.emplace_back(list)[i] = item;
  }
  return forms;
}

/// Copies of `whole`, each with one of these members made simpler.
template <class Whole, class... Part>
std::vector<Whole> varying(const Whole& whole, Part Whole::*... members) {
  std::vector<Whole> forms;
  const auto vary = [&](auto member) {
    for (const auto& part : simpler(whole.*member)) forms.emplace_back(whole).*member = part;
  };
  (vary(members), ...);
  return forms;
}

std::vector<Position> simpler(const Position& position) {
  return varying(position, &Position::line, &Position::column);
}

std::vector<Range> simpler(const Range& range) {
  return varying(range, &Range::start, &Range::end);
}

std::vector<Question> simpler(const Question& question) {
  std::vector<Question> forms;
  if (question.position) {
    for (const Position& position : simpler(*question.position)) {
      forms.push_back({.lane = question.lane, .position = position});
    }
  }
  if (question.range) {
    forms.push_back({.lane = question.lane});
    for (const Range& range : simpler(*question.range)) {
      forms.push_back({.lane = question.lane, .range = range});
    }
  }
  return forms;
}

std::vector<Token> simpler(const Token& token) {
  return varying(token, &Token::modifiers, &Token::type, &Token::range);
}

std::vector<Completion> simpler(const Completion& completion) {
  return varying(completion, &Completion::label, &Completion::id);
}

std::vector<Location> simpler(const Location& location) {
  return varying(location, &Location::range);
}

template <class Item>
void add_simpler_lists(const Items& items, std::vector<Items>& forms) {
  if (const auto* list = std::get_if<std::vector<Item>>(&items)) {
    for (auto& form : simpler(*list)) forms.emplace_back(std::move(form));
  }
}

std::vector<Items> simpler(const Items& items) {
  if (std::holds_alternative<std::monostate>(items)) return {};
  std::vector<Items> forms{Items{}};
  add_simpler_lists<Token>(items, forms);
  add_simpler_lists<Completion>(items, forms);
  add_simpler_lists<Location>(items, forms);
  return forms;
}

/// With each setting back at its default.
std::vector<Configure> simpler(const Configure& call) {
  constexpr Configure defaults;
  std::vector<Configure> forms;
  for (const auto setting :
       {&Configure::max_items, &Configure::max_work, &Configure::max_retained, &Configure::max_undo,
        &Configure::first_revision, &Configure::first_generation, &Configure::first_request_id}) {
    if (call.*setting != defaults.*setting) forms.emplace_back(call).*setting = defaults.*setting;
  }
  return forms;
}

// A revision falls when an earlier change is dropped, so it is varied too.
auto simpler(const Open& call) { return varying(call, &Open::text); }
auto simpler(const Edit& call) { return varying(call, &Edit::text, &Edit::range, &Edit::revision); }
auto simpler(const Replace& call) { return varying(call, &Replace::text, &Replace::revision); }
auto simpler(const Undo& call) { return varying(call, &Undo::revision); }
auto simpler(const Redo& call) { return varying(call, &Redo::revision); }
auto simpler(const Request& call) { return varying(call, &Request::question, &Request::revision); }
auto simpler(const Reply& call) { return varying(call, &Reply::items); }
auto simpler(const Offset& call) { return varying(call, &Offset::position); }
std::array<Close, 0> simpler(const Close& /*call*/) { return {}; }
std::array<Show, 0> simpler(const Show& /*call*/) { return {}; }

constexpr auto reliable_classes = std::to_array<std::string_view>(
    {// Settings and keys.
     "limit of zero", "counter out of range", "empty URI", "reopening", "last generation",
     "generations exhausted", "key never bound", "key of another session", "closed key",
     "retired key",
     // Positions.
     "position past the last line", "position past its line's end",
     "position inside a surrogate pair", "position after a surrogate pair", "position before CRLF",
     "position after CRLF", "position after a lone CR", "reversed range",
     // Changes.
     "earlier revision", "later revision", "last revision", "revisions exhausted",
     "empty change at the ceiling", "write of the same text", "nothing to undo",
     "undo past max_undo", "nothing to redo", "redo forgotten by a write",
     // Requests.
     "last id", "ids exhausted", "cancel by a request", "cancel by a change", "cancel by a close",
     "several cancels at once",
     // Ignored replies.
     "reply to a request never bound", "reply to another session", "reply after an accepted one",
     "reply after a rejected one", "reply after a newer request", "reply after a change",
     "reply after a close",
     // Rejected replies.
     "failure", "list of another kind", "empty list of another kind", "one item too many",
     "one unit of work too many", "target opened meanwhile", "target changed meanwhile",
     "target closed meanwhile", "target reopened meanwhile", "token with a bad type",
     "token with a bad modifier", "token with an invalid range", "token with an empty range",
     "token outside the range asked", "completion with a bad id", "completion with a bad label",
     "completions with one id", "location with a bad URI", "location with a reversed range",
     "location outside its open target", "one unit over the budget",
     "budget shared between documents",
     // Accepted replies.
     "tokens accepted", "tokens accepted in a range", "completions accepted", "locations accepted",
     "no tokens", "no completions", "no locations", "exactly max_items", "exactly max_work",
     "budget exactly met", "location in its own document", "location in another document",
     "location kept by URI",
     // What becomes of results.
     "units released by a request", "units released by a change", "units released by a close",
     "definition dropped by a write", "definition dropped by an undo",
     "definition dropped by a redo", "definition dropped by a close",
     "definition dropped by a reopening", "target opened too late to follow"});

}  // namespace
}  // namespace language

std::vector<cases::Language::Operation> Language::simplify(const Component::Operation& operation) {
  std::vector<Component::Operation> forms;
  std::visit(
      [&](const auto& call) {
        for (auto& form : language::simpler(call)) forms.emplace_back(std::move(form));
      },
      operation);
  return forms;
}

std::span<const std::string_view> Language::classes() { return language::reliable_classes; }

}  // namespace plumbline::oracles
