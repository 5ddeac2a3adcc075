// Internal. A table of edits, as people save it from a spreadsheet (LESSON-11).
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lesson/host/rows.h"
#include "plumbline/lesson/lesson.h"

namespace plumbline::lesson::internal {

struct Table {
  struct Entry {
    std::size_t row = 0;
    std::string file;
    Edit edit;
  };
  struct Malformed {
    std::size_t row = 0;
    std::string why;
  };

  std::vector<Entry> entries;
  std::vector<Malformed> malformed;
  /// Rows that were taken for a title with no header to bear that out.
  std::vector<std::size_t> doubtful_titles;
};

/// `text` is UTF-8 with no BOM. Every row is accounted for, so this cannot fail as a whole.
[[nodiscard]] Table read_table(std::string_view text, Quotes quotes);

}  // namespace plumbline::lesson::internal
