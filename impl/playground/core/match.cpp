#include "plumbline/playground/match.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "../fast/near_pairs.h"
#include "plumbline/internal/text.h"
#include "whitespace.h"

namespace plumbline::playground {
namespace {

using internal::Pair;
using Pass = std::function<Matches(Contents, Contents)>;

/// PLAYGROUND-4. Runs a pass on the prompts that `matches` leaves free, and adds what it finds.
Matches and_then(Matches matches, const Pass& pass, Contents old_prompts, Contents new_prompts) {
  std::vector<bool> is_taken(old_prompts.size());
  std::vector<std::string_view> free_news;
  for (std::size_t n = 0; n < matches.size(); ++n) {
    if (matches[n].is_matched()) is_taken[matches[n].old_index] = true;
    if (!matches[n].is_matched()) free_news.push_back(new_prompts[n]);
  }
  std::vector<std::string_view> free_olds;
  std::vector<std::size_t> original_index;
  for (std::size_t o = 0; o < old_prompts.size(); ++o) {
    if (is_taken[o]) continue;
    free_olds.push_back(old_prompts[o]);
    original_index.push_back(o);
  }
  // The pass counts among the free ones only, so both of its ends are translated back.
  const Matches found = pass(free_olds, free_news);
  auto next = found.begin();
  for (Match& match : matches) {
    if (match.is_matched()) continue;
    match = *next++;
    if (match.is_matched()) match.old_index = original_index[match.old_index];
  }
  return matches;
}

/// PLAYGROUND-2
template <class Key>
Matches pair_off(Contents old_prompts, Contents new_prompts, Key (*key_of)(std::string_view)) {
  std::multimap<Key, std::size_t> free;  // Equal keys stay in the order that they were added.
  for (std::size_t o = 0; o < old_prompts.size(); ++o) free.emplace(key_of(old_prompts[o]), o);
  Matches matches(new_prompts.size());
  for (std::size_t n = 0; n < new_prompts.size() && !free.empty(); ++n) {
    const Key key = key_of(new_prompts[n]);
    const auto first = free.lower_bound(key);
    if (first == free.end() || first->first != key) continue;
    matches[n] = {Match::Reason::Content, first->second};
    free.erase(first);
  }
  return matches;
}

/// The largest ratio at which a pair still matches (PLAYGROUND-21).
constexpr internal::Ratio furthest = {3, 5};

/// PLAYGROUND-3: the lower ratio first, then the earlier new prompt, then the earlier old one.
bool is_taken_before(const Pair& one, const Pair& other) {
  // Two empty texts have the ratio 0 / 1.
  const auto key = [](const Pair& a, const Pair& b) {
    return std::tuple(a.match.distance * std::max<std::size_t>(b.match.length, 1), a.new_index,
                      a.match.old_index);
  };
  return key(one, other) < key(other, one);
}

/// PLAYGROUND-3 and PLAYGROUND-21
Matches nearest_first(Contents old_prompts, Contents new_prompts, std::int64_t& work) {
  Matches matches(new_prompts.size());
  std::vector<bool> is_taken(old_prompts.size());
  const auto is_free = [&](std::size_t o, std::size_t n) {
    return !matches[n].is_matched() && !is_taken[o];
  };
  const auto take_nearest = [&](std::vector<Pair> pairs) {
    std::ranges::sort(pairs, is_taken_before);
    for (const auto& [new_index, match] : pairs) {
      if (!is_free(match.old_index, new_index)) continue;
      is_taken[match.old_index] = true;
      matches[new_index] = match;
    }
  };
  internal::find_near_pairs(old_prompts, new_prompts, furthest, is_free, take_nearest, work);
  return matches;
}

}  // namespace

/// PLAYGROUND-4
double Match::score() const {
  if (!is_matched()) return 0;
  return distance == 0 ? 1 : 1 - (static_cast<double>(distance) / static_cast<double>(length));
}

/// PLAYGROUND-1
std::string normal_form(std::string_view content) {
  std::string normal;
  normal.reserve(content.size());
  bool owes_a_space = false;
  while (!content.empty()) {
    const auto [character, bytes] = text::first_or_stray(content);
    if (!is_whitespace(character)) {
      if (owes_a_space) normal += ' ';
      for (const char byte : content.substr(0, bytes)) normal += byte;
    }
    owes_a_space = is_whitespace(character) && !normal.empty();
    content.remove_prefix(bytes);
  }
  return normal;
}

/// PLAYGROUND-2
Matches match_by_content(Contents old_prompts, Contents new_prompts) {
  const Pass by_normal_form = [](Contents a, Contents b) { return pair_off(a, b, normal_form); };
  return and_then(pair_off(
                      old_prompts, new_prompts, +[](std::string_view text) { return text; }),
                  by_normal_form, old_prompts, new_prompts);
}

Matches match_by_distance(Contents old_prompts, Contents new_prompts) {
  std::int64_t unlimited = INT64_MAX;
  return nearest_first(old_prompts, new_prompts, unlimited);
}

/// PLAYGROUND-4 and PLAYGROUND-22
Matches match_prompts(Contents old_prompts, Contents new_prompts) {
  return and_then(match_by_content(old_prompts, new_prompts), match_by_distance, old_prompts,
                  new_prompts);
}

/// PLAYGROUND-28
Matches match_prompts_within(Contents old_prompts, Contents new_prompts, std::int64_t& work) {
  const Pass by_distance = [&](Contents a, Contents b) { return nearest_first(a, b, work); };
  return and_then(match_by_content(old_prompts, new_prompts), by_distance, old_prompts,
                  new_prompts);
}

bool Score::is_below(Score other) const {
  if (out_of == 0 || other.out_of == 0) return matched < out_of;
  return matched * other.out_of < other.matched * out_of;
}

/// PLAYGROUND-4
Score score(std::size_t old_count, std::span<const Match> matches) {
  const auto matched = static_cast<std::size_t>(std::ranges::count_if(matches, &Match::is_matched));
  return {matched, old_count + matches.size() - matched};
}

}  // namespace plumbline::playground
