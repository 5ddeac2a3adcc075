// Any bytes as a saved table. Each row is accounted for once, and what was read survives a save.
#include <algorithm>
#include <set>

#include "lesson/host/table.h"
#include "plumbline/internal/text.h"
#include "support/fuzz.h"

using namespace plumbline;
using lesson::internal::Quotes;
using lesson::internal::Table;
using support::Campaign;

namespace {

std::string wrapped(std::string_view cell) {
  std::string doubled;
  for (const char c : cell) doubled.append(c == '"' ? 2 : 1, c);
  return ",\"" + doubled + '"';
}

void check_round_trip(const Table& table) {
  // The line goes first, since a file's name that starts with # would make a comment.
  std::string saved = "line,file,old,new\n";
  for (const auto& [row, file, edit] : table.entries) {
    saved += std::to_string(edit.line) + wrapped(file) + wrapped(edit.old_text) +
             wrapped(edit.new_text) + "\r\n";
  }
  const auto contents = [](const Table::Entry& entry) {
    return std::tie(entry.file, entry.edit.line, entry.edit.old_text, entry.edit.new_text);
  };
  const Table again = read_table(saved, Quotes::BySeparator);
  Campaign::require(std::ranges::equal(again.entries, table.entries, {}, contents, contents),
                    "the edits changed when they were saved and read again");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign("lesson", {"LESSON-11", "LESSON-12"});
  const auto text = text::decode(support::as_text(data, size));
  if (!text) return 0;
  const Table table = read_table(*text, static_cast<Quotes>(size % 3));
  std::multiset<std::size_t> rows;
  for (const auto& entry : table.entries) rows.insert(entry.row);
  for (const auto& comment : table.commented_out) rows.insert(comment.row);
  for (const auto& warning : table.warnings.listed) {
    rows.insert(warning.row);
    campaign.reach("a title");
  }
  for (const auto& bad : table.malformed.listed) rows.insert(bad.row);
  Campaign::require(std::ranges::adjacent_find(rows) == rows.end(), "a row was counted twice");
  if (!table.entries.empty()) campaign.reach("edits read");
  if (!rows.empty()) campaign.bear_on(11);
  if (!rows.empty() && text->contains('"')) campaign.bear_on(12);
  if (table.malformed.total() > 0) campaign.reach("malformed rows");
  check_round_trip(table);
  return 0;
}
