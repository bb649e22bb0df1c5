#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foldrank {

/// A row past the end of `numbers` is missing.
struct WrittenColumn {
  std::vector<double> numbers;
  /// The rows that hold text instead, in ascending order.
  std::vector<std::size_t> text_rows;
  /// Their texts, ready to be copied, each followed by a zero byte.
  std::vector<unsigned char> texts;
};

/// Writes the rows of a table, a few at a time. A number has the fewest digits that read back as the same
/// number, and the rest have R's spellings.
class TableWriter {
 public:
  /// `order` lists the rows to write. The other functions go by places in it, from `start` up to `end`.
  TableWriter(std::vector<WrittenColumn> columns, std::span<const std::size_t> order);
  TableWriter(TableWriter&&) = default;

  std::vector<unsigned char> lines(std::size_t start, std::size_t end, char delimiter) const;

  /// The `row` elements of a worksheet (ECMA-376), below a row of headings. A missing cell is left out, and
  /// one of text takes the cell format `text_style`.
  std::vector<unsigned char> worksheet_rows(std::size_t start, std::size_t end, std::size_t text_style) const;

 private:
  /// In the order to write.
  struct Column {
    std::vector<double> numbers;
    /// Null for a number, and none at all for a column of numbers.
    std::vector<std::string_view> texts;
    std::vector<unsigned char> characters;

    std::string_view text(std::size_t place) const {
      return texts.empty() ? std::string_view() : texts[place];
    }
  };

  std::vector<unsigned char> written(std::size_t start, std::size_t end, std::size_t extra, auto write) const;

  std::size_t rows_;
  std::vector<Column> columns_;
};

}  // namespace foldrank
