// Matching by distance (PLAYGROUND-3 and 22).
//
// Pairs are taken from the nearest up, so those within a low cut-off can be settled before any
// further pair is measured. A low cut-off is cheap, and after a light edit it settles everything.
#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

#include "plumbline/internal/text.h"
#include "plumbline/playground/internal/distance.h"
#include "plumbline/playground/match.h"

namespace plumbline::playground {
namespace {

/// Ratios, as numerator and denominator. The last is the rule's own.
constexpr std::array<std::array<std::size_t, 2>, 3> cut_offs = {{{1, 32}, {1, 8}, {3, 5}}};

/// A normal form.
struct Text {
  std::vector<std::uint32_t> symbols;
  /// How often each pair of neighbours occurs, hashed. Sharing or filling a counter only weakens
  /// the bound below.
  std::array<std::uint8_t, 1024> pairs{};
  bool is_free = true;
};

class Alphabet {
 public:
  [[nodiscard]] std::size_t size() const { return ascii + others_.size(); }

  std::vector<Text> spell(Contents contents) {
    std::vector<Text> texts(contents.size());
    for (std::size_t i = 0; i < contents.size(); ++i) {
      const std::string normal = normal_form(contents[i]);
      auto& [symbols, pairs, is_free] = texts[i];
      symbols.reserve(normal.size());
      for (std::string_view rest = normal; !rest.empty();) symbols.push_back(take_symbol(rest));
      for (std::size_t at = 1; at < symbols.size(); ++at) {
        std::uint8_t& count = pairs[((symbols[at - 1] * 37) + symbols[at]) % pairs.size()];
        if (count < UINT8_MAX) ++count;
      }
    }
    return texts;
  }

 private:
  static constexpr std::uint32_t ascii = 128;

  std::uint32_t take_symbol(std::string_view& rest) {
    const auto [character, bytes] = text::first_or_stray(rest);
    rest.remove_prefix(bytes);
    if (character < ascii) return character;
    return others_.try_emplace(character, static_cast<std::uint32_t>(size())).first->second;
  }

  std::unordered_map<char32_t, std::uint32_t> others_;
};

/// An edit changes the length by at most 1, and takes away at most two pairs and adds at most two.
bool may_be_within(const Text& a, const Text& b, std::size_t cut_off) {
  const auto [shorter, longer] = std::ranges::minmax({a.symbols.size(), b.symbols.size()});
  if (longer - shorter > cut_off) return false;
  int unshared = 0;
  for (std::size_t i = 0; i < a.pairs.size(); ++i) unshared += std::abs(a.pairs[i] - b.pairs[i]);
  return static_cast<std::size_t>(unshared) <= 4 * cut_off;
}

struct Pair {
  std::size_t new_index;
  Match match;

  bool operator<(const Pair& other) const {
    // Two empty texts have the ratio 0 / 1.
    const auto key = [](const Pair& a, const Pair& b) {
      return std::tuple(a.match.distance * std::max<std::size_t>(b.match.length, 1), a.new_index,
                        a.match.old_index);
    };
    return key(*this, other) < key(other, *this);
  }
};

std::vector<Pair> free_pairs_within(std::array<std::size_t, 2> ratio, std::span<const Text> olds,
                                    std::span<const Text> news, std::size_t alphabet) {
  std::vector<Pair> pairs;
  for (std::size_t n = 0; n < news.size(); ++n) {
    std::optional<internal::Pattern> pattern;
    for (std::size_t o = 0; news[n].is_free && o < olds.size(); ++o) {
      const std::size_t length = std::max(news[n].symbols.size(), olds[o].symbols.size());
      const std::size_t cut_off = length * ratio[0] / ratio[1];
      if (!olds[o].is_free || !may_be_within(olds[o], news[n], cut_off)) continue;
      if (!pattern) pattern.emplace(news[n].symbols, alphabet);
      if (const auto distance = pattern->distance_to(olds[o].symbols, cut_off)) {
        pairs.push_back({n, {Match::Reason::Distance, o, *distance, length}});
      }
    }
  }
  return pairs;
}

}  // namespace

Matches match_by_distance(Contents old_prompts, Contents new_prompts) {
  Matches matches(new_prompts.size());
  if (old_prompts.empty() || new_prompts.empty()) return matches;
  Alphabet alphabet;
  std::vector<Text> olds = alphabet.spell(old_prompts);
  std::vector<Text> news = alphabet.spell(new_prompts);
  for (const auto& ratio : cut_offs) {
    std::vector<Pair> pairs = free_pairs_within(ratio, olds, news, alphabet.size());
    std::sort(pairs.begin(), pairs.end());
    for (const auto& [new_index, match] : pairs) {
      if (!news[new_index].is_free || !olds[match.old_index].is_free) continue;
      news[new_index].is_free = olds[match.old_index].is_free = false;
      matches[new_index] = match;
    }
  }
  return matches;
}

}  // namespace plumbline::playground
