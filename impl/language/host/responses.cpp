#include "language/host/responses.h"

#include <algorithm>
#include <map>

#include "json/json.h"
#include "language/fast/line_index.h"
#include "language/host/code_points.h"
#include "language/host/uri.h"
#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

using namespace language;

/// A million tokens take five million. Each value can take 80 bytes, however short its text.
constexpr std::size_t max_values = 6'000'000;

/// Clamped to its line, and clipped to what was asked. Nothing if that leaves it empty
/// (LANGUAGE-19).
std::optional<Range> visible_part(Position line_end, std::uint64_t start, std::uint64_t length,
                                  const std::optional<Range>& asked) {
  const auto at = [&](std::uint64_t column) {
    return Position{line_end.line,
                    static_cast<std::uint32_t>(std::min<std::uint64_t>(column, line_end.column))};
  };
  Range range{at(start), at(start + length)};
  if (asked) range = {std::max(range.start, asked->start), std::min(range.end, asked->end)};
  return range.start < range.end ? std::optional(range) : std::nullopt;
}

/// Stops early at the limits, since five small numbers can stand for a legend's longest names
/// (LANGUAGE-19).
Items read_tokens(const Field& result, const Request& request, const Context& context) {
  std::vector<Token> tokens;
  if (result.json().is_null() || result.json() == Json::array()) return tokens;
  const Field data = result["data"];
  if (!data.json().is_array() || data.json().size() % 5 != 0) {
    data.reject("expected five numbers for each token");
  }
  const DocumentView document = *context.session.view(request.key.document);
  const auto& types = context.capabilities.token_types;
  const auto& modifiers = context.capabilities.token_modifiers;
  std::uint64_t line = 0;
  std::uint64_t start = 0;
  std::uint64_t work = 0;
  for (std::size_t i = 0; i < data.json().size() && work <= context.config.max_work &&
                          tokens.size() <= context.config.max_items;
       i += 5) {
    const auto number = [&](std::size_t n) {
      return Field(data.json()[i + n]).whole<std::uint32_t>();
    };
    line += number(0);
    start = (number(0) == 0 ? start : 0) + number(1);
    const auto line_end =
        line > UINT32_MAX ? std::nullopt : document.line_end(static_cast<std::uint32_t>(line));
    if (!line_end) data.reject("a token is past the last line");
    if (number(3) >= types.size()) data.reject("a token's type is not in the legend");
    const std::uint32_t bits = number(4);
    const auto range =
        visible_part(*line_end, start, number(2), std::get<AskTokens>(request.question).range);
    if (!range) continue;
    Token& token = tokens.emplace_back(*range, types[number(3)]);
    work += token.type.size();
    for (std::size_t bit = 0; bit < std::min<std::size_t>(modifiers.size(), 32); ++bit) {
      if (((bits >> bit) & 1U) != 0) work += token.modifiers.emplace_back(modifiers[bit]).size();
    }
  }
  return tokens;
}

/// Unlike `Field::items`, it makes no list of them. It stops just past `max_items`.
template <class Item, class Read>
void read_each(const Field& list, const Config& config, const std::vector<Item>& into, Read read) {
  if (!list.json().is_array()) list.expected("a list");
  for (std::size_t i = 0; i < list.json().size() && into.size() <= config.max_items; ++i) {
    read(Field(list.json()[i], list.path() + "[" + std::to_string(i) + "]"), i);
  }
}

/// LANGUAGE-20
Items read_completions(const Field& result, const Config& config) {
  std::vector<Completion> completions;
  if (result.json().is_null()) return completions;
  const Field list = result.json().is_object() ? result["items"] : result;
  read_each(list, config, completions, [&](const Field& item, std::size_t index) {
    Completion completion{std::to_string(index), item["label"].text()};
    if (!completion.label.empty()) completions.push_back(std::move(completion));
  });
  return completions;
}

Range read_range(const Field& field) {
  const auto position = [](const Field& at) {
    return Position{at["line"].whole<std::uint32_t>(), at["character"].whole<std::uint32_t>()};
  };
  return {position(field["start"]), position(field["end"])};
}

/// LSP takes a column past the end of its line to mean that end.
Range clamped(Range range, const DocumentView& document) {
  for (Position* end : {&range.start, &range.end}) {
    *end = std::min(*end, document.line_end(end->line).value_or(*end));
  }
  return range;
}

/// LANGUAGE-25
Range from_code_points(Range range, std::string_view text) {
  const internal::LineIndex index(text);
  for (Position* end : {&range.start, &range.end}) {
    if (const auto start = index.offset({end->line, 0})) {
      *end = in_utf16(text.substr(std::to_underlying(*start)), *end);
    }
  }
  return range;
}

/// LANGUAGE-20
Items read_locations(const Field& result, const Context& context) {
  std::vector<Location> locations;
  if (result.json().is_null()) return locations;
  std::map<std::string_view, DocumentView> open;
  for (const DocumentView view : context.session.documents()) open.emplace(view.key().uri(), view);
  const auto read = [&](const Field& item, std::size_t /*index*/) {
    const bool is_link = item.find("targetUri").has_value();
    Location location{canonical_uri(item[is_link ? "targetUri" : "uri"].text()),
                      read_range(item[is_link ? "targetSelectionRange" : "range"])};
    const auto target = open.find(location.uri);
    if (context.capabilities.counts_code_points) {
      location.range = from_code_points(
          location.range, target == open.end() ? text_at(location.uri) : target->second.text());
    }
    if (target != open.end()) location.range = clamped(location.range, target->second);
    locations.push_back(std::move(location));
  };
  if (result.json().is_object()) {
    read(result, 0);
  } else {
    read_each(result, context.config, locations, read);
  }
  return locations;
}

}  // namespace

/// LANGUAGE-15 and LANGUAGE-28
Result<Json> parse_message(std::string_view body) {
  auto message = parse_json(body, max_values);
  if (!message && message.error().code == Code::Syntax) {
    // A server that cuts a string short in JavaScript can leave half of a surrogate pair.
    message = parse_json(without_lone_surrogates(body, LoneSurrogate::Replace), max_values);
  }
  if (message && message->is_object()) return message;
  const bool too_large = !message && message.error().code == Code::Limit;
  return refuse(too_large ? Code::Limit : Code::Protocol,
                "the server sent " + text::quote(body) + ": " +
                    (message ? "not an object" : message.error().message));
}

Result<const Json*> result_of(const Json& response) {
  if (const auto error = response.find("error"); error != response.end() && !error->is_null()) {
    return refuse(Code::ServerError, "the server answered " + text::quote(to_text(*error), 400));
  }
  if (response.contains("result")) return &response["result"];
  return refuse(Code::InvalidResult, "the server's response has neither a result nor an error");
}

bool is_declined(const Json& response) {
  const auto error = response.find("error");
  if (error == response.end() || !error->contains("code")) return false;
  return (*error)["code"] == -32801 || (*error)["code"] == -32802;
}

/// LANGUAGE-20
Result<Reply> read_reply(const Json& response, const Request& request, const Context& context) {
  const auto result = result_of(response);
  if (!result) return std::unexpected(result.error());
  auto items = read_json(**result, [&](const Field& field) {
    if (request.key.lane == Lane::Tokens) return read_tokens(field, request, context);
    return request.key.lane == Lane::Completion ? read_completions(field, context.config)
                                                : read_locations(field, context);
  });
  if (!items) {
    return refuse(Code::InvalidResult, "the server's result is wrong: " + items.error().message);
  }
  const auto cut_short = (*result)->find("isIncomplete");
  return Reply{std::move(*items),
               {.is_incomplete = cut_short != (*result)->end() && *cut_short == true}};
}

}  // namespace plumbline::lsp
