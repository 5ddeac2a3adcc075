// Any bytes from a server. How they are cut into pieces makes no difference to what is read.
#include "language/host/frames.h"
#include "support/fuzz.h"

using namespace plumbline;
using support::Campaign;

namespace {

/// The bodies, and the code of the error that ended them, if one did.
std::pair<std::vector<std::string>, std::string_view> read(std::string_view bytes,
                                                           std::size_t piece) {
  lsp::FrameReader reader;
  std::vector<std::string> bodies;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    reader.add(bytes.substr(at, piece));
    auto body = reader.next();
    for (; body && *body; body = reader.next()) bodies.push_back(**body);
    if (!body) return {bodies, name(body.error().code)};
  }
  return {bodies, {}};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("language", {"LANGUAGE-15"});
  const std::string_view bytes = support::as_text(data, size);
  const auto whole = read(bytes, size);
  Campaign::require(read(bytes, 1 + (size % 7)) == whole, "the pieces made a difference");
  std::string again;
  for (const std::string& body : whole.first) again += lsp::frame(body);
  Campaign::require(read(again, again.size()).first == whole.first,
                    "a body did not survive framing");
  if (!whole.first.empty()) campaign.reach("a body");
  if (!whole.second.empty()) campaign.reach(whole.second);
  return 0;
}
