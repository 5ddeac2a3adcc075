// A comment is suspect (LESSON-20) if it could be an edit and has no space after its #; if it is a
// valid edit, and the header does not put the file's column first; or if it starts with an error
// value that has /, ! or ?, or that has two more cells after it.
#include "lesson/host/table.h"

#include <algorithm>
#include <array>

#include "lesson/core/lines.h"
#include "lesson/host/spreadsheet_damage.h"
#include "plumbline/internal/text.h"

namespace plumbline::lesson::internal {
namespace {

enum Column : std::uint8_t { File, Line, Old, New };

struct Layout {
  /// Which cell holds each `Column`.
  std::array<std::size_t, 4> cell_of = {0, 1, 2, 3};
  /// The header's cells, if there is one.
  std::vector<std::string> headings{};

  [[nodiscard]] bool expects(std::size_t cell) const {
    return headings.empty() ? cell < cell_of.size()
                            : cell < headings.size() && !headings[cell].empty();
  }
};

std::optional<Column> column_named(std::string_view heading) {
  std::string letters = text::ascii_lower(heading);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  if (letters == "file" || letters == "filename" || letters == "path") return File;
  if (letters == "line" || letters == "linenumber" || letters == "lineno") return Line;
  if (letters == "old" || letters == "oldtext" || letters == "oldoption") return Old;
  if (letters == "new" || letters == "newtext" || letters == "newoption") return New;
  return std::nullopt;
}

std::optional<Layout> as_header(const Row& row) {
  if (row.is_comment() && row.cells[0] != "#") return std::nullopt;  // Alone, it heads row numbers.
  Layout layout;
  std::array<int, 4> times{};
  for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
    if (const auto column = column_named(row.cells[cell])) {
      layout.cell_of[*column] = cell;
      ++times[*column];
    }
  }
  if (times != std::array{1, 1, 1, 1}) return std::nullopt;
  layout.headings = row.cells;
  return layout;
}

/// A spreadsheet may format a whole number as 3.0, or as 3,00. But 3.000 may be three thousand.
std::optional<std::uint64_t> line_in(std::string_view cell) {
  const std::size_t point = cell.find_first_of(".,");
  const std::string_view fraction = point == std::string_view::npos ? "0" : cell.substr(point + 1);
  if (text::to_count(fraction) != 0 || fraction.size() == 3) return std::nullopt;
  return text::to_count(cell.substr(0, point));
}

/// Whether a number follows a file's name, whatever is between, as in "unit/1.lesson 3 old new".
bool looks_like_an_edit(std::string_view text) {
  constexpr std::string_view gaps = " \t\r\n,;|:";
  bool after_a_name = false;
  for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
    if (after_a_name && line_in(word)) return true;
    const std::size_t dot = word.rfind('.');
    after_a_name = dot < word.size() - 1 && !text::to_count(word.substr(dot + 1));
    at += word.size();
  }
  return false;
}

bool swallows_a_row(std::string_view cell) {
  const std::size_t line_break = cell.find_first_of("\r\n");
  return line_break != std::string_view::npos && looks_like_an_edit(cell.substr(line_break));
}

std::string bad_line(const std::string& cell) {
  std::string why = "the line " + text::quote(cell) + " is not a plain whole number";
  if (column_named(cell) == Line) {
    return why + "; one header may name file, line, old and new, once each";
  }
  if (cell.starts_with('"')) return why + "; try --quotes spreadsheet";
  const std::string damage = suspected_damage(cell, false);
  return damage.empty() ? why : why + "; " + damage;
}

/// LESSON-11
std::expected<Table::Entry, std::string> as_entry(const Row& row, const Layout& layout) {
  if (!row.problem.empty()) return std::unexpected(row.problem);
  if (std::ranges::any_of(row.cells, swallows_a_row)) {
    return std::unexpected("a quoted cell runs on into what looks like another row");
  }
  if (row.cells.size() <= std::ranges::max(layout.cell_of)) {
    return std::unexpected("expected a file, a line, the old text and the new, but it ends after " +
                           text::quote(row.cells.back()));
  }
  for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
    if (layout.expects(cell) || row.cells[cell].empty()) continue;
    return std::unexpected(
        "it has an extra cell, " + text::quote(row.cells[cell]) +
        "; quote a text that holds the separator, or name the column in a header");
  }
  const auto cell = [&](Column column) -> auto& { return row.cells[layout.cell_of[column]]; };
  if (cell(File).empty()) return std::unexpected("it names no file");
  const auto line = line_in(cell(Line));
  if (!line) return std::unexpected(bad_line(cell(Line)));
  if (has_control_character(cell(New))) {
    return std::unexpected("the new text " + text::quote(cell(New)) + " has a control character");
  }
  return Table::Entry{row.number, cell(File), {*line, cell(Old), cell(New)}};
}

/// Where a table proper starts: its first row that is a header or an edit.
struct Start {
  char separator = '\t';
  std::size_t row = SIZE_MAX;
  std::size_t bytes_left = 0;
  std::optional<Layout> header{};
  bool is_quoted = false;
};

std::optional<Start> start_with(char separator, std::string_view text, Quotes quotes) {
  RowReader reader(text, separator, quotes);
  while (const auto row = reader.next()) {
    auto header = as_header(*row);
    if (header || (!row->is_comment() && row->cells.size() >= 4 && row->filled() >= 3 &&
                   line_in(row->cells[Line]))) {
      return Start{separator, row->number, reader.bytes_left(), std::move(header),
                   row->starts_with_a_quote};
    }
  }
  return std::nullopt;
}

/// LESSON-11
Start find_start(std::string_view text, Quotes quotes) {
  std::optional<Start> best;
  for (const char separator : {'\t', ';', ','}) {
    if (!text.contains(separator)) continue;
    // A rival must be found before the best so far ends, so there is no need to read on.
    const auto part = text.substr(0, text.size() - (best ? best->bytes_left : 0));
    auto start = start_with(separator, part, quotes);
    if (start) start->bytes_left += text.size() - part.size();
    if (start && (!best || start->row < best->row)) best = std::move(start);
  }
  if (best) return *best;
  // Every row is malformed. The likeliest separator gives the most useful reasons.
  const std::size_t first = text.contains('\t') ? text.find('\t') : text.find_first_of(";,");
  return {first == std::string_view::npos ? '\t' : text[first]};
}

/// Whether a row that is no valid edit may have been meant for one (LESSON-11).
bool may_be_a_broken_edit(const Row& row) {
  std::string joined;
  for (const std::string& cell : row.cells) joined.append(cell) += ' ';
  const std::string_view words = trim(joined);
  return looks_like_an_edit(words) ||
         text::ascii_lower(words.substr(0, words.find_first_of(" \t,;|:"))).ends_with(".lesson");
}

/// Why a row that starts with # cannot safely be skipped, or empty (LESSON-20).
std::string doubt_about_comment(const Row& row, bool is_an_edit, const Layout& layout) {
  const std::string& first = row.cells[0];
  if (is_an_edit && layout.cell_of[File] != 0) {
    return "it starts with #, so it may be a comment or an edit; put the file's column first, or "
           "if it is an edit use --as-written";
  }
  if (is_error_value(first) &&
      (row.filled() >= 3 || first.find_first_of("/!?") != std::string::npos)) {
    return suspected_damage(first, false) +
           "; mend it, or if it is a comment put a space after the #";
  }
  if (first == "#" || first.starts_with("# ")) return "";
  if (!is_an_edit && !may_be_a_broken_edit(row)) return "";
  return "it starts with #, but may be an edit; if it is, put ./ before the file's name, and if it "
         "is a comment put a space after the #";
}

/// LESSON-20
void add_entry(Table::Entry entry, IfSuspect if_suspect, Table& table) {
  const std::string damage = suspected_damage(entry.edit.new_text, table.quotes_were_guessed);
  if (damage.empty() || if_suspect == IfSuspect::TakeAsWritten) {
    table.entries.push_back(std::move(entry));
  } else {
    table.malformed.add({entry.row, "the new text " + damage +
                                        "; mend the cell, or use --as-written if it is meant"});
  }
}

/// LESSON-11 and LESSON-20
void add_comment(const Row& row, std::expected<Table::Entry, std::string> entry,
                 const Layout& layout, IfSuspect if_suspect, Table& table) {
  std::string doubt = doubt_about_comment(row, entry.has_value(), layout);
  if (doubt.empty()) {
    if (entry) table.commented_out.push_back(std::move(*entry));
  } else if (entry && if_suspect == IfSuspect::TakeAsWritten) {
    table.entries.push_back(std::move(*entry));
  } else {
    table.malformed.add({row.number, std::move(doubt)});
  }
}

}  // namespace

/// LESSON-11
Table read_table(std::string_view text, Quotes quotes, IfSuspect if_suspect) {
  // A heading or a file's name has no quotes of its own, so they are a spreadsheet's (LESSON-12).
  if (quotes == Quotes::BySeparator && text.contains("\"\t") &&
      find_start(text, Quotes::Spreadsheet).is_quoted) {
    quotes = Quotes::Spreadsheet;
  }
  const Start start = find_start(text, quotes);
  const Layout layout = start.header.value_or(Layout{});
  Table table;
  table.quotes_were_guessed = quotes == Quotes::BySeparator && start.separator == '\t';
  RowReader reader(text, start.separator, quotes);
  while (const auto row = reader.next()) {
    if (start.header && row->number == start.row) continue;
    const bool is_above = start.row != SIZE_MAX && row->number < start.row;
    auto entry = as_entry(*row, layout);
    if (row->is_comment()) {
      add_comment(*row, std::move(entry), layout, if_suspect, table);
    } else if (is_above && row->filled() <= (start.header ? 3 : 1) &&
               (!entry || entry->edit.new_text.empty()) && !may_be_a_broken_edit(*row)) {
      if (!start.header) table.warnings.add({row->number, "it is taken for a title"});
    } else if (!entry) {
      table.malformed.add({row->number, std::move(entry.error())});
    } else if (is_above) {
      table.malformed.add({row->number, start.header ? "it is above the header"
                                                     : "it has no old text and no new one"});
    } else {
      add_entry(std::move(*entry), if_suspect, table);
    }
  }
  return table;
}

}  // namespace plumbline::lesson::internal
