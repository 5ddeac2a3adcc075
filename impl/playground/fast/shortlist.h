// Internal. Picks the few entries worth comparing with a file, so that pairing is not quadratic
// (PLAYGROUND-23).
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace plumbline::playground {

/// Digests of the small pieces of something, in order, each once.
using Features = std::vector<std::uint32_t>;

/// Its names, and each run of them from either end.
[[nodiscard]] Features features_of_path(std::string_view path);

/// Their words and their runs of three words, besides the features that there are already.
[[nodiscard]] Features features_of_texts(std::span<const std::string_view> texts,
                                         Features features = {});

class Shortlist {
 public:
  /// Items are numbered by their place here.
  explicit Shortlist(std::span<const Features> items);

  /// Up to `count` items that share the rarest features with these. Among many that are equally
  /// alike it picks those about `where`, from 0 to 1, so that askers in order get different ones.
  [[nodiscard]] std::vector<std::size_t> nearest(const Features& features, std::size_t count,
                                                 double where) const;

 private:
  /// Each is a feature in the high half and an item in the low, in order.
  std::vector<std::uint64_t> postings_;
  /// Where each bucket of features starts, by their top bits.
  std::vector<std::size_t> starts_;
  unsigned shift_ = 63;
};

}  // namespace plumbline::playground
