#include "playground/naming.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string>

#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

std::vector<std::u32string> words_of(const std::string& text) {
  std::vector<std::u32string> words;
  bool in_run = false;
  for (const char32_t point : decode(text)) {
    const bool joins = point < 0x80 && std::isalnum(static_cast<int>(point)) != 0;
    if (joins && in_run) {
      words.back() += point;
    } else if (joins || point >= 0x80) {
      words.emplace_back(1, point);
    }
    in_run = joins;
  }
  return words;
}

bool has_grown(const std::string& from, const std::string& to) {
  if (to.size() <= from.size()) return false;
  if (to.starts_with(from) || to.ends_with(from)) return true;
  const auto wanted = words_of(from);
  std::size_t found = 0;
  for (const std::u32string& word : words_of(to)) {
    if (found < wanted.size() && word == wanted[found]) ++found;
  }
  return found == wanted.size();
}

class NameMatcher {
 public:
  NameMatcher(const std::vector<NamedText>& olds, const std::vector<NamedText>& news)
      : olds_(olds), news_(news), taken_olds_(olds.size()), taken_news_(news.size()) {
    result_.matches.resize(news.size());
    result_.out_of = static_cast<std::uint32_t>(olds.size() + news.size());
  }

  /// Steps 1 and 3. With no name, any will do.
  void match_free(std::optional<std::string_view> name, Match::By by) {
    const Indices olds = free_of(olds_, taken_olds_, name);
    const Indices news = free_of(news_, taken_news_, name);
    if (olds.empty() || news.empty()) return;
    Match lists{.by = by};
    for (const auto old : olds) lists.old_texts.push_back(olds_[old].content);
    for (const auto fresh : news) lists.new_texts.push_back(news_[fresh].content);
    const auto matches = match(lists, ignored_).matches;
    for (std::size_t i = 0; i < news.size(); ++i) {
      if (matches[i].reason == Pairing::Reason::New) continue;
      take(olds[matches[i].old_index], news[i], matches[i]);
    }
  }

  /// Step 2.
  void match_only_pair(std::string_view name, Notes& notes) {
    const Indices olds = free_of(olds_, taken_olds_, name);
    const Indices news = free_of(news_, taken_news_, name);
    if (olds.size() != 1 || news.size() != 1) return;
    if (!has_grown(olds_[olds[0]].content, news_[news[0]].content)) return;
    notes.reach("only prompt of its name has grown");
    take_grown(olds[0], news[0]);
  }

  /// Step 4.
  void match_longest(std::string_view name, Notes& notes) {
    for (const auto fresh : free_of(news_, taken_news_, name)) {
      std::optional<std::uint32_t> longest;
      for (const auto old : free_of(olds_, taken_olds_, name)) {
        if (!has_grown(olds_[old].content, news_[fresh].content)) continue;
        if (!longest || olds_[old].content.size() > olds_[*longest].content.size()) longest = old;
      }
      if (!longest) continue;
      notes.reach("one of several of a name has grown");
      take_grown(*longest, fresh);
    }
  }

  [[nodiscard]] const Matched& result() const { return result_; }

 private:
  using Indices = std::vector<std::uint32_t>;

  static Indices free_of(const std::vector<NamedText>& prompts, const std::vector<bool>& taken,
                         std::optional<std::string_view> name) {
    Indices left;
    for (std::uint32_t i = 0; i < prompts.size(); ++i) {
      if (!taken[i] && (!name || prompts[i].name == *name)) left.push_back(i);
    }
    return left;
  }

  void take(std::uint32_t old, std::uint32_t fresh, Pairing pairing) {
    pairing.old_index = old;
    result_.matches[fresh] = pairing;
    ++result_.matched;
    --result_.out_of;
    taken_olds_[old] = true;
    taken_news_[fresh] = true;
  }

  void take_grown(std::uint32_t old, std::uint32_t fresh) {
    const std::string& from = olds_[old].content;
    const std::string& to = news_[fresh].content;
    Pairing pairing = match({.old_texts = {from}, .new_texts = {to}}, ignored_).matches[0];
    if (pairing.reason == Pairing::Reason::New) {
      const auto one = static_cast<std::uint32_t>(normal_form(from).size());
      const auto other = static_cast<std::uint32_t>(normal_form(to).size());
      pairing.reason = Pairing::Reason::Distance;
      pairing.length = std::max(one, other);
      pairing.distance = pairing.length - std::min(one, other);
    }
    take(old, fresh, pairing);
  }

  const std::vector<NamedText>& olds_;
  const std::vector<NamedText>& news_;
  std::vector<bool> taken_olds_;
  std::vector<bool> taken_news_;
  Matched result_;
  Notes ignored_;
};

}  // namespace

/// PLAYGROUND-25
Matched match_by_name(const std::vector<NamedText>& olds, const std::vector<NamedText>& news,
                      Notes& notes) {
  notes.cite(25);
  NameMatcher matcher(olds, news);
  std::set<std::string_view> names;
  for (const NamedText& prompt : news) names.insert(prompt.name);
  for (const std::string_view name : names) matcher.match_free(name, Match::By::Content);
  names.erase("");
  for (const std::string_view name : names) matcher.match_only_pair(name, notes);
  matcher.match_free(std::nullopt, Match::By::Both);
  for (const std::string_view name : names) matcher.match_longest(name, notes);
  return matcher.result();
}

}  // namespace plumbline::oracles::playground
