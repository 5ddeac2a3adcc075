#include "likeness.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace plumbline::playground {
namespace {

constexpr std::size_t most_lines = 256;

}  // namespace

/// FNV-1a, which needs no library.
std::uint64_t digest_of_bytes(std::string_view bytes) {
  std::uint64_t digest = 0xCBF2'9CE4'8422'2325;
  for (const char byte : bytes) {
    digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
  }
  // Lines that differ only at their ends would otherwise lie together, and bias a sketch.
  digest = (digest ^ (digest >> 32U)) * 0x9E37'79B9'7F4A'7C15U;
  return digest ^ (digest >> 32U);
}

/// PLAYGROUND-26
Sketch sketch_of(std::string_view source) {
  std::set<std::uint32_t> smallest;
  while (true) {
    source.remove_prefix(std::min(source.find_first_not_of(" \t\r\n"), source.size()));
    if (source.empty()) return {smallest.begin(), smallest.end()};
    const std::string_view line = source.substr(0, source.find_first_of("\r\n"));
    source.remove_prefix(line.size());
    smallest.insert(static_cast<std::uint32_t>(
        digest_of_bytes(line.substr(0, line.find_last_not_of(" \t") + 1))));
    if (smallest.size() > most_lines) smallest.erase(std::prev(smallest.end()));
  }
}

/// PLAYGROUND-26
Score likeness_of(const Sketch& one, const Sketch& other) {
  // Above the end of a full sketch, nothing is known of its source.
  std::uint32_t known = UINT32_MAX;
  for (const Sketch* each : {&one, &other}) {
    if (each->size() == most_lines) known = std::min(known, each->back());
  }
  const std::span a(one.begin(), std::ranges::upper_bound(one, known));
  const std::span b(other.begin(), std::ranges::upper_bound(other, known));
  Sketch shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return {shared.size(), std::max({a.size(), b.size(), std::size_t{1}})};
}

}  // namespace plumbline::playground
