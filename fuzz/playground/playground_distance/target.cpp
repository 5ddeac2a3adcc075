// Any two texts: the banded, bit-parallel distance against the textbook table, at the cut-offs
// where its answer changes. The texts are split by the first 0xFF.
#include "playground/distance.h"
#include "playground/fast/distance.h"
#include "support/fuzz.h"

using namespace plumbline;
using support::Campaign;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("playground", {"PLAYGROUND-3"});
  if (size > 700) return -1;  // Several words are enough, and the table is quadratic.
  const std::uint8_t* middle = std::find(data, data + size, 0xFF);
  const std::vector<std::uint32_t> a(data, middle);
  const std::vector<std::uint32_t> b(std::min(middle + 1, data + size), data + size);
  const std::size_t distance = oracles::playground::levenshtein(std::u32string(a.begin(), a.end()),
                                                                std::u32string(b.begin(), b.end()));
  if (a.size() > 128 && b.size() > 128) {
    campaign.reach(distance > 64 ? "long and far" : "long and near");
  }

  const playground::internal::Pattern pattern(a, 256);
  for (const std::size_t cut_off :
       {std::size_t{0}, distance / 2, distance - 1, distance, distance + 63, SIZE_MAX}) {
    Campaign::require(pattern.distance_to(b, cut_off) ==
                          (distance <= cut_off ? std::optional(distance) : std::nullopt),
                      "the distance differs from the table's");
  }
  return 0;
}
