#include "language/host/responses.h"

#include <algorithm>
#include <map>

#include "json/json.h"
#include "language/fast/line_index.h"
#include "language/host/code_points.h"
#include "language/host/uri.h"
#include "language/host/words.h"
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

/// What is found by following these keys, or null. For members that only refine an item.
const Json& member_at(const Json& object, std::initializer_list<const char*> keys) {
  static const Json absent;
  const Json* found = &object;
  for (const char* key : keys) found = found->contains(key) ? &(*found)[key] : &absent;
  return *found;
}

std::string_view text_or_label(const Json& item, const char* key) {
  const Json& given = member_at(item, {key});
  return (given.is_string() && !given.get_ref<const std::string&>().empty() ? given : item["label"])
      .get_ref<const std::string&>();
}

/// What the user has typed of each completion (LANGUAGE-20).
class Typed {
 public:
  Typed(const Request& request, const Context& context)
      : document_(*context.session.view(request.key.document)),
        cursor_(std::get<AskCompletion>(request.question).position),
        word_(last_word(since({cursor_.line, 0}).value_or(""))),
        counts_code_points_(context.capabilities.counts_code_points) {}

  [[nodiscard]] std::string_view of(const Json& item) const {
    const Json& edit = member_at(item, {"textEdit"});
    const Json& start = member_at(edit, {edit.contains("insert") ? "insert" : "range", "start"});
    const Json& column = member_at(start, {"character"});
    if (member_at(start, {"line"}) != cursor_.line || !column.is_number_unsigned()) return word_;
    Position from{cursor_.line, column.get<std::uint32_t>()};
    if (counts_code_points_) from = in_utf16(since({cursor_.line, 0}).value_or(""), from);
    return since(from).value_or(word_);
  }

 private:
  [[nodiscard]] std::optional<std::string_view> since(Position from) const {
    const auto start = document_.offset(from);
    if (!start || from > cursor_) return std::nullopt;
    return document_.text()
        .substr(0, std::to_underlying(*document_.offset(cursor_)))
        .substr(std::to_underlying(*start));
  }

  DocumentView document_;
  Position cursor_;
  std::string_view word_;
  bool counts_code_points_;
};

/// LANGUAGE-20
Items read_completions(const Field& result, const Request& request, const Context& context) {
  std::vector<Completion> completions;
  if (result.json().is_null()) return completions;
  const Field list = result.json().is_object() ? result["items"] : result;
  const Typed typed(request, context);
  const bool lists_all = context.lists_all_completions;
  // Each item's `sortText` and its index, which keeps equal ones in the server's order.
  std::vector<std::pair<std::string_view, std::size_t>> kept;
  read_each(list, context.config, kept, [&](const Field& field, std::size_t index) {
    if (field["label"].text().empty()) return;
    const Json& item = field.json();
    if (lists_all || is_offered_for(typed.of(item), text_or_label(item, "filterText"))) {
      kept.emplace_back(text_or_label(item, "sortText"), index);
    }
  });
  if (!lists_all) std::ranges::sort(kept);
  for (const auto& [order, index] : kept) {
    completions.push_back({std::to_string(index), list.json()[index]["label"].get<std::string>()});
  }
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

/// The documents that locations can point into, under whichever of their names a server uses.
class Targets {
 public:
  explicit Targets(const Context& context) {
    for (const DocumentView view : context.session.documents()) {
      open_.emplace(view.key().uri(), view);
    }
    if (context.links == nullptr) return;
    // One that was closed counts too, so that the session can tell if that was meanwhile.
    for (const auto& [link, real] : *context.links) {
      if (open_.contains(link) || !linked_.contains(real)) linked_[real] = link;
    }
  }

  /// LANGUAGE-21
  [[nodiscard]] std::string name_of(const std::string& uri) const {
    const auto path = path_of(uri);
    if (!path) return uri;
    if (std::string given = uri_of(*path); open_.contains(given)) return given;
    const std::string real = canonical_uri(uri);
    const auto link = linked_.find(real);
    return open_.contains(real) || link == linked_.end() ? real : std::string(link->second);
  }

  [[nodiscard]] const DocumentView* find_open(std::string_view uri) const {
    const auto found = open_.find(uri);
    return found == open_.end() ? nullptr : &found->second;
  }

 private:
  std::map<std::string_view, DocumentView> open_;
  std::map<std::string_view, std::string_view> linked_;
};

std::string name_asked_about(const Request& request, const Session& session) {
  const DocumentView document = *session.view(request.key.document);
  const Position asked = std::get<AskDefinition>(request.question).position;
  const std::size_t at = std::to_underlying(*document.offset(asked));
  return std::string(last_word(document.text().substr(0, at)))
      .append(first_word(document.text().substr(at)));
}

/// LANGUAGE-20
Items read_locations(const Field& result, const Request& request, const Context& context) {
  std::vector<Location> locations;
  if (result.json().is_null()) return locations;
  const Targets targets(context);
  const std::string name = name_asked_about(request, context.session);
  const auto read = [&](const Field& item, std::size_t /*index*/) {
    const bool is_link = item.find("targetUri").has_value();
    std::string uri = targets.name_of(item[is_link ? "targetUri" : "uri"].text());
    Range range = read_range(item[is_link ? "targetSelectionRange" : "range"]);
    const DocumentView* open = targets.find_open(uri);
    const auto content = [&] { return open == nullptr ? text_at(uri) : std::string(open->text()); };
    if (context.capabilities.counts_code_points) range = from_code_points(range, content());
    // A caller that opened a text with its BOM counts that too.
    if (range.start.line == 0 && has_bom(uri) &&
        (open == nullptr || !open->text().starts_with(text::utf8_bom))) {
      range = without_bom(range, content(), name);
    }
    if (open != nullptr) range = clamped(range, *open);
    locations.push_back({std::move(uri), range});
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
  const Json& code = member_at(response, {"error", "code"});
  return code == -32801 || code == -32802;
}

/// LANGUAGE-20
Result<Reply> read_reply(const Json& response, const Request& request, const Context& context) {
  if (member_at(response, {"error", "code"}) == -32601) {
    return refuse(Code::Unsupported, "the server does not know this request, though it offered it");
  }
  const auto result = result_of(response);
  if (!result) return std::unexpected(result.error());
  auto items = read_json(**result, [&](const Field& field) {
    if (request.key.lane == Lane::Tokens) return read_tokens(field, request, context);
    return request.key.lane == Lane::Completion ? read_completions(field, request, context)
                                                : read_locations(field, request, context);
  });
  if (!items) {
    return refuse(Code::InvalidResult, "the server's result is wrong: " + items.error().message);
  }
  return Reply{std::move(*items), {.is_incomplete = member_at(**result, {"isIncomplete"}) == true}};
}

}  // namespace plumbline::lsp
