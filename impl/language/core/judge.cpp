#include <algorithm>

#include "lanes.h"
#include "plumbline/internal/text.h"

namespace plumbline::language::internal {
namespace {

/// LANGUAGE-11
std::uint64_t units_of(const Completion& item) { return 1 + item.id.size() + item.label.size(); }
std::uint64_t units_of(const Location& item) { return 1 + item.uri.size(); }
std::uint64_t units_of(const Token& item) {
  std::uint64_t units = 1 + item.type.size();
  for (const std::string& modifier : item.modifiers) units += modifier.size();
  return units;
}

/// LANGUAGE-9
template <class Item>
Result<std::uint64_t> count_units(const std::vector<Item>& items, const Config& config) {
  if (items.size() > config.max_items) {
    return refuse(Code::Limit, "the reply has " + std::to_string(items.size()) +
                                   " items, and max_items is " + std::to_string(config.max_items));
  }
  std::uint64_t units = 0;
  for (const Item& item : items) units += units_of(item);
  const std::uint64_t positions = std::is_same_v<Item, Completion> ? 0 : 2 * items.size();
  if (units + positions <= config.max_work) return units;
  return refuse(Code::Limit, "checking the reply would take more than max_work");
}

bool is_name(const std::string& name) { return !name.empty() && text::is_valid(name); }

template <class Item, class IsValid>
Result<> check_each(const std::vector<Item>& items, IsValid is_valid) {
  const auto bad = std::ranges::find_if_not(items, is_valid);
  if (bad == items.end()) return {};
  std::string what = "an empty or repeated id, or an empty label";
  if constexpr (!std::is_same_v<Item, Completion>) {
    const auto at = [](Position p) {
      return std::to_string(p.line) + ":" + std::to_string(p.column);
    };
    what = "an empty name, or its range " + at(bad->range.start) + "-" + at(bad->range.end) +
           " does not fit";
  }
  return refuse(Code::InvalidResult,
                "item " + std::to_string(bad - items.begin()) + " of the reply has " + what);
}

/// LANGUAGE-10 and LANGUAGE-24
Result<> check(const std::vector<Token>& tokens, const BusyLane& pending,
               const Documents& documents) {
  const Request& request = pending.answer.request;
  const LineIndex& index = documents.at(request.key.document.uri()).document.index();
  const std::optional<Range>& asked = std::get<AskTokens>(request.question).range;
  return check_each(tokens, [&](const Token& token) {
    const auto& [start, end] = token.range;
    return start != end && index.is_valid(token.range) &&
           (!asked || (asked->start <= start && end <= asked->end)) && is_name(token.type) &&
           std::ranges::all_of(token.modifiers, is_name);
  });
}

/// LANGUAGE-10
Result<> check(const std::vector<Completion>& completions, const BusyLane& /*pending*/,
               const Documents& /*documents*/) {
  std::set<std::string_view> ids;
  return check_each(completions, [&](const Completion& item) {
    return is_name(item.id) && is_name(item.label) && ids.insert(item.id).second;
  });
}

/// LANGUAGE-10 and LANGUAGE-13
Result<> check(const std::vector<Location>& locations, const BusyLane& pending,
               const Documents& documents) {
  for (const Location& location : locations) {
    if (!pending.uris.contains(location.uri)) continue;
    return refuse(Code::StaleResult,
                  text::quote_path(location.uri) + " changed while the server worked; ask again");
  }
  return check_each(locations, [&](const Location& location) {
    const auto target = documents.find(location.uri);
    if (target != documents.end()) return target->second.document.index().is_valid(location.range);
    return is_name(location.uri) && location.range.start <= location.range.end;
  });
}

}  // namespace

/// LANGUAGE-9 and LANGUAGE-12
Result<BusyLane> judge(const BusyLane& pending, Items items, const Documents& documents,
                       const Config& config) {
  if (items.index() != pending.answer.request.question.index()) {
    return refuse(Code::InvalidResult, "the reply is of another lane's kind");
  }
  const auto units = std::visit([&](const auto& list) { return count_units(list, config); }, items);
  if (!units) return std::unexpected(units.error());
  const auto valid =
      std::visit([&](const auto& list) { return check(list, pending, documents); }, items);
  if (!valid) return std::unexpected(valid.error());

  std::set<std::string> targets;
  if (const auto* locations = std::get_if<std::vector<Location>>(&items)) {
    for (const Location& location : *locations) {
      if (documents.contains(location.uri)) targets.insert(location.uri);
    }
  }
  return BusyLane{{pending.answer.request, std::move(items)}, *units, std::move(targets)};
}

}  // namespace plumbline::language::internal
