#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "read/records.hpp"

namespace foldrank {

inline constexpr std::size_t kMaxTableRows = 5'000'000;

struct TableOptions {
  char delimiter = '\t';
  char decimal_mark = '.';
  std::size_t first_line = 1;
  /// The cells that a row has. Further cells may hold a remark, but no number.
  std::size_t width = 0;
  /// Lets rows have any number of cells. A value that a row stops short of is missing.
  bool ragged = false;
  /// Both in ascending order. Columns in neither list are passed over.
  std::vector<std::size_t> value_columns;
  std::vector<std::size_t> text_columns;
  /// Spellings of a missing value, besides the usual ones.
  std::vector<std::string> missing;
  /// The first cell of the line that ends the table, if the format has one.
  std::optional<std::string> end_marker;
  /// A row that repeats these is passed over, as where files were joined end to end.
  std::optional<std::vector<std::string>> headings = std::nullopt;
};

struct CellSighting {
  std::string text;
  std::size_t line = 0;
  std::size_t column = 0;  ///< From 1.
};

/// What the values show of the file's decimal mark: the first cell of each kind.
struct MarkEvidence {
  /// A number only with the mark that it was read with, such as 7.2.
  std::optional<CellSighting> agreeing;
  /// A number only with the other mark. It was stored as missing.
  std::optional<CellSighting> opposing;
  /// A different number with each mark, such as 1,046.
  std::optional<CellSighting> ambiguous;
};

struct RepeatedHeader {
  std::size_t line = 0;
  std::size_t rows_above = 0;
};

struct TableSummary {
  std::size_t rows = 0;
  std::vector<PackedCells> texts;  ///< One for each text column.
  MarkEvidence marks;
  /// The first few spellings of missing values that were met.
  std::vector<std::string> missing_spellings;
  /// The first few rows or remarks that were passed over as notes.
  std::vector<std::string> footnotes;
  std::optional<RepeatedHeader> repeated_header;  ///< The first.
  bool end_marker_seen = false;
};

/// Reads the rows of a delimited table from chunks of bytes, which may be cut anywhere. It holds no more
/// of the text than one chunk and one row. A row that does not fit the options throws ProblemError.
class TableReader {
 public:
  explicit TableReader(TableOptions options);

  void feed(std::span<const unsigned char> bytes);
  /// The line that reading has reached.
  std::size_t line() const { return buffer_.line(); }
  /// Call these once each, in this order, after the last chunk.
  TableSummary finish();
  Matrix take_values() { return std::move(values_); }

 private:
  enum class Use : unsigned char { none, value, text };
  struct Column {
    Use use = Use::none;
    std::size_t slot = 0;     ///< Its place among the values, or among the texts.
    std::size_t run_end = 0;  ///< For a value column, the next column that holds no values.
  };
  /// A value cell that needs a closer look, which waits until its row is known to be whole.
  struct OddCell {
    std::size_t column;
    std::string text;
  };
  struct RowShape {
    std::size_t cells = 0;
    std::size_t last_filled = 0;  ///< From 1; 0 for an empty row.
    std::size_t numbers = 0;
    bool spills = false;  ///< Whether a cell past the last column holds a value.
  };

  void read_lines();
  void read_record(CellCursor& cursor);
  void read_plain_values(CellCursor& cursor, RowShape& shape);
  void read_cell(CellCursor& cursor, RowShape& shape);
  bool is_header_again(std::string_view record, const RowShape& shape, std::size_t line) const;
  bool is_comment(const RowShape& shape) const;
  bool is_footnote(const RowShape& shape) const;
  void pass_over(const std::string& note);
  void require_width(const RowShape& shape, std::size_t line) const;
  double odd_value(const OddCell& cell, std::size_t line);
  void store_row(std::size_t line);

  TableOptions options_;
  std::vector<Column> columns_;
  std::vector<double> missing_codes_;  ///< Spellings of a missing value that are numbers, such as -999.
  LineBuffer buffer_;
  Matrix values_;
  TableSummary summary_;

  bool after_gap_ = false;
  std::string first_cell_;
  std::string remark_;
  std::vector<double> row_values_;
  std::vector<std::string> row_texts_;
  std::vector<OddCell> odd_cells_;
};

}  // namespace foldrank
