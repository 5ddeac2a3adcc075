// The pieces of a report in Markdown.
#pragma once

#include <string>
#include <string_view>

#include "plumbcheck/report/tables.h"

namespace plumbline::evidence {

/// For the middle of a line or a table's cell.
[[nodiscard]] std::string as_markdown(std::string_view raw, std::string_view line_break = " ");

/// Nothing if the table has no rows.
[[nodiscard]] std::string markdown_section(const Table& table);

}  // namespace plumbline::evidence
