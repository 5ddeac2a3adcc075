// Matching by name, PLAYGROUND-25, by brute force and from the specification alone.
#pragma once

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "playground/matching.h"
#include "playground/text.h"

namespace plumbline::playground {

namespace model = oracles::playground;
using Texts = std::vector<std::string>;

struct NamedText {
  std::string name;  ///< Empty if it has none.
  std::string content;
};
using NamedTexts = std::vector<NamedText>;

inline Texts contents_of(const NamedTexts& prompts) {
  Texts texts;
  for (const NamedText& prompt : prompts) texts.push_back(prompt.content);
  return texts;
}

inline std::vector<std::u32string> words_of(const std::string& text) {
  std::vector<std::u32string> words;
  bool in_run = false;
  for (const char32_t c : model::decode(text)) {
    const bool joins = c < 0x80 && std::isalnum(static_cast<int>(c)) != 0;
    if (joins && in_run) {
      words.back() += c;
    } else if (joins || c >= 0x80) {
      words.emplace_back(1, c);
    }
    in_run = joins;
  }
  return words;
}

inline bool has_grown(const std::string& from, const std::string& to) {
  if (to.size() <= from.size()) return false;
  if (to.starts_with(from) || to.ends_with(from)) return true;
  const auto wanted = words_of(from);
  std::size_t found = 0;
  for (const std::u32string& word : words_of(to)) {
    if (found < wanted.size() && word == wanted[found]) ++found;
  }
  return found == wanted.size();
}

/// PLAYGROUND-2 or 4.
inline model::Matched match_texts(const Texts& olds, const Texts& news,
                                  model::Match::By by = model::Match::By::Both) {
  oracles::Notes uncited;
  return model::match({.by = by, .old_texts = olds, .new_texts = news}, uncited);
}

inline bool is_new(const model::Pairing& match) {
  return match.reason == model::Pairing::Reason::New;
}

inline double own_score(const model::Pairing& match) {
  return is_new(match) ? 0 : 1 - (1.0 * match.distance / std::max(match.length, 1U));
}

class NameMatcher {
 public:
  static model::Matched match(const NamedTexts& olds, const NamedTexts& news) {
    NameMatcher matcher(olds, news);
    std::set<std::string> names;
    for (const NamedText& prompt : news) names.insert(prompt.name);
    for (const std::string& name : names) matcher.match_free(name, model::Match::By::Content);
    names.erase("");
    for (const std::string& name : names) matcher.match_only_pair(name);
    matcher.match_free(std::nullopt, model::Match::By::Both);
    for (const std::string& name : names) matcher.match_longest(name);

    const auto matched = static_cast<std::uint32_t>(matcher.taken_news_.size());
    return {matcher.matches_, matched,
            static_cast<std::uint32_t>(olds.size() + news.size() - matched)};
  }

 private:
  using Indices = std::vector<std::uint32_t>;
  /// With none, any name will do.
  using Name = std::optional<std::string>;

  NameMatcher(const NamedTexts& olds, const NamedTexts& news)
      : olds_(olds), news_(news), matches_(news.size()) {}

  static Indices free_of(const NamedTexts& prompts, const Indices& taken, const Name& name) {
    Indices left;
    for (std::uint32_t i = 0; i < prompts.size(); ++i) {
      if (std::ranges::count(taken, i) == 0 && (!name || prompts[i].name == *name)) {
        left.push_back(i);
      }
    }
    return left;
  }

  void take(std::uint32_t old, std::uint32_t fresh, model::Pairing match) {
    match.old_index = old;
    matches_[fresh] = match;
    taken_olds_.push_back(old);
    taken_news_.push_back(fresh);
  }

  void take_grown(std::uint32_t old, std::uint32_t fresh) {
    const std::string& from = olds_[old].content;
    const std::string& to = news_[fresh].content;
    model::Pairing match = match_texts({from}, {to}).matches[0];
    if (is_new(match)) {
      const auto one = static_cast<std::uint32_t>(model::normal_form(from).size());
      const auto other = static_cast<std::uint32_t>(model::normal_form(to).size());
      match.reason = model::Pairing::Reason::Distance;
      match.length = std::max(one, other);
      match.distance = match.length - std::min(one, other);
    }
    take(old, fresh, match);
  }

  /// Steps 1 and 3.
  void match_free(const Name& name, model::Match::By by) {
    const Indices olds = free_of(olds_, taken_olds_, name);
    const Indices news = free_of(news_, taken_news_, name);
    Texts old_texts;
    Texts new_texts;
    for (const auto old : olds) old_texts.push_back(olds_[old].content);
    for (const auto fresh : news) new_texts.push_back(news_[fresh].content);
    const auto matches = match_texts(old_texts, new_texts, by).matches;
    for (std::size_t i = 0; i < news.size(); ++i) {
      if (!is_new(matches[i])) take(olds[matches[i].old_index], news[i], matches[i]);
    }
  }

  /// Step 2.
  void match_only_pair(const std::string& name) {
    const Indices olds = free_of(olds_, taken_olds_, name);
    const Indices news = free_of(news_, taken_news_, name);
    if (olds.size() != 1 || news.size() != 1) return;
    if (has_grown(olds_[olds[0]].content, news_[news[0]].content)) take_grown(olds[0], news[0]);
  }

  /// Step 4.
  void match_longest(const std::string& name) {
    for (const auto fresh : free_of(news_, taken_news_, name)) {
      std::optional<std::uint32_t> longest;
      for (const auto old : free_of(olds_, taken_olds_, name)) {
        if (!has_grown(olds_[old].content, news_[fresh].content)) continue;
        if (!longest || olds_[old].content.size() > olds_[*longest].content.size()) longest = old;
      }
      if (longest) take_grown(*longest, fresh);
    }
  }

  const NamedTexts& olds_;
  const NamedTexts& news_;
  std::vector<model::Pairing> matches_;
  Indices taken_olds_;
  Indices taken_news_;
};

}  // namespace plumbline::playground
