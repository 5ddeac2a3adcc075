#include <algorithm>

#include <xxhash.h>

#include "checkpoint/host/durable.h"

namespace plumbline::host {

Digest digest_of(const flow::Listing& listing, const flow::Memory& start) {
  // Each list and text is preceded by its size, so no two programs are spelt alike.
  std::string spelt;
  const auto add_number = [&](auto number) { spelt += std::to_string(number) + ' '; };
  const auto add_texts = [&](const std::vector<std::string>& texts) {
    add_number(texts.size());
    for (const std::string& text : texts) spelt += std::to_string(text.size()) + ' ' + text;
  };
  add_texts(listing.labels);
  for (const flow::Body& body : listing.program) {
    add_number(body.size());
    for (const flow::Call& call : body) {
      add_number(std::to_underlying(call.opcode));
      add_number(call.index());
    }
  }
  add_number(listing.constants.size());
  std::ranges::for_each(listing.constants, add_number);
  add_texts(listing.texts);
  add_texts(listing.variables);
  std::ranges::for_each(start.variables, add_number);

  XXH128_canonical_t canonical{};
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(spelt.data(), spelt.size()));
  return std::to_array(canonical.digest);
}

}  // namespace plumbline::host
