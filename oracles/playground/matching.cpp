#include "playground/matching.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "playground/distance.h"
#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

using Reason = Pairing::Reason;

constexpr Fraction largest_ratio{3, 5};

struct Pair {
  std::uint32_t new_index;
  std::uint32_t old_index;
  std::uint32_t distance;
  std::uint32_t length;

  [[nodiscard]] Fraction ratio() const {
    return length == 0 ? Fraction{0, 1} : Fraction{distance, length};
  }
  [[nodiscard]] auto rank() const { return std::tuple(ratio(), new_index, old_index); }
};

std::vector<std::u32string> normal_forms(const std::vector<std::string>& texts) {
  std::vector<std::u32string> forms;
  forms.reserve(texts.size());
  for (const std::string& text : texts) forms.push_back(normal_form(text));
  return forms;
}

class Matcher {
 public:
  Matcher(const Match& lists, Notes& notes)
      : lists_(lists),
        notes_(notes),
        old_forms_(normal_forms(lists.old_texts)),
        new_forms_(normal_forms(lists.new_texts)),
        matches_(lists.new_texts.size()) {}

  /// PLAYGROUND-2
  void by_content() {
    notes_.cite(2);
    if (take_equal(lists_.old_texts, lists_.new_texts)) notes_.reach("identical text");
    if (take_equal(old_forms_, new_forms_)) notes_.reach("same normal form");
  }

  /// PLAYGROUND-3
  void by_distance() {
    std::vector<Pair> pairs = free_pairs();
    std::sort(pairs.begin(), pairs.end(),
              [](const Pair& left, const Pair& right) { return left.rank() < right.rank(); });
    for (const Pair& pair : pairs) {
      if (!is_free(pair)) continue;
      notes_.cite(3);
      if (pair.ratio() <= largest_ratio) {
        note_taking(pair, pairs);
        matches_[pair.new_index] = {Reason::Distance, pair.old_index, pair.distance, pair.length};
      } else if (Fraction{pair.distance - 1, pair.length} <= largest_ratio) {
        notes_.reach("ratio one edit past 0.6");
        if (pair.length > 64) notes_.reach("long pair one edit past 0.6");
      }
    }
  }

  /// PLAYGROUND-4
  [[nodiscard]] Matched result() const {
    Matched result{.matches = matches_};
    for (std::uint32_t index = 0; index < new_forms_.size(); ++index) {
      if (new_is_free(index)) {
        notes_.reach("reason new");
      } else {
        ++result.matched;
      }
      ++result.out_of;
    }
    for (std::uint32_t index = 0; index < old_forms_.size(); ++index) {
      if (old_is_free(index)) ++result.out_of;
    }
    return result;
  }

 private:
  [[nodiscard]] bool new_is_free(std::uint32_t index) const {
    return matches_[index].reason == Reason::New;
  }

  [[nodiscard]] bool old_is_free(std::uint32_t index) const {
    return std::none_of(matches_.begin(), matches_.end(), [&](const Pairing& pairing) {
      return pairing.reason != Reason::New && pairing.old_index == index;
    });
  }

  [[nodiscard]] bool is_free(const Pair& pair) const {
    return new_is_free(pair.new_index) && old_is_free(pair.old_index);
  }

  /// One pass of PLAYGROUND-2. True if it matched any.
  template <class Text>
  bool take_equal(const std::vector<Text>& olds, const std::vector<Text>& news) {
    bool any = false;
    for (std::uint32_t fresh = 0; fresh < news.size(); ++fresh) {
      for (std::uint32_t old = 0; old < olds.size(); ++old) {
        if (!new_is_free(fresh) || !old_is_free(old) || olds[old] != news[fresh]) continue;
        matches_[fresh] = {.reason = Reason::Content, .old_index = old};
        any = true;
        notes_.reach("reason content");
        if (std::count(olds.begin(), olds.end(), olds[old]) > 1) notes_.reach("duplicates");
      }
    }
    return any;
  }

  [[nodiscard]] std::vector<Pair> free_pairs() const {
    std::vector<Pair> pairs;
    for (std::uint32_t fresh = 0; fresh < new_forms_.size(); ++fresh) {
      for (std::uint32_t old = 0; old < old_forms_.size(); ++old) {
        if (!new_is_free(fresh) || !old_is_free(old)) continue;
        const std::u32string& from = old_forms_[old];
        const std::u32string& to = new_forms_[fresh];
        pairs.push_back({fresh, old, static_cast<std::uint32_t>(levenshtein(from, to)),
                         static_cast<std::uint32_t>(std::max(from.size(), to.size()))});
      }
    }
    return pairs;
  }

  void note_taking(const Pair& taken, const std::vector<Pair>& pairs) {
    notes_.reach("reason distance");
    if (taken.ratio() == largest_ratio) notes_.reach("ratio of 0.6");
    if (taken.length == 0) notes_.reach("distance of two empty texts");
    if (taken.length > 64) notes_.reach("distance past 64 code points");
    if (taken.length > 128) notes_.reach("distance past 128 code points");
    for (const Pair& rival : pairs) {
      const bool same_new = rival.new_index == taken.new_index;
      const bool same_old = rival.old_index == taken.old_index;
      if (same_new == same_old || !is_free(rival) || rival.ratio() > largest_ratio) continue;
      if (rival.ratio() == taken.ratio()) {
        notes_.reach(same_new ? "tie between old prompts" : "tie between new prompts");
      } else if (rival.new_index < taken.new_index) {
        notes_.reach("a later prompt is closer");
      }
    }
  }

  const Match& lists_;
  Notes& notes_;
  std::vector<std::u32string> old_forms_;
  std::vector<std::u32string> new_forms_;
  std::vector<Pairing> matches_;
};

}  // namespace

/// PLAYGROUND-4
Matched match(const Match& lists, Notes& notes) {
  notes.cite(1);
  notes.cite(4);
  Matcher matcher(lists, notes);
  if (lists.by != Match::By::Distance) matcher.by_content();
  if (lists.by != Match::By::Content) matcher.by_distance();
  return matcher.result();
}

}  // namespace plumbline::oracles::playground
