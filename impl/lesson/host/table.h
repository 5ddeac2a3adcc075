// Internal. A table of edits, as people save it from a spreadsheet (LESSON-11).
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/first_few.h"
#include "lesson/host/rows.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson::internal {

struct Table {
  struct Entry {
    std::size_t row = 0;
    std::string file;
    Edit edit;
  };
  struct Remark {
    std::size_t row = 0;
    std::string why;
  };

  std::vector<Entry> entries;
  /// Comments that would be edits, were there a file whose name starts with "# ".
  std::vector<Entry> commented_out;
  FirstFew<Remark> malformed;
  /// Rows that were taken for titles, in a table with no header.
  FirstFew<Remark> warnings;
  /// Whether quotes were kept as text only because the table has tabs.
  bool quotes_were_guessed = false;
};

/// What to do with a row that may not say what its author meant (LESSON-20).
enum class IfSuspect : std::uint8_t { Refuse, TakeAsWritten };

/// `text` is UTF-8 with no BOM. Every row is accounted for, so this cannot fail as a whole.
[[nodiscard]] Table read_table(std::string_view text, Quotes quotes,
                               IfSuspect if_suspect = IfSuspect::Refuse);

}  // namespace plumbline::lesson::internal
