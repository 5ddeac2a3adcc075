// Internal. Splits a table into rows of cells, without asking what they mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::lesson::internal {

/// How to read a double quote (LESSON-12).
enum class Quotes : std::uint8_t { BySeparator, Literal, Spreadsheet };

struct Row {
  std::size_t number = 0;
  /// Trimmed. Empty ones at the end are there too.
  std::vector<std::string> cells{};
  /// Why it could not be split, or empty.
  std::string problem{};
  bool starts_with_a_quote = false;

  [[nodiscard]] std::size_t filled() const;
  [[nodiscard]] bool is_comment() const { return cells.front().starts_with('#'); }
};

/// The text must outlive it.
class RowReader {
 public:
  RowReader(std::string_view text, char separator, Quotes quotes)
      : rest_(text), separator_(separator), quotes_(quotes) {}

  /// The next row that is not blank.
  [[nodiscard]] std::optional<Row> next();

  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

 private:
  Row take_row();
  void take_cells(Row& row);
  std::string take_cell(Row& row);
  std::string_view take_plain();

  std::string_view rest_;
  char separator_;
  Quotes quotes_;
  std::size_t rows_ = 0;
};

}  // namespace plumbline::lesson::internal
