// The pairs within a low cut-off are found first, since that is cheap, and after a light edit they
// settle everything. At each cut-off a bound from the texts' lengths and letter pairs rules most
// pairs out, and the rest get the banded distance of distance.h (PLAYGROUND-22).
#include "near_pairs.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "distance.h"
#include "plumbline/internal/text.h"

namespace plumbline::playground::internal {
namespace {

/// A normal form.
struct Text {
  std::vector<std::uint32_t> symbols;
  /// How often each pair of neighbours occurs, hashed. Sharing or filling a counter only weakens
  /// the bound below.
  std::array<std::uint8_t, 1024> pairs{};
};

class Alphabet {
 public:
  [[nodiscard]] std::size_t size() const { return ascii + others_.size(); }

  std::vector<Text> spell(Contents contents) {
    std::vector<Text> texts(contents.size());
    for (std::size_t i = 0; i < contents.size(); ++i) {
      const std::string normal = normal_form(contents[i]);
      auto& [symbols, pairs] = texts[i];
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

/// PLAYGROUND-22 and PLAYGROUND-28
std::vector<Pair> pairs_within(Ratio ratio, std::span<const Text> olds, std::span<const Text> news,
                               std::size_t alphabet,
                               const std::function<bool(std::size_t, std::size_t)>& is_free,
                               std::int64_t& work) {
  std::vector<Pair> pairs;
  for (std::size_t n = 0; n < news.size(); ++n) {
    std::optional<Pattern> pattern;
    for (std::size_t o = 0; o < olds.size() && work >= 0; ++o) {
      if (!is_free(o, n)) continue;
      work -= 32;  // For the bound.
      const std::size_t length = std::max(news[n].symbols.size(), olds[o].symbols.size());
      const std::size_t cut_off = length * ratio.distance / ratio.length;
      if (!may_be_within(olds[o], news[n], cut_off)) continue;
      if (!pattern) pattern.emplace(news[n].symbols, alphabet);
      if (const auto distance = pattern->distance_to(olds[o].symbols, cut_off)) {
        pairs.push_back({n, {Match::Reason::Distance, o, *distance, length}});
      }
      work -= pattern->take_work();
    }
  }
  return pairs;
}

}  // namespace

/// PLAYGROUND-22
void find_near_pairs(Contents old_prompts, Contents new_prompts, Ratio furthest,
                     const std::function<bool(std::size_t, std::size_t)>& is_free,
                     const std::function<void(std::vector<Pair>)>& take, std::int64_t& work) {
  if (old_prompts.empty() || new_prompts.empty()) return;
  Alphabet alphabet;
  const std::vector<Text> olds = alphabet.spell(old_prompts);
  const std::vector<Text> news = alphabet.spell(new_prompts);
  for (const Ratio ratio : {Ratio{1, 32}, Ratio{1, 8}, furthest}) {
    take(pairs_within(ratio, olds, news, alphabet.size(), is_free, work));
  }
}

}  // namespace plumbline::playground::internal
