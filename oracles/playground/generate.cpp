// Every choice is made in a statement of its own, or in a braced list, because compilers evaluate a
// call's arguments in different orders and the same bytes must give the same case under each.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "playground/oracle.h"
#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

using namespace std::string_view_literals;
using Text = std::u32string;
using Texts = std::vector<Text>;
using Type = Event::Type;

constexpr std::size_t most_operations = 40;
constexpr std::size_t most_prompts = 7;
constexpr std::size_t longest_edited = 200;

/// Of each length in UTF-8. Some share their low byte with "a", or a surrogate with each other.
constexpr auto letters = U"abcdefgh\u0161\u00E9\u4E61\U0001F600\U0001F621A\0\U0010FFFF"sv;
/// Whitespace elsewhere, or next to it in Unicode, but not in PLAYGROUND-1.
constexpr auto not_whitespace = U"\x08\x0E\x1C\x1F\x85\u180E\u200B\u2027\u2060"sv;
/// Clusters and parts of them, for each rule of Unicode's but the one for CR LF.
constexpr std::array clusters{
    U"a"sv,
    U"e\u0301"sv,
    U"\u0301"sv,
    U"\u200D"sv,
    U"\U0001F600"sv,
    U"\U0001F44D\U0001F3FD"sv,
    U"\U0001F468\u200D\U0001F469\u200D\U0001F467"sv,
    U"\u2764\uFE0F\u200D"sv,
    U"\U0001F1EB"sv,
    U"\U0001F1EB\U0001F1F7"sv,
    U"\u1100"sv,
    U"\u1100\u1161\u11A8"sv,
    U"\uAC00\u11A8"sv,
    U"\u0600"sv,
    U"\u0E01\u0E33"sv,
    U"\t"sv,
    U" "sv,
};
constexpr std::array paths{"a.ts", "b.ts", "c.ts", "dir/\xC3\xA9.ts"};

template <class List>
auto at(List& list, std::size_t index) {
  return list.begin() + static_cast<std::ptrdiff_t>(index);
}

// Texts

/// Stretches one choice into many, so that a long text costs few bytes.
class Noise {
 public:
  explicit Noise(Choices& choices) : state_(choices.byte()) {}

  std::size_t below(std::size_t bound) {
    state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
    return (state_ >> 33U) % bound;
  }

 private:
  std::uint64_t state_;
};

Text random_text(Choices& choices, std::size_t length) {
  const std::size_t variety = choices.pick(std::array<std::size_t, 3>{2, 5, letters.size()});
  Noise noise(choices);
  Text text;
  while (text.size() < length) text += letters[noise.below(variety)];
  return text;
}

/// Often next to a multiple of 64, where a bit-parallel distance takes another word.
Text long_text(Choices& choices) {
  const std::size_t length =
      choices.one_in(2)
          ? choices.pick(std::array<std::size_t, 8>{63, 64, 65, 127, 128, 129, 192, 193})
          : 60 + choices.up_to(140);
  return random_text(choices, length);
}

/// Mostly runs of one letter, which match no other letter's and can be edited to any ratio.
Text fresh_text(Choices& choices) {
  const auto kind = choices.up_to(63);
  if (kind == 63) return long_text(choices);
  if (kind >= 60) return Text(whitespace.substr(0, kind - 60));
  if (kind >= 44) return random_text(choices, kind - 43);
  Text run(kind >= 32 ? kind - 31 : 5, choices.pick(letters));
  return run;
}

/// Replaces as many code points as a ratio of 0.6 allows, or one more, with one that is in no
/// fresh text. They are a block, or spread evenly.
void edit_to_threshold(Text& text, Choices& choices) {
  const std::size_t count = std::min(text.size(), (3 * text.size() / 5) + choices.up_to(1));
  const bool spread = choices.one_in(2);
  for (std::size_t i = 0; i < count; ++i) text[spread ? i * text.size() / count : i] = U'x';
}

void edit_here_and_there(Text& text, Choices& choices) {
  Noise noise(choices);
  for (auto edits = 1 + choices.up_to(text.size()); edits > 0; --edits) {
    const std::size_t position = noise.below(text.size() + 1);
    const std::size_t removed = noise.below(2);
    const std::size_t added = noise.below(2);
    text.replace(position, removed, added, letters[noise.below(letters.size())]);
  }
}

Text edited(Text text, Choices& choices) {
  const std::size_t position = choices.up_to(text.size());
  switch (choices.up_to(9)) {
    case 0:
      text.replace(position, 1, 1, choices.pick(letters));
      break;
    case 1:
      text.insert(position, 1, choices.pick(letters));
      break;
    case 2:
      text.erase(position, 1 + choices.up_to(text.size()));
      break;
    case 3:
      text.insert(position, 1, choices.pick(choices.one_in(4) ? not_whitespace : whitespace));
      break;
    case 4:  // Keeps the normal form.
      text.insert(std::min(text.find_first_of(whitespace, position), text.size()), 1,
                  choices.pick(whitespace));
      break;
    case 5:  // Takes the best alignment far from the table's diagonal.
      std::rotate(text.begin(), at(text, position), text.end());
      break;
    case 6:
      text.insert(position, random_text(choices, choices.up_to(2 * text.size())));
      break;
    case 7:
      edit_here_and_there(text, choices);
      break;
    default:
      edit_to_threshold(text, choices);
  }
  return text.substr(0, longest_edited);
}

/// A line with clusters around the place where a preview is cut.
Text long_line(Choices& choices) {
  Text text(152 + choices.up_to(7), choices.pick(letters));
  const std::size_t length = 159 + choices.up_to(5);
  while (text.size() < length) text += choices.pick(clusters);
  if (choices.one_in(3)) text.insert(0, 1, choices.pick(whitespace));
  if (choices.one_in(3)) text += choices.pick(std::array{U" \nb", U"\rb", U"\r\n", U"\u2028b"});
  return text;
}

// Matches and previews

Match some_match(Choices& choices) {
  Match lists{.by = choices.pick(std::array{Match::By::Both, Match::By::Distance, Match::By::Both,
                                            Match::By::Content})};
  // Most texts come from an earlier one, so that they compete for each other.
  Texts texts{choices.one_in(16) ? long_text(choices) : fresh_text(choices)};
  const std::size_t most = texts.front().size() < 60 ? 5 : 2;
  const auto next = [&] {
    const auto kind = choices.up_to(5);
    Text text = kind == 5 ? fresh_text(choices) : choices.pick(texts);
    if (kind >= 2 && kind < 5) text = edited(text, choices);
    texts.push_back(text);
    return encode(text);
  };
  for (auto left = choices.up_to(most); left > 0; --left) lists.old_texts.push_back(next());
  for (auto left = choices.up_to(most); left > 0; --left) lists.new_texts.push_back(next());
  return lists;
}

/// One pair, long enough for a band to matter, on either side of the largest ratio.
Match long_match(Choices& choices) {
  const Text before = long_text(choices);
  Text after = before;
  edit_to_threshold(after, choices);
  if (choices.one_in(2)) std::erase(after, U'x');
  Match lists{.old_texts = {encode(before)}, .new_texts = {encode(after)}};
  if (choices.one_in(2)) std::swap(lists.old_texts, lists.new_texts);
  return lists;
}

Preview some_preview(Choices& choices) {
  if (!choices.one_in(3)) return {encode(long_line(choices))};
  Text text;
  for (auto left = choices.up_to(6); left > 0; --left) {
    text += choices.pick(choices.pick(std::array{letters, whitespace, U"\n\r"sv, not_whitespace}));
  }
  return {encode(text)};
}

std::vector<Operation> texts_case(Choices& choices) {
  std::vector<Operation> operations;
  while (!choices.exhausted() && operations.size() < most_operations) {
    if (choices.one_in(3)) {
      operations.emplace_back(some_preview(choices));
    } else {
      operations.emplace_back(choices.one_in(16) ? long_match(choices) : some_match(choices));
    }
  }
  return operations;
}

// Events

/// Someone at an editor. The disk holds what they have written, which the map may not have seen.
class Author {
 public:
  explicit Author(Choices& choices) : choices_(choices) {}

  std::vector<Operation> work() && {
    while (!choices_.exhausted() && operations_.size() < most_operations) act();
    return std::move(operations_);
  }

 private:
  void act() {
    const auto kind = disk_.empty() ? 0 : choices_.up_to(31);
    if (kind < 3) return report(choices_.pick(paths));
    if (kind < 9) return edit();
    if (kind < 10) return branch();
    if (kind < 14) return copy_or_rename(kind != 10);
    if (kind < 16) return merge();
    if (kind < 19) return send({.type = Type::CursorUpdate, .source = source(some_path())});
    if (kind < 22) return send({.type = Type::Pin, .reference = some_reference()});
    if (kind < 24) return send({.type = Type::PromptChange, .reference = some_reference()});
    if (kind < 27) return send({.type = Type::Unpin});
    if (kind < 29) return send({.type = Type::RequestState});
    if (kind < 30) return send({.type = Type::ActiveChange});
    if (kind < 31) return add(Restart{});
    add(Show{});
  }

  void add(Operation operation) {
    Notes ignored;
    model_.apply(operation, ignored);
    operations_.push_back(std::move(operation));
  }

  void send(Event event) {
    // The clock mostly moves on, but may stand still, go back or reach its end.
    const auto tick = choices_.up_to(31);
    if (tick < 28) ++clock_;
    event.now = clock_;
    if (tick == 30) event.now = clock_ / 2;
    if (tick == 31) event.now = UINT32_MAX;
    const bool all_gone = choices_.one_in(16);
    for (const char* path : paths) {
      if (all_gone || !disk_.contains(path)) event.gone.emplace_back(path);
    }
    add(std::move(event));
  }

  /// Usually that of the pinned entry or the active file.
  std::string some_path() {
    const auto kind = choices_.up_to(3);
    if (kind < 2 && model_.pin()) return model_.map().find_id(model_.pin()->file_id)->info.path;
    if (kind < 3 && model_.active()) return model_.active()->path;
    return choices_.pick(paths);
  }

  Reference some_reference() {
    const std::vector<ShownFile>& entries = model_.map().entries();
    if (entries.empty()) return {"id1", "id2"};
    const ShownFile entry = choices_.pick(entries);
    if (entry.prompts.empty() || choices_.one_in(8)) {
      return {"id" + std::to_string(choices_.up_to(7)), "id" + std::to_string(choices_.up_to(15))};
    }
    return {entry.info.id, choices_.pick(entry.prompts).id};
  }

  Text some_prompt() { return choices_.one_in(128) ? long_line(choices_) : fresh_text(choices_); }

  /// Writes the file if it is not there.
  Texts& file(const std::string& path) {
    const auto [place, is_new] = disk_.try_emplace(path);
    if (is_new) {
      for (auto left = choices_.up_to(5); left > 0; --left) place->second.push_back(some_prompt());
    }
    return place->second;
  }

  /// Spans are short whatever their content, so that the cursor often meets an end. Some touch.
  Source source(const std::string& path) {
    Source source{.path = path};
    const auto gap = static_cast<std::uint32_t>(choices_.up_to(3));
    std::uint32_t end = 0;
    for (const Text& text : file(path)) {
      source.prompts.push_back({encode(text), end + gap, end + gap + 2});
      end = source.prompts.back().end;
    }
    source.cursor = static_cast<std::uint32_t>(choices_.up_to(end + 1));
    source.broken = choices_.one_in(10);
    if (source.broken) source.prompts.clear();
    return source;
  }

  void report(const std::string& path) {
    send({.type = choices_.pick(std::array{Type::ActiveChange, Type::FileUpdate, Type::FileSave}),
          .source = source(path)});
  }

  void change(Texts& prompts) {
    const auto kind = prompts.empty() ? 0 : choices_.up_to(9);
    if (kind < 2) {
      const auto place = at(prompts, choices_.up_to(prompts.size()));
      prompts.insert(place, some_prompt());
    } else {
      const auto place = at(prompts, choices_.up_to(prompts.size() - 1));
      if (kind < 5) *place = edited(*place, choices_);
      if (kind == 5) *place = some_prompt();
      if (kind == 6) std::rotate(prompts.begin(), place, prompts.end());
      if (kind == 7) prompts.push_back(Text(*place));
      if (kind == 8) prompts.erase(place);
      if (kind == 9) prompts.erase(place, prompts.end());
    }
    if (prompts.size() > most_prompts) prompts.pop_back();
  }

  void edit() {
    const std::string path = some_path();
    for (auto left = 1 + choices_.up_to(1); left > 0; --left) change(file(path));
    report(path);
  }

  void copy_or_rename(bool rename) {
    const std::string from = some_path();
    const std::string to = choices_.pick(paths);
    Texts prompts = file(from);
    for (auto left = choices_.up_to(2); left > 0; --left) change(prompts);
    if (rename) disk_.erase(from);
    disk_[to] = prompts;
    report(to);
  }

  /// Copies a file, and then replaces both with the copy, so that two close entries compete.
  void branch() {
    const std::string original = some_path();
    const std::string copy = choices_.pick(paths);
    const std::string to = choices_.one_in(2) ? choices_.pick(paths) : original;
    Texts prompts = file(original);
    if (to == original && prompts.size() < most_prompts) prompts.push_back(some_prompt());
    disk_[copy] = prompts;
    report(copy);
    disk_.erase(original);
    disk_.erase(copy);
    disk_[to] = prompts;
    report(to);
  }

  /// Replaces two files with one that has prompts from each, so that their entries compete.
  void merge() {
    const std::array<std::string, 2> parts{some_path(), choices_.pick(paths)};
    const std::string to = choices_.one_in(3) ? choices_.pick(paths) : parts.front();
    Texts prompts;
    for (const std::string& path : parts) {
      const Texts& part = file(path);
      const std::size_t count = std::min<std::size_t>(part.size(), 2 + choices_.up_to(2));
      prompts.insert(prompts.end(), part.begin(), at(part, count));
    }
    for (const std::string& path : parts) disk_.erase(path);
    disk_[to] = prompts;
    report(to);
  }

  Choices& choices_;
  Model model_;
  std::map<std::string, Texts> disk_;
  std::uint32_t clock_ = 0;
  std::vector<Operation> operations_;
};

}  // namespace
}  // namespace plumbline::oracles::playground

namespace plumbline::oracles {

Case<Playground> Playground::generate(Choices& choices) {
  Case<Playground> operations =
      choices.one_in(4) ? playground::texts_case(choices) : playground::Author(choices).work();
  operations.emplace_back(cases::playground::Show{});
  return operations;
}

}  // namespace plumbline::oracles
