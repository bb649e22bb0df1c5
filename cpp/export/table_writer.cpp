#include "export/table_writer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "base/hot.hpp"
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

/// A whole column at once, while it is in the processor's cache. The rows of a ranking come from all over.
template <class Cell>
FOLDRANK_HOT std::vector<Cell> in_order(const std::vector<Cell>& cells, std::span<const std::size_t> order,
                                        Cell beyond) {
  std::vector<Cell> ordered(order.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    ordered[i] = order[i] < cells.size() ? cells[order[i]] : beyond;
  return ordered;
}

}  // namespace

TableWriter::TableWriter(std::vector<WrittenColumn> columns, std::span<const std::size_t> order)
    : rows_(order.size()) {
  if (columns.empty()) throw std::invalid_argument("A table needs a column");
  columns_.reserve(columns.size());
  for (WrittenColumn& given : columns) {
    WrittenColumn column = std::move(given);
    auto texts = texts_by_row(column);
    if (!texts.empty()) texts = in_order(texts, order, {});
    columns_.push_back(
        {in_order(column.numbers, order, kMissing), std::move(texts), std::move(column.texts)});
  }
}

/// Runs `write(out, place)` for each row, on a buffer with room for the cells and `extra` bytes beside each.
std::vector<unsigned char> TableWriter::written(std::size_t start, std::size_t end, std::size_t extra,
                                                auto write) const {
  if (start > end || end > rows_) throw std::invalid_argument("The table has no such rows");
  std::size_t size = (end - start) * columns_.size() * (kLongestNumber + extra);
  for (const Column& column : columns_) {
    for (std::size_t place = start; place < std::min(end, column.texts.size()); ++place)
      size += column.texts[place].size();
  }
  const auto buffer = std::make_unique_for_overwrite<unsigned char[]>(size);
  char* const first = reinterpret_cast<char*>(buffer.get());
  char* out = first;
  for (std::size_t place = start; place < end; ++place) out = write(out, place);
  return {buffer.get(), buffer.get() + (out - first)};
}

std::vector<unsigned char> TableWriter::lines(std::size_t start, std::size_t end, char delimiter) const {
  return written(start, end, 1, [&](char* out, std::size_t place) {
    for (const Column& column : columns_) {
      const std::string_view text = column.text(place);
      out = text.data() != nullptr ? write_text(out, text) : write_number(out, column.numbers[place]);
      *out++ = delimiter;
    }
    out[-1] = '\n';
    return out;
  });
}

std::vector<unsigned char> TableWriter::worksheet_rows(std::size_t start, std::size_t end,
                                                       std::size_t text_style) const {
  const std::string before_text =
      R"(" s=")" + std::to_string(text_style) + R"(" t="inlineStr"><is><t xml:space="preserve">)";
  std::vector<std::string> openings;
  openings.reserve(columns_.size());
  for (std::size_t column = 0; column < columns_.size(); ++column)
    openings.push_back("<c r=\"" + letters_of(column));
  return written(start, end, kLongestMarkup, [&](char* out, std::size_t place) {
    const std::string row = std::to_string(place + 2);
    out = write_text(write_text(write_text(out, "<row r=\""), row), "\">");
    for (std::size_t column = 0; column < openings.size(); ++column) {
      const double number = columns_[column].numbers[place];
      const std::string_view text = columns_[column].text(place);
      const bool is_text = text.data() != nullptr;
      if (!is_text && std::isnan(number)) continue;
      // A worksheet has no infinite number.
      const bool is_number = !is_text && std::isfinite(number);
      out = write_text(write_text(out, openings[column]), row);
      out = is_number ? write_text(out, "\"><v>") : write_text(out, before_text);
      out = is_text ? write_text(out, text) : write_number(out, number);
      out = is_number ? write_text(out, "</v></c>") : write_text(out, "</t></is></c>");
    }
    return write_text(out, "</row>");
  });
}

}  // namespace foldrank
