// The listing parser on any bytes. A mistake has a place in the text, and a program survives being
// written out as numbers and read again.
#include <algorithm>

#include "plumbline/flow/builtin.h"
#include "plumbline/flow/listing.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"

using namespace plumbline;
using support::Campaign;

namespace {

constexpr flow::Vocabulary vocabulary =
    flow::MaskDialect::vocabulary
        .with({{flow::Opcode{0xA0}, "say", 0, false, 0, flow::Immediate::Text}})
        .value();

void check_location(flow::Location at, std::string_view text) {
  const auto line_ends = std::ranges::count_if(text, [](char c) { return c == '\n' || c == '\r'; });
  Campaign::require(at.line >= 1 && at.line <= line_ends + 1, "a line is outside the text");
  Campaign::require(at.column >= 1 && at.column <= text.size() + 1, "a column is outside the text");
}

std::string as_numbers(const flow::Listing& listing) {
  std::string text;
  for (std::size_t body = 0; body < listing.program.size(); ++body) {
    text += "\n" + listing.labels.at(body) + ":";
    for (const flow::Call& call : listing.program[body]) {
      text += "\n" + std::to_string(std::to_underlying(call.opcode));
      for (const std::uint8_t immediate : call.immediates) text += " " + std::to_string(immediate);
    }
  }
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("flow", {"FLOW-23", "FLOW-24"});
  const std::string_view source = support::as_text(data, size);
  const auto listing = flow::parse_listing(source, vocabulary);
  campaign.reach(listing ? "parsed" : name(listing.error().code));
  campaign.bear_on(listing ? 23 : 24);
  if (!listing) {
    const flow::ListingError& error = listing.error();
    Campaign::require(error.code == Code::Syntax || error.code == Code::Limit, "the code is wrong");
    Campaign::require(!error.message.empty() && text::printable(error.message) == error.message,
                      "the message is not fit to print");
    check_location(error.at, source);
    return 0;
  }
  Campaign::require(text::valid_length(source) == size, "invalid UTF-8 was accepted");
  for (std::size_t body = 0; body < listing->program.size(); ++body) {
    const auto& locations = listing->locations.at(body);
    Campaign::require(locations.size() == listing->program[body].size(), "a call has no location");
    for (const flow::Location at : locations) check_location(at, source);
  }
  const auto again = flow::parse_listing(as_numbers(*listing), vocabulary);
  Campaign::require(again && again->program == listing->program, "it does not read back");
  return 0;
}
