// Any text: the sparse line index against converting the whole of it to UTF-16.
#include <map>

#include "language/fast/line_index.h"
#include "language/positions.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"

using namespace plumbline;
using language::Position;
using support::Campaign;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("language", {"LANGUAGE-4"});
  std::string_view text = support::as_text(data, size);
  Campaign::require(text::is_valid(text) == oracles::language::is_utf8(text),
                    "they disagree on what is UTF-8");
  text = text.substr(0, text::valid_length(text));
  if (text::count_utf16_units(text) > text::count_characters(text)) {
    campaign.reach("a surrogate pair");
  }

  const language::internal::LineIndex index(text);
  std::map<std::uint32_t, std::uint32_t> next_column;
  for (const auto& [at, offset] : oracles::language::places_in(text)) {
    Campaign::require(index.offset({at.line, at.column}) == language::ByteOffset{offset},
                      "a wrong offset");
    const std::uint32_t skipped = std::exchange(next_column[at.line], at.column + 1);
    Campaign::require(skipped == at.column || !index.offset({at.line, skipped}),
                      "half a pair was accepted");
  }
  for (const auto& [line, past] : next_column) {
    Campaign::require(index.line_end(line) == Position{line, past - 1}, "a wrong end of line");
    Campaign::require(!index.offset({line, past}) && !index.offset({line, UINT32_MAX}),
                      "a column past its line was accepted");
  }
  const auto lines = static_cast<std::uint32_t>(next_column.size());
  Campaign::require(!index.offset({lines, 0}) && !index.line_end(lines), "a line too many");
  return 0;
}
