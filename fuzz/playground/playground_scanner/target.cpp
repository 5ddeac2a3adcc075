// Any bytes as source, in each language. What is found is in order, lies between quotes, and only
// moves down when a blank line is put above it.
#include <algorithm>

#include "playground/host/scanner.h"
#include "playground/host/syntax.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"

using namespace plumbline;
using support::Campaign;

namespace {

void check(const host::Literal& literal, std::string_view source) {
  Campaign::require(literal.start + 2 <= literal.end && literal.end <= source.size(),
                    "a span is outside the source");
  // A join's parts need not be literals.
  const std::string_view span = source.substr(literal.start, literal.end - literal.start);
  if (!span.contains('+') && !span.contains("join")) {
    Campaign::require(literal.content.size() + 2 <= span.size(),
                      "a span cannot hold its content and quotes");
    Campaign::require(std::string_view("'\"`").contains(span.back()),
                      "a span does not end in a quote");
  }
  Campaign::require(text::is_valid(literal.content), "content was cut inside a character");
  std::size_t breaks = 0;
  for (std::size_t at = 0; at < literal.start; ++at) {
    if (source[at] == '\n' || (source[at] == '\r' && source[at + 1] != '\n')) ++breaks;
  }
  Campaign::require(literal.line == breaks + 1, "a wrong line");
}

bool is_broken(const char* path, std::string_view source) {
  using namespace host::syntax;
  const auto tree = parse(grammar_for(path), source, Deadline::max());
  return !tree || ts_node_has_error(ts_tree_root_node(tree->get()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("playground", {"PLAYGROUND-16", "PLAYGROUND-17", "PLAYGROUND-24"});
  const std::string_view source = support::as_text(data, size);
  for (const char* path : {"a.py", "a.jsx", "a.ts"}) {
    const auto found = host::find_prompts(path, source);
    if (!found) campaign.reach(name(found.error().code));
    if (!found || found->empty()) continue;
    campaign.reach(path);
    for (const host::Literal& literal : *found) check(literal, source);
    Campaign::require(std::ranges::is_sorted(*found, {}, &host::Literal::start), "out of order");
    // A BOM or a #! means something only at the very start.
    if (source.starts_with(text::utf8_bom) || source.starts_with("#!")) continue;
    const auto lower = host::find_prompts(path, "\n" + std::string(source));
    // How far an error reaches is the parser's guess, which depends on where it is. So a broken
    // source may be skipped, but must not give other prompts.
    if (!lower && lower.error().code == Code::Syntax && is_broken(path, source)) continue;
    Campaign::require(lower && std::ranges::equal(*lower, *found, {}, &host::Literal::content,
                                                  &host::Literal::content),
                      "a blank line made a difference");
  }
  return 0;
}
