// Makes cases. The generator runs the model as it goes, so it knows which keys, revisions and
// positions are good and how much room each limit leaves, and errs only on purpose.
#include <array>
#include <string>
#include <utility>

#include "language/oracle.h"
#include "language/positions.h"

namespace plumbline::oracles {
namespace language {
namespace {

constexpr std::size_t max_operations = 64;
/// More than there are URIs, so that a retired key can keep its name.
constexpr Name document_names = 5;
/// A limit further off than this is not aimed at.
constexpr std::uint64_t max_padding = 40;

// Not in order, and the last sorts wrongly if bytes are signed.
constexpr std::array usual_uris{"b", "a", "é"};
constexpr std::array uris_never_opened{"A", "ab"};
constexpr std::array words{"t", "kw", "é", "😀"};
// U+2028 ends a line in some editors, but not here.
constexpr auto pieces = std::to_array<std::string_view>(
    {"x", "yz", "\n", "\r\n", "\r", "😀", "😀", "é", "\u2028", std::string_view("\0", 1)});

/// Lengthens a string of the last item, which adds as much to the units as to the work.
void pad(Items& items, std::size_t bytes) {
  if (auto* tokens = std::get_if<std::vector<Token>>(&items)) {
    Token& last = tokens->back();
    (last.modifiers.empty() ? last.type : last.modifiers.back()).append(bytes, 'p');
  } else if (auto* completions = std::get_if<std::vector<Completion>>(&items)) {
    completions->back().label.append(bytes, 'p');
  } else {
    std::get<std::vector<Location>>(items).back().uri.append(bytes, 'p');
  }
}

class Generator {
 public:
  explicit Generator(Choices& choices) : choices_(choices) {}

  std::vector<Model::Operation> run() && {
    if (up_to(3) != 0) emit(settings());
    while (!choices_.exhausted() && operations_.size() < max_operations) {
      step();
      if (one_in(4)) emit(Show{});
    }
    emit(Show{});
    return std::move(operations_);
  }

 private:
  /// A document as a call names it. The text is empty if the key is not good.
  struct Subject {
    Name name = 0;
    std::uint32_t revision = 1;
    std::string text{};
  };

  std::uint32_t up_to(std::uint64_t most) {
    return static_cast<std::uint32_t>(choices_.up_to(most));
  }
  bool one_in(std::uint64_t n) { return choices_.one_in(n); }
  [[nodiscard]] const History& history() const { return model_.history(); }

  void emit(Model::Operation operation) {
    if (!std::holds_alternative<Show>(operation)) model_.apply(operation, unread_notes_);
    operations_.push_back(std::move(operation));
  }

  void step() {
    const std::size_t documents = good_documents().size();
    if (documents == 0 || (documents == 1 && one_in(2))) {
      // With no generation left, only a new session can open anything.
      if (documents == 0 && history().next_generation() > ceiling) emit(settings());
      open(choices_.pick(usual_uris));
      return;
    }
    const std::uint32_t roll = up_to(63);
    if (roll < 11) {
      ask(choices_.pick(all_lanes));
    } else if (roll < 26) {
      if (ask(choices_.pick(all_lanes))) reply_to(next_request_ - 1);
    } else if (roll < 36) {
      reply();
    } else if (roll < 45) {
      change(subject());
    } else if (roll < 48) {
      travel(subject().name);
    } else if (roll < 55) {
      follow_a_definition();
    } else if (roll < 58) {
      const Subject document = subject();
      emit(Offset{document.name, position(document.text, 3)});
    } else if (roll < 61) {
      open(one_in(8) ? "" : choices_.pick(usual_uris));
    } else if (roll < 63) {
      emit(Close{subject().name});
    } else {
      emit(one_in(2) ? bad_settings() : settings());
    }
  }

  // Settings.

  Configure settings() {
    Configure settings;
    if (one_in(3)) settings.max_items = 1 + up_to(2);
    if (one_in(3)) settings.max_work = 4 + up_to(20);
    if (one_in(2)) settings.max_retained = 3 + up_to(24);
    if (one_in(2)) settings.max_undo = 1 + up_to(1);
    if (one_in(4)) settings.first_revision = ceiling - up_to(4);
    if (one_in(6)) settings.first_generation = ceiling - up_to(4);
    if (one_in(6)) settings.first_request_id = ceiling - up_to(12);
    if (one_in(16)) settings.*choices_.pick(limits) = one_in(2) ? UINT32_MAX : 1;
    return settings;
  }

  Configure bad_settings() {
    Configure settings;
    if (one_in(2)) {
      settings.*choices_.pick(limits) = 0;
    } else {
      settings.*choices_.pick(counters) = choices_.pick(std::array{0U, ceiling + 1, UINT32_MAX});
    }
    return settings;
  }

  // Texts and positions.

  std::string text(std::uint32_t most_pieces) {
    std::string text;
    for (auto left = up_to(most_pieces); left > 0; --left) text += choices_.pick(pieces);
    return text;
  }

  /// A neighbour of a position, or one far off. It may still be valid.
  Position astray(Position position) {
    const std::uint32_t roll = up_to(7);
    if (roll < 4) return {position.line, position.column + 1};
    if (roll < 6) return {position.line + 1, position.column};
    return roll == 6 ? Position{position.line, UINT32_MAX} : Position{UINT32_MAX, position.column};
  }

  /// Goes astray about once in `rarity` times.
  Position position(std::string_view text, std::uint32_t rarity) {
    const Position valid = choices_.pick(places_in(text)).position;
    return one_in(rarity) ? astray(valid) : valid;
  }

  /// A range between two of the places, at least `least` places long if there are enough.
  Range range_among(const std::vector<Place>& places, std::size_t least) {
    const std::size_t last = places.size() - 1;
    if (last < least) return {places.front().position, places.back().position};
    const std::size_t start = up_to(last - least);
    const std::size_t end = start + least + up_to(last - least - start);
    return {places[start].position, places[end].position};
  }

  Range spoiled(Range range) {
    const std::uint32_t roll = up_to(2);
    if (roll == 0) return {range.end, range.start};
    return roll == 1 ? Range{range.start, astray(range.end)}
                     : Range{astray(range.start), range.end};
  }

  Range range(std::string_view text) {
    const Range valid = range_among(places_in(text), 0);
    return one_in(8) ? spoiled(valid) : valid;
  }

  // Documents.

  [[nodiscard]] std::vector<Name> good_documents() const {
    std::vector<Name> names;
    for (Name name = 0; name < document_names; ++name) {
      if (model_.uri_of(name)) names.push_back(name);
    }
    return names;
  }

  [[nodiscard]] std::optional<Name> name_of(const std::string& uri) const {
    for (Name name = 0; name < document_names; ++name) {
      if (model_.uri_of(name) == uri) return name;
    }
    return std::nullopt;
  }

  [[nodiscard]] Subject as_it_is(Name name) const {
    const auto uri = model_.uri_of(name);
    if (!uri) return {.name = name, .revision = history().settings().first_revision};
    return {name, history().revision(*uri), std::string(history().text(*uri))};
  }

  /// Needs a good document, though it does not always pick one.
  Subject subject() {
    const std::uint32_t roll = up_to(31);
    if (roll >= 29) return as_it_is(up_to(document_names));
    Subject subject = as_it_is(choices_.pick(good_documents()));
    if (roll == 28) subject.revision = one_in(2) ? subject.revision + 1 : subject.revision - 1;
    return subject;
  }

  void open(const std::string& uri) {
    Name name = up_to(document_names - 1);
    // Taking a name that is in use leaves its document open for good, so that is rare.
    if (!one_in(16)) {
      while (model_.uri_of(name)) name = (name + 1) % document_names;
    }
    emit(Open{name, uri, text(7)});
  }

  void change(const Subject& document) {
    const auto& [name, revision, current] = document;
    const std::uint32_t roll = up_to(9);
    if (roll < 4) {
      emit(Edit{name, revision, range(current), text(2)});
    } else if (roll < 6) {
      emit(Replace{name, revision, one_in(4) ? current : text(7)});
    } else if (roll < 8) {
      emit(Undo{name, revision});
    } else {
      emit(Redo{name, revision});
    }
  }

  void write(Name name) {
    const Subject document = as_it_is(name);
    emit(Edit{name, document.revision, {}, std::string(choices_.pick(pieces))});
  }
  void undo(Name name) { emit(Undo{name, as_it_is(name).revision}); }
  void redo(Name name) { emit(Redo{name, as_it_is(name).revision}); }

  /// Goes far enough each way to meet the ends of a document's history.
  void travel(Name name) {
    for (auto left = up_to(3); left > 0; --left) write(name);
    for (auto left = up_to(3); left > 0; --left) undo(name);
    if (one_in(3)) write(name);
    for (auto left = up_to(2); left > 0; --left) redo(name);
  }

  /// Opens a URI that is not open. One that is, it changes, closes or reopens.
  void disturb(const std::string& uri) {
    const auto name = name_of(uri);
    const std::uint32_t roll = up_to(5);
    if (!name || roll == 5) {
      open(uri);
    } else if (roll == 4) {
      emit(Close{*name});
    } else if (roll >= 1 && history().neighbours(uri).redo) {
      redo(*name);
    } else if (roll >= 2 && history().neighbours(uri).undo) {
      undo(*name);
    } else {
      write(*name);
    }
  }

  /// Asks for a definition, and disturbs its target before the reply or after it.
  void follow_a_definition() {
    const std::string target = choices_.pick(usual_uris);
    if (const auto name = name_of(target); name && one_in(4)) {
      // Leaves the target something to redo.
      write(*name);
      undo(*name);
    }
    if (!ask(Lane::Definition)) return;
    const Name request = next_request_ - 1;
    const bool meanwhile = one_in(3);
    if (meanwhile) disturb(target);
    std::vector<Location> locations{location_in(target)};
    if (one_in(3)) {
      locations.push_back(location());
      if (one_in(2)) std::swap(locations.front(), locations.back());
    }
    emit(Reply{request, std::move(locations)});
    if (meanwhile) return;
    const bool was_open = history().is_open(target);
    disturb(target);
    if (!was_open) disturb(target);
    emit(Show{});
  }

  // Requests and replies.

  /// Whether the request went out under the latest name.
  bool ask(Lane lane) {
    const Subject document = subject();
    Question question{.lane = lane};
    if (lane != Lane::Tokens) {
      question.position = position(document.text, 10);
    } else if (one_in(2)) {
      question.range = range(document.text);
    }
    const bool reuse = one_in(24);
    const Name name = reuse ? up_to(next_request_) : next_request_++;
    emit(Request{name, document.name, document.revision, question});
    return !reuse && model_.pending(name);
  }

  void reply() {
    std::vector<Name> pending;
    for (Name name = 0; name < next_request_; ++name) {
      if (model_.pending(name)) pending.push_back(name);
    }
    reply_to(pending.empty() || one_in(3) ? up_to(next_request_) : choices_.pick(pending));
  }

  void reply_to(Name request) {
    const auto asked = model_.pending(request);
    const std::uint32_t roll = up_to(15);
    if (roll == 15) {
      emit(Reply{request, {}});
    } else if (roll == 14 || !asked) {
      const Event unrelated{.question = {.lane = choices_.pick(all_lanes)}};
      emit(Reply{request, items(unrelated, up_to(1))});
    } else {
      Items list = items(history().at(*asked), item_count());
      if (roll >= 10) spoil(list, history().at(*asked));
      aim_at_a_limit(list);
      emit(Reply{request, std::move(list)});
    }
  }

  std::uint32_t item_count() {
    const std::uint32_t most = history().settings().max_items;
    if (most <= 3 && one_in(3)) return most + up_to(1);
    return choices_.pick(std::array{0U, 1U, 1U, 1U, 2U, 2U, 3U});
  }

  /// Where a valid token may start or end.
  [[nodiscard]] std::vector<Place> places_asked(const Event& request) const {
    auto places = places_in(history().is_open(request.uri) ? history().text(request.uri) : "x");
    if (const auto& asked = request.question.range) {
      std::erase_if(places, [&](const Place& place) {
        return is_before(place.position, asked->start) || is_before(asked->end, place.position);
      });
    }
    return places;
  }

  Token token_among(const std::vector<Place>& places) {
    Token token{range_among(places, 1), choices_.pick(words)};
    for (auto left = choices_.pick(std::array{0, 0, 1, 2}); left > 0; --left) {
      token.modifiers.emplace_back(choices_.pick(words));
    }
    return token;
  }

  Location location_in(const std::string& uri) {
    const std::string_view text = history().is_open(uri) ? history().text(uri) : "some\nother text";
    return {uri, range_among(places_in(text), 0)};
  }

  Location location() {
    return location_in(one_in(5) ? choices_.pick(uris_never_opened) : choices_.pick(usual_uris));
  }

  Items items(const Event& request, std::uint32_t count) {
    if (request.question.lane == Lane::Tokens) {
      const auto places = places_asked(request);
      std::vector<Token> tokens(count);
      for (Token& token : tokens) token = token_among(places);
      return tokens;
    }
    if (request.question.lane == Lane::Completion) {
      std::vector<Completion> completions(count);
      // The ids fall, so that a session that sorted them would show it.
      for (Completion& item : completions) item = {std::to_string(count--), choices_.pick(words)};
      return completions;
    }
    std::vector<Location> locations(count);
    for (Location& item : locations) item = location();
    return locations;
  }

  void spoil(Token& token, const Event& request) {
    const std::uint32_t roll = up_to(request.question.range ? 6 : 3);
    if (roll == 0) token.type.clear();
    if (roll == 1) {
      (token.modifiers.empty() ? token.modifiers.emplace_back() : token.modifiers.back()).clear();
    }
    if (roll == 2) token.range.end = token.range.start;
    if (roll == 3) token.range = spoiled(token.range);
    if (roll >= 4) token.range = range_among(places_in(history().text(request.uri)), 1);
  }

  /// Makes one item invalid, most of the time.
  void spoil(Items& items, const Event& request) {
    if (count_of(items) == 0) return;
    const std::size_t victim = up_to(count_of(items) - 1);
    if (auto* tokens = std::get_if<std::vector<Token>>(&items)) {
      // Half of the time it is a copy of the one before, which must not stand for it.
      if (victim % 2 == 1) (*tokens)[victim] = (*tokens)[victim - 1];
      spoil((*tokens)[victim], request);
    } else if (auto* completions = std::get_if<std::vector<Completion>>(&items)) {
      Completion& item = (*completions)[victim];
      if (completions->size() > 1 && one_in(2)) {
        item.id = (*completions)[(victim + 1) % completions->size()].id;
      } else {
        (one_in(2) ? item.id : item.label).clear();
      }
    } else if (Location& item = std::get<std::vector<Location>>(items)[victim]; one_in(4)) {
      item.uri.clear();
    } else {
      item.range = spoiled(item.range);
    }
  }

  /// Often brings the work or the retained units to their limit, or to one either side of it.
  void aim_at_a_limit(Items& items) {
    const std::uint32_t roll = up_to(3);
    if (roll < 2 || count_of(items) == 0) return;
    const Configure& settings = history().settings();
    const std::uint64_t limit = roll == 2 ? settings.max_work : settings.max_retained;
    const std::uint64_t used = roll == 2 ? work_of(items) : history().retained() + units_of(items);
    const std::uint64_t goal = limit - 1 + choices_.pick(std::array{1U, 2U, 1U, 2U, 0U});
    if (used < goal && goal - used <= max_padding) pad(items, goal - used);
  }

  static constexpr std::array limits{&Configure::max_items, &Configure::max_work,
                                     &Configure::max_retained, &Configure::max_undo};
  static constexpr std::array counters{&Configure::first_revision, &Configure::first_generation,
                                       &Configure::first_request_id};

  Choices& choices_;
  Model model_;
  Notes unread_notes_;
  std::vector<Model::Operation> operations_;
  Name next_request_ = 0;
};

}  // namespace
}  // namespace language

std::vector<cases::Language::Operation> Language::generate(Choices& choices) {
  return language::Generator(choices).run();
}

}  // namespace plumbline::oracles
