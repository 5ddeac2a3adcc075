#include "named_match.h"

#include <algorithm>
#include <map>

#include "plumbline/internal/text.h"

namespace plumbline::playground {
namespace {

using Indices = std::vector<std::size_t>;
using Texts = std::vector<std::string_view>;

/// A word is a run of ASCII letters and digits, or any one character that is not ASCII.
std::string_view take_word(std::string_view& rest) {
  const auto is_letter = [](unsigned char c) {
    return (c >= '0' && c <= '9') || ((c | 0x20U) >= 'a' && (c | 0x20U) <= 'z');
  };
  const auto starts_word = [&](unsigned char c) { return c >= 0x80 || is_letter(c); };
  rest = {std::ranges::find_if(rest, starts_word), rest.end()};
  if (rest.empty()) return {};
  const auto letters =
      static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
  const std::string_view word =
      rest.substr(0, letters > 0 ? letters : text::first_or_stray(rest).bytes);
  rest.remove_prefix(word.size());
  return word;
}

/// Whether `after` is longer, and starts or ends with `before`, or has all its words in order
/// (PLAYGROUND-25).
bool is_grown(std::string_view before, std::string_view after) {
  if (after.size() <= before.size()) return false;
  if (after.starts_with(before) || after.ends_with(before)) return true;
  for (std::string_view wanted; !(wanted = take_word(before)).empty();) {
    for (std::string_view word; (word = take_word(after)) != wanted;) {
      if (word.empty()) return false;
    }
  }
  return true;
}

class Matcher {
 public:
  Matcher(const File& entry, const Note& note, std::span<const Literal> literals,
          std::int64_t& work)
      : olds_(entry.prompts),
        note_(note),
        news_(literals),
        work_(work),
        matches_(literals.size()),
        is_taken_(olds_.size()) {}

  /// PLAYGROUND-25
  Matched match() && {
    std::size_t unseen = 0;
    if (note_.is_narrow()) {
      match_narrow();
    } else {
      for (const auto& [name, group] : by_name()) pair_up(group, match_by_content);
      // Where the name leaves no doubt, it counts for more than a likeness to another name's text.
      for (const auto& [name, group] : by_name()) {
        if (!name.empty() && group.olds.size() == 1 && group.news.size() == 1) pair_grown(group);
      }
    }
    pair_up(free(), [&](Contents a, Contents b) { return match_prompts_within(a, b, work_); });
    for (const auto& [name, group] : by_name()) {
      if (!name.empty() || note_.is_narrow()) pair_grown(group);
    }
    for (std::size_t n = 0; n < news_.size(); ++n) {
      // The entry cannot have held such a prompt, so its lack says nothing against the entry.
      if (note_.is_narrow() && !news_[n].narrow_content && !matches_[n].is_matched()) ++unseen;
    }
    Score scored = score(olds_.size(), matches_);
    scored.out_of -= unseen;
    return {std::move(matches_), scored};
  }

 private:
  struct Group {
    Indices olds;
    Indices news;
  };

  [[nodiscard]] Group free() const {
    Group group;
    for (std::size_t o = 0; o < olds_.size(); ++o) {
      if (!is_taken_[o]) group.olds.push_back(o);
    }
    for (std::size_t n = 0; n < news_.size(); ++n) {
      if (!matches_[n].is_matched()) group.news.push_back(n);
    }
    return group;
  }

  /// Of those that are free. A narrow entry's names are unknown, so any may be the same.
  [[nodiscard]] std::map<std::string_view, Group> by_name() const {
    const Group all = free();
    if (note_.is_narrow()) return {{"", all}};
    std::map<std::string_view, Group> groups;
    for (const std::size_t o : all.olds) groups[note_.places[o].name].olds.push_back(o);
    for (const std::size_t n : all.news) groups[news_[n].name].news.push_back(n);
    return groups;
  }

  void take(std::size_t n, std::size_t o, Match match) {
    match.old_index = o;
    matches_[n] = match;
    is_taken_[o] = true;
  }

  template <class Pass>
  void pair_up(const Group& group, Pass pass, bool is_narrow = false) {
    if (group.olds.empty() || group.news.empty()) return;
    Texts before;
    Texts after;
    for (const std::size_t o : group.olds) before.emplace_back(olds_[o].content);
    for (const std::size_t n : group.news) {
      after.emplace_back(is_narrow ? *news_[n].narrow_content : news_[n].content);
    }
    for (const Texts& texts : {before, after}) {
      for (const std::string_view text : texts) work_ -= 4 * std::ssize(text);
    }
    for (std::size_t i = 0; const Match& match : pass(before, after)) {
      if (match.is_matched()) take(group.news[i], group.olds[match.old_index], match);
      ++i;
    }
  }

  Match grown(std::size_t o, std::size_t n) {
    return measure(olds_[o].content, news_[n].content, work_);
  }

  /// Each new prompt in turn takes the longest old one that it has grown from.
  void pair_grown(const Group& group) {
    for (const std::size_t n : group.news) {
      std::optional<std::size_t> best;
      for (const std::size_t o : group.olds) {
        if (is_taken_[o] || work_ < 0 ||
            (best && olds_[o].content.size() <= olds_[*best].content.size())) {
          continue;
        }
        work_ -= std::ssize(news_[n].content);
        if (is_grown(olds_[o].content, news_[n].content)) best = o;
      }
      if (best) take(n, *best, grown(*best, n));
    }
  }

  /// Like with like, so that no prompt which the entry could not see takes an id from one it could.
  void match_narrow() {
    Group group = free();
    std::erase_if(group.news, [&](std::size_t n) { return !news_[n].narrow_content; });
    pair_up(group, [&](Contents a, Contents b) { return match_prompts_within(a, b, work_); }, true);
    for (const std::size_t n : group.news) {
      if (!matches_[n].is_matched() || news_[n].narrow_content == news_[n].content) continue;
      take(n, matches_[n].old_index, grown(matches_[n].old_index, n));
    }
  }

  const std::vector<Prompt>& olds_;
  const Note& note_;
  std::span<const Literal> news_;
  std::int64_t& work_;
  Matches matches_;
  std::vector<bool> is_taken_;
};

}  // namespace

/// PLAYGROUND-25
Match measure(std::string_view before, std::string_view after, std::int64_t& work) {
  const Match near = match_prompts_within({&before, 1}, {&after, 1}, work)[0];
  if (near.is_matched()) return near;
  const auto [shorter, longer] = std::ranges::minmax(
      {text::count_characters(normal_form(before)), text::count_characters(normal_form(after))});
  return {Match::Reason::Distance, 0, longer - shorter, longer};
}

Matched match_named(const File& entry, const Note& note, std::span<const Literal> literals,
                    std::int64_t& work) {
  const bool is_unchanged =
      std::ranges::equal(entry.prompts, literals, {}, &Prompt::content, &Literal::content) &&
      std::ranges::equal(note.places, literals, {}, &Note::Place::name, &Literal::name);
  if (!is_unchanged) return Matcher(entry, note, literals, work).match();
  Matches matches(literals.size());
  for (std::size_t n = 0; n < matches.size(); ++n) matches[n] = {Match::Reason::Content, n};
  return {std::move(matches), {literals.size(), literals.size()}};
}

}  // namespace plumbline::playground
