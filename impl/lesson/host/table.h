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
  FirstFew<Remark> malformed;
  /// Rows that were read, or skipped, in a way that their author may not have meant.
  FirstFew<Remark> warnings;
  /// Whether quotes were kept as text only because the table has tabs.
  bool quotes_were_guessed = false;
};

/// `text` is UTF-8 with no BOM. Every row is accounted for, so this cannot fail as a whole.
[[nodiscard]] Table read_table(std::string_view text, Quotes quotes);

}  // namespace plumbline::lesson::internal
