// Finds the few entries to compare a file with (PLAYGROUND-23 and PLAYGROUND-26).
#include "shortlist.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "../core/likeness.h"
#include "plumbline/internal/text.h"

namespace plumbline::playground {
namespace {

/// The smallest are kept, so two large texts that are alike keep much the same ones.
constexpr std::size_t most_features = 4096;

std::uint32_t digest(std::string_view piece) {
  return static_cast<std::uint32_t>(digest_of_bytes(piece));
}

Features tidied(Features features) {
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
  features.resize(std::min(features.size(), most_features));
  features.shrink_to_fit();
  return features;
}

/// Scripts with no spaces have characters of three bytes or more, and each counts as a word.
std::string_view take_piece(std::string_view& rest) {
  const auto is_space = [](unsigned char c) { return c <= ' '; };
  rest = {std::ranges::find_if_not(rest, is_space), rest.end()};
  if (rest.empty()) return {};
  const auto* end =
      std::ranges::find_if(rest, [&](unsigned char c) { return is_space(c) || c >= 0xE0; });
  const auto length = static_cast<std::size_t>(end - rest.begin());
  const std::string_view piece =
      rest.substr(0, length > 0 ? length : text::first_or_stray(rest).bytes);
  rest.remove_prefix(piece.size());
  return piece;
}

}  // namespace

Features features_of_path(std::string_view path) {
  Features features;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    const std::string_view name = path.substr(start, end - start);
    features.insert(features.end(),
                    {digest(name), digest(name.substr(0, name.find('.'))) + 1,
                     digest(path.substr(0, end)) + 2, digest(path.substr(start)) + 3});
  }
  return tidied(std::move(features));
}

Features features_of_texts(std::span<const std::string_view> texts, Features features) {
  for (std::string_view rest : texts) {
    std::uint32_t last = 0;
    std::uint32_t last_two = 0;
    for (std::string_view piece; !(piece = take_piece(rest)).empty();) {
      const std::uint32_t word = digest(piece);
      features.insert(features.end(), {word, (last_two * 31) + word + 1});
      last_two = (std::exchange(last, word) * 0x9E37'79B1U) + word;
    }
  }
  return tidied(std::move(features));
}

Shortlist::Shortlist(std::span<const Features> items) {
  std::size_t total = 0;
  for (const Features& features : items) total += features.size();
  shift_ -= std::min(static_cast<unsigned>(std::bit_width(total)), 24U);
  starts_.resize((UINT64_MAX >> shift_) + 3);
  const auto for_each_posting = [&](const auto& use) {
    for (std::size_t item = 0; item < items.size(); ++item) {
      for (const std::uint64_t feature : items[item]) use((feature << 32U) | item);
    }
  };
  // A counting sort into buckets, which leaves little for the sort of each.
  for_each_posting([&](std::uint64_t posting) { ++starts_[(posting >> shift_) + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  postings_.resize(total);
  for_each_posting(
      [&](std::uint64_t posting) { postings_[starts_[(posting >> shift_) + 1]++] = posting; });
  for (std::size_t bucket = 0; bucket + 2 < starts_.size(); ++bucket) {
    const auto part =
        std::span(postings_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    if (!std::ranges::is_sorted(part)) std::ranges::sort(part);
  }
}

std::vector<std::size_t> Shortlist::nearest(const Features& features, std::size_t count,
                                            double where) const {
  using Holders = std::span<const std::uint64_t>;
  std::vector<Holders> shared;
  for (const std::uint64_t feature : features) {
    const std::size_t bucket = (feature << 32U) >> shift_;
    const Holders holders = std::ranges::equal_range(
        std::span(postings_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]),
        feature, {}, [](std::uint64_t posting) { return posting >> 32U; });
    if (!holders.empty()) shared.push_back(holders);
  }
  std::ranges::sort(shared, {},
                    [](Holders holders) { return std::pair(holders.size(), holders[0]); });

  std::map<std::size_t, double> likeness;
  std::size_t looks_left = 32 * count;
  for (const Holders holders : shared) {
    const std::size_t looks = std::min(holders.size(), looks_left);
    // What is too common to look through says little, so only a few of its holders are taken.
    const std::size_t taken = looks == holders.size() ? looks : std::min(looks, count);
    const auto middle = static_cast<std::size_t>(where * static_cast<double>(holders.size()));
    const std::size_t first =
        std::min(middle - std::min(middle, taken / 2), holders.size() - taken);
    for (const std::uint64_t posting : holders.subspan(first, taken)) {
      likeness[posting & UINT32_MAX] += 1 / static_cast<double>(holders.size());
    }
    looks_left -= looks;
  }
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(likeness.size());
  for (const auto& [item, alike] : likeness) ranked.emplace_back(-alike, item);
  std::ranges::sort(ranked);
  std::vector<std::size_t> best;
  for (const auto& [unlike, item] : std::span(ranked).first(std::min(count, ranked.size()))) {
    best.push_back(item);
  }
  return best;
}

}  // namespace plumbline::playground
