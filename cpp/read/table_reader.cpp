#include "read/table_reader.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "read/number.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kExamplesKept = 6;
constexpr std::size_t kBytesQuoted = 40;
/// Anything larger is a program's fill value, such as 3.4e38, and would overflow a sum of squares.
constexpr double kLargestValue = 1e30;
/// Anything smaller is read as zero: its square would underflow, and no axis could be drawn for it.
constexpr double kLeastValue = 1e-100;

bool is_in_range(double value) {
  return value == 0 || (std::abs(value) >= kLeastValue && std::abs(value) <= kLargestValue);
}

std::string quote(std::string_view text) {
  if (text.size() <= kBytesQuoted) return '"' + std::string(text) + '"';
  std::size_t cut = kBytesQuoted;
  while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U)
    --cut;  // Not inside a character.
  return '"' + std::string(text.substr(0, cut)) + "\u2026\"";
}

bool contains(const std::vector<std::string>& list, const std::string& text) {
  return std::ranges::find(list, text) != list.end();
}

bool could_be_thousands(const char* text, const LeadingNumber& number) {
  return number.decimals == 3 && std::abs(number.value) < 1000 && text[static_cast<int>(*text == '-')] != '0';
}

}  // namespace

TableReader::TableReader(TableOptions options)
    : options_(std::move(options)),
      columns_(options_.width),
      buffer_(options_.delimiter),
      values_(0, options_.value_columns.size()),
      row_values_(options_.value_columns.size(), kMissing),
      row_texts_(options_.text_columns.size()) {
  for (std::size_t i = 0; i < row_texts_.size(); ++i) columns_.at(options_.text_columns[i]) = {Use::text, i};
  for (std::size_t i = row_values_.size(); i-- > 0;) {
    const std::size_t column = options_.value_columns[i];
    const bool run_goes_on = column + 1 < columns_.size() && columns_[column + 1].use == Use::value;
    columns_.at(column) = {Use::value, i, run_goes_on ? columns_[column + 1].run_end : column + 1};
  }
  summary_.texts.resize(row_texts_.size());
  for (const std::string& text : options_.missing) {
    if (const auto code = parse_number(text, options_.decimal_mark)) missing_codes_.push_back(*code);
  }
}

void TableReader::feed(std::span<const unsigned char> bytes) {
  if (summary_.end_marker_seen) return;
  buffer_.append(bytes);
  read_lines();
}

TableSummary TableReader::finish() {
  if (!summary_.end_marker_seen) {
    buffer_.close();
    read_lines();
  }
  return std::move(summary_);
}

void TableReader::read_lines() {
  buffer_.read([&](CellCursor& cursor) {
    if (cursor.line() < options_.first_line) {
      cursor.skip_line();
    } else {
      read_record(cursor);
    }
    return !summary_.end_marker_seen;
  });
}

void TableReader::read_record(CellCursor& cursor) {
  const std::size_t line = cursor.line();
  const char* const start = cursor.position();
  RowShape shape;
  first_cell_.clear();
  remark_.clear();
  odd_cells_.clear();
  for (std::string& text : row_texts_) text.clear();
  do {
    read_plain_values(cursor, shape);
    read_cell(cursor, shape);
  } while (!cursor.record_ended());

  if (cursor.starved() || is_comment(shape)) return;
  if (shape.last_filled == 0) {
    after_gap_ = true;
    return;
  }
  if (is_footnote(shape)) {
    pass_over(first_cell_);
    return;
  }
  after_gap_ = false;
  if (first_cell_ == options_.end_marker) {
    summary_.end_marker_seen = true;
    return;
  }
  if (is_header_again({start, cursor.position()}, shape, line)) {
    if (!summary_.repeated_header) summary_.repeated_header = {line, summary_.rows};
    return;
  }
  if (!options_.ragged) require_width(shape, line);
  if (!remark_.empty()) pass_over(remark_);
  store_row(line);
}

void TableReader::pass_over(const std::string& note) {
  if (summary_.footnotes.size() < kExamplesKept) summary_.footnotes.push_back(note);
}

/// The hot loop: reads on through a run of value columns for as long as each holds a short decimal.
void TableReader::read_plain_values(CellCursor& cursor, RowShape& shape) {
  // The first cell is always read as text too, since it names the row in messages.
  if (shape.cells == 0 || shape.cells >= columns_.size() || columns_[shape.cells].use != Use::value) return;
  const Column& column = columns_[shape.cells];
  const char delimiter = options_.delimiter;
  const char mark = options_.decimal_mark;
  if (delimiter == ' ' || delimiter == mark || cursor.position() - cursor.start() < kShortDecimalReach)
    return;
  // Until one number has shown which mark the file uses, each that has a mark is looked at closely.
  const bool mark_known = summary_.marks.agreeing.has_value();
  const bool ambiguity_known = summary_.marks.ambiguous.has_value();
  const std::size_t most = column.run_end - shape.cells;
  double* values = &row_values_[column.slot];
  const char* position = cursor.position();
  std::size_t count = 0;
  for (const char* end = cursor.end(); count < most && end - position >= kShortDecimalReach; ++count) {
    LeadingNumber number = parse_short_decimal(position, mark, delimiter);
    if (number.end == nullptr) [[unlikely]] {
      if (mark_known) number = parse_long_decimal({position, end}, mark);
      if (number.end == nullptr || *number.end != delimiter || !is_in_range(number.value)) break;
    }
    if (!mark_known && number.decimals > 0 && !(ambiguity_known && could_be_thousands(position, number)))
      break;
    values[count] = number.value;
    position = number.end + 1;
  }
  if (count == 0) return;
  cursor.move_to(position);
  shape.numbers += count;
  shape.last_filled = shape.cells += count;
}

void TableReader::read_cell(CellCursor& cursor, RowShape& shape) {
  const std::size_t line = cursor.line();
  const std::string_view text = cursor.next_cell();
  const std::size_t index = shape.cells++;
  if (!text.empty()) shape.last_filled = shape.cells;
  if (index == 0) first_cell_ = text;
  if (cursor.line() > line + static_cast<std::size_t>(cursor.record_ended()) && options_.width > 1 &&
      static_cast<std::size_t>(std::ranges::count(text, options_.delimiter)) >= options_.width - 1) {
    throw ProblemError({.cause = "A quote opens here and takes in the rows below it.",
                        .remedy = "Close or remove the quote.",
                        .line = line,
                        .column = index + 1});
  }
  if (index >= columns_.size()) {
    if (text.empty()) return;
    // Text straight after a last column of text may have been pushed there by a cell too many.
    const bool is_remark = kind_of_cell(text) == CellKind::text &&
                           (index > columns_.size() || (index > 0 && columns_.back().use == Use::value));
    if (is_remark) remark_ = text;
    shape.spills |= !is_remark;
    return;
  }
  const Column& column = columns_[index];
  if (column.use == Use::text) row_texts_[column.slot] = text;
  if (column.use != Use::value) return;
  const auto value = summary_.marks.agreeing ? parse_number(text, options_.decimal_mark) : std::nullopt;
  if (value && is_in_range(*value)) {
    row_values_[column.slot] = *value;
    ++shape.numbers;
  } else {
    odd_cells_.push_back({index, std::string(text)});
  }
}

/// Throws if it is a header with other headings.
bool TableReader::is_header_again(std::string_view record, const RowShape& shape, std::size_t line) const {
  if (!options_.headings) return false;
  std::span<const std::string> headings = *options_.headings;
  // R leaves out the heading of the ids.
  if (headings.size() == shape.cells + 1 && headings.front().empty()) headings = headings.subspan(1);
  if (headings.size() < 2 || first_cell_ != headings.front()) return false;
  CellCursor cursor(record, options_.delimiter, line);
  const auto is_next = [&](const std::string& heading) {
    return !cursor.record_ended() && cursor.next_cell() == heading;
  };
  if (std::ranges::all_of(headings, is_next)) return true;
  const auto is_heading = [&](const OddCell& cell) {
    return kind_of_cell(cell.text) == CellKind::text && !contains(options_.missing, cell.text);
  };
  if (shape.numbers > 0 || odd_cells_.empty() || !std::ranges::all_of(odd_cells_, is_heading)) return false;
  throw ProblemError({.cause = "This is a second header, whose samples are not the first one's in the same "
                               "order: two tables seem to stand one below the other.",
                      .remedy = "Save each table as a file of its own, and give them together.",
                      .line = line});
}

/// A row such as "#N/A 7.2 7.4" has values, and is a feature.
bool TableReader::is_comment(const RowShape& shape) const {
  return first_cell_.starts_with('#') && shape.numbers == 0 &&
         std::ranges::none_of(odd_cells_, [](const OddCell& cell) {
           const CellKind kind = kind_of_cell(cell.text);
           return kind == CellKind::number || kind == CellKind::decimal_comma;
         });
}

/// Words alone: set off from the features by an empty row, or a sentence in a spreadsheet's full row.
bool TableReader::is_footnote(const RowShape& shape) const {
  if (shape.last_filled != 1) return false;
  const auto spaces = std::ranges::count(first_cell_, ' ');
  const bool is_sentence =
      spaces > 2 ||
      (spaces > 0 && (first_cell_.starts_with('*') || first_cell_.find(": ") != std::string::npos));
  return after_gap_ ? spaces > 0 : is_sentence && options_.width > 2 && shape.cells >= options_.width;
}

void TableReader::require_width(const RowShape& shape, std::size_t line) const {
  const bool is_short = shape.cells < options_.width;
  if (!is_short && !shape.spills) return;
  const std::size_t cells = is_short ? shape.cells : shape.last_filled;
  throw ProblemError(
      {.cause = "The row " + quote(first_cell_) + " has " + std::to_string(cells) +
                (cells == 1 ? " cell" : " cells") + ", but the table has " + std::to_string(options_.width) +
                " columns.",
       .remedy = is_short ? "Write NA for each missing value, or remove the row. If it is the last "
                            "row, check that the file is complete."
                          : "Remove the extra cells, or put quotes round text that holds the delimiter.",
       .line = line});
}

double TableReader::odd_value(const OddCell& cell, std::size_t line) {
  const auto note = [&](std::optional<CellSighting>& first) {
    if (!first) first = {cell.text, line, cell.column + 1};
  };
  const auto value = parse_number(cell.text, options_.decimal_mark);
  const auto other = parse_number(cell.text, options_.decimal_mark == '.' ? ',' : '.');
  const bool is_huge = value && std::abs(*value) > kLargestValue;
  if (value && !is_huge) {
    if (other != value) note(other ? summary_.marks.ambiguous : summary_.marks.agreeing);
    return is_in_range(*value) ? *value : 0;
  }
  if (other && !is_huge) {
    note(summary_.marks.opposing);
  } else if (spells_missing(cell.text) || contains(options_.missing, cell.text)) {
    std::vector<std::string>& met = summary_.missing_spellings;
    if (met.size() < kExamplesKept && !contains(met, cell.text)) met.push_back(cell.text);
  } else {
    throw ProblemError(
        {.cause = quote(cell.text) + (is_huge ? " is larger than any measurement." : " is not a number."),
         .remedy = "Correct the cell, or list its text as a missing value, or set its "
                   "column aside if it is not a sample.",
         .line = line,
         .column = cell.column + 1});
  }
  return kMissing;
}

void TableReader::store_row(std::size_t line) {
  if (++summary_.rows > kMaxTableRows) {
    throw ProblemError({.cause = "The table has more than " + std::to_string(kMaxTableRows / 1'000'000) +
                                 " million rows, the most that foldrank reads.",
                        .line = line});
  }
  for (const OddCell& cell : odd_cells_) row_values_[columns_[cell.column].slot] = odd_value(cell, line);
  for (const double code : missing_codes_) std::ranges::replace(row_values_, code, kMissing);
  if (!row_values_.empty()) std::ranges::copy(row_values_, values_.append_row().begin());
  if (options_.ragged) std::ranges::fill(row_values_, kMissing);
  for (std::size_t i = 0; i < row_texts_.size(); ++i) pack_cell(summary_.texts[i], row_texts_[i]);
}

}  // namespace foldrank
