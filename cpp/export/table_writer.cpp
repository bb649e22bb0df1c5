#include "export/table_writer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "base/missing.hpp"
#include "base/write_number.hpp"
#include "read/records.hpp"

namespace foldrank {
namespace {

/// More than the tags of a worksheet's cell and of its row together.
constexpr std::size_t kLongestMarkup = 160;

char* write_text(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

/// A, B … Z, AA …
std::string letters_of(std::size_t column) {
  constexpr std::size_t kLetters = 26;
  std::string letters;
  for (++column; column > 0; column = (column - 1) / kLetters)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % kLetters));
  return letters;
}

std::vector<std::string_view> texts_by_row(const WrittenColumn& column) {
  const std::vector<std::string_view> given = unpack_cells(column.texts);
  if (given.size() != column.text_rows.size())
    throw std::invalid_argument("The texts do not fit their cells");
  std::vector<std::string_view> texts(column.text_rows.empty() ? 0 : column.text_rows.back() + 1);
  for (std::size_t i = 0; i < given.size(); ++i) texts.at(column.text_rows[i]) = given[i];
  return texts;
}

/// Runs `write(out)` on a buffer with room for the cells, and `extra` bytes beside each.
std::vector<unsigned char> written(const auto& cells, std::size_t extra, auto write) {
  std::size_t size = cells.size() * (kLongestNumber + extra);
  for (const auto& cell : cells) size += cell.text.size();
  const auto buffer = std::make_unique_for_overwrite<unsigned char[]>(size);
  char* start = reinterpret_cast<char*>(buffer.get());
  return {buffer.get(), buffer.get() + (write(start) - start)};
}

}  // namespace

TableWriter::TableWriter(std::vector<WrittenColumn> columns) : columns_(std::move(columns)) {
  if (columns_.empty()) throw std::invalid_argument("A table needs a column");
  for (const WrittenColumn& column : columns_) texts_.push_back(texts_by_row(column));
}

/// Column by column, since the rows come in any order and the processor can then fetch many at once.
std::vector<TableWriter::Cell> TableWriter::gather(std::span<const std::size_t> rows) const {
  const std::size_t width = columns_.size();
  std::vector<Cell> cells(rows.size() * width);
  for (std::size_t column = 0; column < width; ++column) {
    const std::span<const double> numbers = columns_[column].numbers;
    const std::span<const std::string_view> texts = texts_[column];
    for (std::size_t i = 0; i < rows.size(); ++i) {
      cells[i * width + column] = {rows[i] < numbers.size() ? numbers[rows[i]] : kMissing,
                                   rows[i] < texts.size() ? texts[rows[i]] : std::string_view()};
    }
  }
  return cells;
}

std::vector<unsigned char> TableWriter::lines(std::span<const std::size_t> rows, char delimiter) const {
  const std::vector<Cell> cells = gather(rows);
  return written(cells, 1, [&](char* out) {
    for (std::size_t first = 0; first < cells.size(); first += columns_.size()) {
      for (const Cell& cell : std::span(cells).subspan(first, columns_.size())) {
        out = cell.text.data() != nullptr ? write_text(out, cell.text) : write_number(out, cell.number);
        *out++ = delimiter;
      }
      out[-1] = '\n';
    }
    return out;
  });
}

std::vector<unsigned char> TableWriter::worksheet_rows(std::span<const std::size_t> rows, std::size_t first,
                                                       std::size_t text_style) const {
  const std::vector<Cell> cells = gather(rows);
  const std::string before_text =
      R"(" s=")" + std::to_string(text_style) + R"(" t="inlineStr"><is><t xml:space="preserve">)";
  std::vector<std::string> openings;
  openings.reserve(columns_.size());
  for (std::size_t column = 0; column < columns_.size(); ++column)
    openings.push_back("<c r=\"" + letters_of(column));
  return written(cells, kLongestMarkup, [&](char* out) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string place = std::to_string(first + i);
      out = write_text(write_text(write_text(out, "<row r=\""), place), "\">");
      for (std::size_t column = 0; column < openings.size(); ++column) {
        const auto [number, text] = cells[i * openings.size() + column];
        const bool is_text = text.data() != nullptr;
        if (!is_text && std::isnan(number)) continue;
        // A worksheet has no infinite number.
        const bool is_number = !is_text && std::isfinite(number);
        out = write_text(write_text(out, openings[column]), place);
        out = is_number ? write_text(out, "\"><v>") : write_text(out, before_text);
        out = is_text ? write_text(out, text) : write_number(out, number);
        out = is_number ? write_text(out, "</v></c>") : write_text(out, "</t></is></c>");
      }
      out = write_text(out, "</row>");
    }
    return out;
  });
}

}  // namespace foldrank
