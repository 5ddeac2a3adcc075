#include "lesson/host/rows.h"

#include <algorithm>

#include "lesson/core/lines.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

/// As many as a spreadsheet has. Without a limit, each byte of a row could cost a whole string.
constexpr std::size_t max_cells = 16'384;

/// Takes a quoted cell off the front of `text`, which starts with a quote. Nothing if it never
/// ends (LESSON-12).
std::optional<std::string> take_quoted(std::string_view& text) {
  std::string cell;
  for (std::size_t start = 1, quote = 0; (quote = text.find('"', start)) != std::string_view::npos;
       start = quote + 2) {
    cell += text.substr(start, quote - start);
    if (!text.substr(quote).starts_with("\"\"")) {
      text.remove_prefix(quote + 1);
      return cell;
    }
    cell += '"';
  }
  return std::nullopt;
}

/// The cell starts with a quote.
bool is_as_a_spreadsheet_writes(std::string_view cell) {
  const auto inside = take_quoted(cell);
  return inside && cell.empty() && inside->contains('"');
}

}  // namespace

std::size_t Row::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

std::string_view RowReader::take_plain() {
  const auto ends = [&](char c) { return c == separator_ || c == '\n' || c == '\r'; };
  const std::string_view cell(rest_.begin(), std::ranges::find_if(rest_, ends));
  rest_.remove_prefix(cell.size());
  return trim(cell);
}

/// LESSON-12
std::string RowReader::take_cell(Row& row) {
  const std::string_view start = rest_;
  const std::string_view plain = take_plain();
  if (quotes_ == Quotes::Literal || !plain.starts_with('"')) return std::string(plain);
  if (quotes_ == Quotes::BySeparator && separator_ == '\t') {
    if (is_as_a_spreadsheet_writes(plain)) {
      row.problem = "the quotes in " + text::quote(plain) +
                    " may be the text's or a spreadsheet's; choose with --quotes literal or "
                    "--quotes spreadsheet";
    }
    return std::string(plain);
  }
  const std::string_view after_plain = rest_;
  rest_ = start.substr(start.find('"'));
  const auto quoted = take_quoted(rest_);
  if (quoted && take_plain().empty()) return std::string(trim(*quoted));
  // Going on from here, rather than from a quote in some later row, keeps the rows' numbers right.
  rest_ = after_plain;
  row.problem = "the quote that starts " + text::quote(plain) +
                " is not closed at the cell's end; double a quote inside quotes, or use --quotes "
                "literal";
  return std::string(plain);
}

void RowReader::take_cells(Row& row) {
  while (true) {
    std::string cell = take_cell(row);
    if (row.cells.size() < max_cells) {
      row.cells.push_back(std::move(cell));
    } else {
      row.problem = "it has over 16384 cells";
    }
    if (!rest_.starts_with(separator_)) return;
    rest_.remove_prefix(1);
  }
}

Row RowReader::take_row() {
  Row row{.number = ++rows_, .starts_with_a_quote = rest_.starts_with('"')};
  if (RowReader(*this).take_plain().starts_with('#')) {
    // A comment that was typed may hold a stray quote, which must not reach the next row.
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    RowReader(line, separator_, quotes_).take_cells(row);
    rest_.remove_prefix(line.size());
  } else {
    take_cells(row);
  }
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  return row;
}

std::optional<Row> RowReader::next() {
  while (!rest_.empty()) {
    Row row = take_row();
    if (row.filled() > 0 || !row.problem.empty()) return row;
  }
  return std::nullopt;
}

}  // namespace plumbline::lesson::internal
